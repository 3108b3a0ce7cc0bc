import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import Server
from tests.support.workshop import Facilitator, FakeClock

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def facilitator(tmp_path, clock):
    """A signed-in facilitator of an app in this process, with a real database and a fake clock."""
    facilitator = Facilitator(tmp_path / "data", clock)
    yield facilitator
    facilitator.stop()


@pytest.fixture
def server(tmp_path):
    """Stillroom as its own process."""
    with Server(tmp_path / "data") as server:
        yield server
