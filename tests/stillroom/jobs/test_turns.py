"""Long work on the event loop lets other work through."""

import subprocess
import sys

import pytest

ENDS_ONLY_IF_ANOTHER_TASK_RUNS = """
import itertools
from stillroom.jobs.turns import in_turns

served = []
spawn(served.append, "Next")
for _ in in_turns(itertools.count()):
    if served:
        break
print(*served)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "engine",
    [
        "from eventlet import monkey_patch, spawn; monkey_patch()",
        "from gevent import monkey, spawn; monkey.patch_all()",
    ],
)
def test_another_task_is_served_in_the_middle_of_a_long_loop(engine):
    program = [sys.executable, "-c", engine + ENDS_ONLY_IF_ANOTHER_TASK_RUNS]
    assert subprocess.run(program, capture_output=True, text=True, timeout=60).stdout == "Next\n"
