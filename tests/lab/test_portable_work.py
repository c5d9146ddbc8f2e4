"""What a worker is sent loads on another system."""

import io
import pickle
import zlib

from lab.planted import race

from rulewright.lab import Plan
from rulewright.lab.batches import Work
from rulewright.runtime.interface import checked_of


class ElsewhereUnpickler(pickle.Unpickler):
    """Knows none of this system's paths, in the pickles inside a pickle either."""

    def find_class(self, module, name):
        assert not module.startswith("pathlib"), f"{name} would not load on another system."
        return super().find_class(module, name)


def test_work_holds_no_path_of_one_system(tmp_path, monkeypatch):
    plan = Plan(race(tmp_path))
    packed = Work([plan]).packed()
    monkeypatch.setattr(pickle, "loads", lambda data: ElsewhereUnpickler(io.BytesIO(data)).load())
    (arrived,), *_ = pickle.loads(zlib.decompress(packed))
    assert checked_of(arrived.game).assembly.layers == checked_of(plan.game).assembly.layers
