import pytest

from support.editor import Editor
from support.orchard import Orchard


@pytest.fixture(scope="session")
def _running_editor(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_HOME", str(tmp_path_factory.getbasetemp() / "home"))
        editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(_running_editor):
    yield _running_editor
    _running_editor.close_all()


@pytest.fixture
def game(tmp_path):
    return Orchard(tmp_path.resolve() / "my gämes")
