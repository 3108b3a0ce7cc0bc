"""The process that does heavy jobs."""

import os
import signal
import time

import pytest

from stillroom.jobs.kinds import JobKind
from stillroom.jobs.worker import WorkerFailed, in_worker
from stillroom.jobs.worker_process import report_progress
from stillroom.refusal import Refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

ANY_JOB = JobKind(seconds=60)


def refuse():
    raise Refusal("below_minimum", "Too few.", steps=[2])


def halfway(content):
    report_progress(0.5)
    return content[::-1]


def test_a_large_job_comes_back_whole_with_its_progress():
    content, progress = os.urandom(12_000_000), []

    assert in_worker(ANY_JOB, halfway, content, on_progress=progress.append) == content[::-1]
    assert progress == [0.5]


def test_one_worker_is_kept_but_not_for_a_disposable_job():
    first, disposable, last = (
        in_worker(JobKind(seconds=60, disposable=once), os.getpid) for once in (False, True, False)
    )

    assert first == last not in (disposable, os.getpid())
    with pytest.raises(ProcessLookupError):
        os.kill(disposable, 0)


def test_a_refusal_comes_back_as_itself():
    with pytest.raises(Refusal) as refused:
        in_worker(ANY_JOB, refuse)

    assert refused.value.as_json() == {"error": "below_minimum", "message": "Too few.", "steps": [2]}


@pytest.mark.parametrize(
    ("job", "argument", "seconds", "failure"),
    [(time.sleep, 60, 0.2, Refusal), (os._exit, 1, 60, WorkerFailed), (int, "my secret", 60, WorkerFailed)],
)
def test_a_job_that_hangs_dies_or_fails_quotes_nothing_and_spoils_no_other(job, argument, seconds, failure):
    with pytest.raises(failure) as failed:
        in_worker(JobKind(seconds=seconds, if_too_slow=("too_large", "Too slow.")), job, argument)

    assert (type(failed.value), "secret" in str(failed.value)) == (failure, False)
    assert in_worker(ANY_JOB, abs, -1) == 1


def test_a_worker_that_died_while_idle_is_replaced():
    idle = in_worker(ANY_JOB, os.getpid)
    os.kill(idle, signal.SIGKILL)
    eventually(lambda: os.waitid(os.P_PID, idle, os.WEXITED | os.WNOHANG | os.WNOWAIT))

    assert in_worker(ANY_JOB, os.getpid) != idle


def test_a_kind_of_job_says_what_the_user_is_told_when_it_fails_or_runs_out_of_time():
    kind = JobKind(seconds=0.2, if_failed=("no_model", "It could not be run."))
    for job, argument in ((int, "my secret"), (time.sleep, 60)):
        with pytest.raises(Refusal, match=r"^It could not be run\.$"):
            in_worker(kind, job, argument)


def test_a_job_with_little_text_stays_in_this_process():
    kind = JobKind(seconds=60, fewest_characters=100)

    assert in_worker(kind, os.getpid, characters=99) == os.getpid() != in_worker(kind, os.getpid, characters=100)
