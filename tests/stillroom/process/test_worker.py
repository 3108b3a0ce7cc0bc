"""The process that does heavy jobs."""

import os
import signal
import time

import pytest

from stillroom.process.worker import WorkerFailed, WorkerTimedOut, in_worker
from stillroom.process.worker_process import report_progress
from stillroom.refusal import Refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def refuse():
    raise Refusal("below_minimum", "Too few.", steps=[2])


def halfway(content):
    report_progress(0.5)
    return content[::-1]


def test_a_large_job_comes_back_whole_with_its_progress():
    content, progress = os.urandom(12_000_000), []

    assert in_worker(halfway, content, seconds=60, on_progress=progress.append) == content[::-1]
    assert progress == [0.5]


def test_one_worker_is_kept_but_not_for_a_disposable_job():
    first, disposable, last = (in_worker(os.getpid, seconds=60, disposable=once) for once in (False, True, False))

    assert first == last not in (disposable, os.getpid())
    with pytest.raises(ProcessLookupError):
        os.kill(disposable, 0)


def test_a_refusal_comes_back_as_itself():
    with pytest.raises(Refusal) as refused:
        in_worker(refuse, seconds=60)

    assert refused.value.as_json() == {"error": "below_minimum", "message": "Too few.", "steps": [2]}


@pytest.mark.parametrize(
    ("job", "argument", "seconds", "failure"),
    [(time.sleep, 60, 0.2, WorkerTimedOut), (os._exit, 1, 60, WorkerFailed), (int, "my secret", 60, WorkerFailed)],
)
def test_a_job_that_hangs_dies_or_fails_quotes_nothing_and_spoils_no_other(job, argument, seconds, failure):
    with pytest.raises(failure) as failed:
        in_worker(job, argument, seconds=seconds)

    assert (type(failed.value), "secret" in str(failed.value)) == (failure, False)
    assert in_worker(abs, -1, seconds=60) == 1


def test_a_worker_that_died_while_idle_is_replaced():
    idle = in_worker(os.getpid, seconds=60)
    os.kill(idle, signal.SIGKILL)
    eventually(lambda: os.waitid(os.P_PID, idle, os.WEXITED | os.WNOHANG | os.WNOWAIT))

    assert in_worker(os.getpid, seconds=60) != idle
