import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support.server import Server, run
from tests.support.services import Postgres, Redis
from tests.support.workshop import Facilitator, FakeClock

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],  # Explaining a failure can take ten minutes.
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        on_postgres = hasattr(item, "callspec") and item.callspec.params.get("database_url") == "postgresql"
        if on_postgres or {"server", "chromium", "postgres", "redis", "model", "voice"}.intersection(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def database_url(request):
    on_postgres = getattr(request, "param", "sqlite") == "postgresql"
    return request.getfixturevalue("postgres").new_database() if on_postgres else None


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="session")
def model():
    """The real model for suggested themes, in the user's cache."""
    downloaded = run("download-model")
    assert downloaded.returncode == 0, downloaded.stderr


@pytest.fixture(scope="session")
def voice():
    """The real built-in voice, in the user's cache."""
    downloaded = run("download-model", "--voice")
    assert downloaded.returncode == 0, downloaded.stderr


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def facilitator(tmp_path, clock, database_url):
    """A signed-in facilitator of an app in this process, with a real database and a fake clock."""
    facilitator = Facilitator(tmp_path / "data", clock, database=database_url)
    yield facilitator
    facilitator.stop()


@pytest.fixture
def server(tmp_path, database_url):
    """Stillroom as its own process."""
    with Server(tmp_path / "data", *(["--database", database_url] if database_url else [])) as server:
        yield server
