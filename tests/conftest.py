import gc
import os
import shutil
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings
from sqlalchemy import create_engine
from werkzeug.routing import Rule

from facilitator.recording import built_in_voice, recorder
from facilitator.settings import api as settings_api
from facilitator.settings import pages as settings_pages
from stillroom.store.database.opening import open_store
from tests.support.once import in_the_kept_worker, made_once
from tests.support.server import QuickServer, run
from tests.support.services import Postgres, Redis
from tests.support.workshop import Facilitator, FakeClock

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 100)),
    phases=[Phase.explicit, Phase.generate, Phase.shrink],  # Explaining a failure can take ten minutes.
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        on_postgres = hasattr(item, "callspec") and item.callspec.params.get("database_url") == "postgresql"
        if on_postgres or {"server", "driver", "postgres", "redis", "model", "voice"}.intersection(item.fixturenames):
            item.add_marker("slow")


def pytest_collection_finish():
    """Keep the garbage collector from going through every library and test again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def compile_each_route_once():
    """Werkzeug compiles a function for each route of each new app, which is half the time that most tests take."""
    compiled, compile_builder = {}, Rule._compile_builder

    def once(rule, append_unknown=True):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        return compiled.get(key) or compiled.setdefault(key, compile_builder(rule, append_unknown))

    with patch.object(Rule, "_compile_builder", once):
        yield


class _Statements(dict):
    """SQLAlchemy's keys begin with the engine's own dialect. With its name there instead, engines can share."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def compile_each_statement_once():
    sharing = partial(create_engine, execution_options={"compiled_cache": _Statements()})
    with patch("stillroom.store.database.connection.create_engine", sharing):
        yield


@pytest.fixture(scope="session", autouse=True)
def never_wait_for_the_disk():
    """For databases in this process only. What must survive a kill is tested on a real server."""

    with patch("stillroom.store.database.connection.SYNCHRONOUS", "OFF"):
        yield


@pytest.fixture(scope="session", autouse=True)
def load_the_workers_libraries_once():
    """For apps in this process only. A real server gives each upload, recording and backup a process of its own."""
    with (
        in_the_kept_worker(recorder, "UPLOAD_JOB"),
        in_the_kept_worker(recorder, "RECORDING_JOB"),
        in_the_kept_worker(built_in_voice, "RECORDING_JOB"),
        in_the_kept_worker(settings_api, "BACKUP_JOB"),
        in_the_kept_worker(settings_pages, "BACKUP_JOB"),
    ):
        yield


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
def model(tmp_path_factory):
    """The real model for suggested themes, in the user's cache."""
    made_once(tmp_path_factory, "model", lambda _folder: download())


@pytest.fixture(scope="session")
def voice(tmp_path_factory):
    """The real built-in voice, in the user's cache."""
    made_once(tmp_path_factory, "voice", lambda _folder: download("--voice"))


def download(*which):
    downloaded = run("download-model", *which)
    assert downloaded.returncode == 0, downloaded.stderr


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated SQLite file to copy, since migrating takes longer than most tests do."""
    folder = tmp_path_factory.mktemp("empty")
    open_store(folder).close()
    return folder


@pytest.fixture
def facilitator(tmp_path, clock, database_url, empty_database):
    """A signed-in facilitator of an app in this process, with a real database and a fake clock."""
    if not database_url:
        shutil.copytree(empty_database, tmp_path / "data")
    facilitator = Facilitator(tmp_path / "data", clock, database=database_url)
    yield facilitator
    facilitator.stop()


@pytest.fixture
def server(tmp_path, database_url):
    """Stillroom as its own process."""
    with QuickServer(tmp_path / "data", *(["--database", database_url] if database_url else [])) as server:
        yield server
