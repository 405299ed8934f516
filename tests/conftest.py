import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support import require

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)  # fmt: skip
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """No test reads the developer's own store or settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CONCEPTSUM_")]:
            if name != "CONCEPTSUM_SHARED":
                patch.delenv(name)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data-home")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of outside corpora, dumps and tools."""
    folder = os.environ.get("CONCEPTSUM_SHARED")
    require(folder and Path(folder).is_dir(), "CONCEPTSUM_SHARED does not name the folder of outside data")
    return Path(folder).resolve()
