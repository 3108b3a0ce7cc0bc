"""A server that launcher.py has forked, with as much of Popen's interface as the tests use."""

import atexit
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from tests.support.waiting import eventually


class Forked:
    def __init__(self, source, engine, arguments, env, log):
        self._status = Path(f"{log}.status")
        self._status.write_text("")
        launcher = _launcher(source, engine)
        request = {"arguments": list(map(str, arguments)), "env": env, "log": str(log), "status": str(self._status)}
        print(json.dumps(request), file=launcher.stdin, flush=True)
        self.pid = int(launcher.stdout.readline())

    def poll(self):
        return int(status) if (status := self._status.read_text()) else None

    def wait(self, seconds=30):
        eventually(lambda: self.poll() is not None, seconds)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _launcher(source, engine):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-m", "tests.support.launcher", engine]
    launcher = subprocess.Popen(command, cwd=source, env=env, **pipes)
    atexit.register(launcher.__exit__, None, None, None)
    return launcher
