"""One Chromium and one server for each worker. A test gets devices and a teacher of its own."""

import re
import shutil
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import ALLOW_IT, FAKE_MICROPHONE, launch
from tests.support.server import ROOT, ServerOnAFakeClock
from tests.support.sound import as_file, hum
from tests.support.venue import PATIENCE_MS, Venue

expect.set_options(timeout=PATIENCE_MS)
_FAILED = pytest.StashKey[bool]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    item.stash[_FAILED] = report.failed or item.stash.get(_FAILED, False)
    return report


@pytest.fixture(scope="package")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(driver):
    with closing(launch(driver)) as browser:
        yield browser


@pytest.fixture(scope="module")
def with_a_microphone(driver, tmp_path_factory):
    # In syllables, since a browser takes a steady hum for noise.
    syllables = hum(20, pitch=500, level=0.4) * np.maximum(hum(20, pitch=5, level=1), 0)
    voice = tmp_path_factory.mktemp("microphone") / "voice.wav"
    voice.write_bytes(as_file(syllables))
    with closing(launch(driver, FAKE_MICROPHONE, ALLOW_IT, f"--use-file-for-fake-audio-capture={voice}")) as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with ServerOnAFakeClock(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture
def venue_for(request, chromium):
    """Makes a venue around any server. A script error fails the test, and a failed test leaves its traces."""
    venues = []

    def make(server, url=None):
        venues.append(Venue(chromium, server, url, is_traced=True))
        return venues[-1]

    yield make
    traces = ROOT / "traces" / re.sub(r"\W+", "-", request.node.name)[:120]
    shutil.rmtree(traces, ignore_errors=True)
    errors = [error for venue in venues for error in venue.errors]
    for number, venue in enumerate(venues, start=1):
        venue.close(traces / str(number) if errors or request.node.stash[_FAILED] else None)
    assert errors == []


@pytest.fixture
def teacher(shared_server):
    with shared_server.for_a_new_teacher() as server:
        yield server


@pytest.fixture
def venue(teacher, venue_for):
    """The teacher comes first, so that her screens are closed before she is erased."""
    return venue_for(teacher)
