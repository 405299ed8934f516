import importlib.util
import json

import pytest

from conceptsum.methods import METHODS
from support import EXAMPLE, require


def _runnable(name):
    require(name not in ("csrsum", "qsrsum") or importlib.util.find_spec("torch"), 'needs the extra "neural"')
    return name


@pytest.fixture
def runnable():
    """Gives back a method's name, if what it needs is installed."""
    return _runnable


@pytest.fixture(params=[name for name in METHODS if name != "default"])
def method(request):
    return _runnable(request.param)


@pytest.fixture(scope="session")
def news():
    return [path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.iterdir())]


@pytest.fixture
def write_corpus(tmp_path):
    def write(*clusters):
        path = tmp_path / "corpus.jsonl"
        path.write_text("".join(json.dumps(cluster) + "\n" for cluster in clusters), encoding="utf-8")
        return path

    return write
