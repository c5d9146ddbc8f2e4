from functools import partial

import pytest
from abilities.arena import Arena, load_arena
from abilities.pool import CARDS


@pytest.fixture(scope="session")
def pool(tmp_path_factory):
    return load_arena(tmp_path_factory.mktemp("pool"), CARDS)


@pytest.fixture
def arena(pool, tmp_path):
    return partial(Arena, pool, tmp_path)
