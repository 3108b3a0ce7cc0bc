"""Stillroom as a real process on loopback. Patching inside pytest would hang Playwright."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import requests

from stillroom.script.built_in import practices
from tests.support.forked import Forked
from tests.support.waiting import eventually
from tests.support.wire import Wire
from tests.support.workshop import KEY, run_here

ROOT = Path(__file__).parents[2]
STILLROOM = (sys.executable, str(ROOT / "app.py"))
TEN_IN_THE_MORNING = 1_800_007_200_000  # In UTC. Its hours take two figures, and so the most room.


def environment(**extra):
    # eventlet keeps its warnings to itself when it sees pytest's variables, and make would pass on its own arguments.
    ours = ("STILLROOM_", "PYTEST_", "MAKE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "STILLROOM_KEY": KEY, **extra}


def run(*arguments, **options):
    command = [*STILLROOM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=environment(), **options)


def copy_of_the_source(folder):
    return shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*v", ".git", "node_modules", "built"))


class Server:
    start_seconds = 60
    key = KEY

    def __init__(self, data, *options, program=STILLROOM, verb="serve", env=None, **popen):
        self.data, self.port = data, 0
        place = ["--data", str(data)] if data else []
        self._command = [*program, verb, "--host", "127.0.0.1", "--no-browser", *place, *options]
        self._popen = {"env": environment(**env or {}), **popen}

    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name, "log")
        self._log.touch()
        try:
            return self.start()
        except AssertionError:
            self._scratch.cleanup()
            raise

    def __exit__(self, *_):
        if "COVERAGE_PROCESS_CONFIG" in os.environ:  # A killed process would not save what it covered.
            self.process.terminate()
            self.process.wait(30)
        self.kill()
        self._scratch.cleanup()

    def start(self, *more_options):
        """A second start takes the same port, so that screens can come back."""
        starts = self.output.count("is ready")
        command = [*self._command, *more_options, "--port", str(self.port)]
        self.process = self._launch(command)
        eventually(
            lambda: self.output.count("is ready") > starts or self.process.poll() is not None, self.start_seconds
        )
        assert self.process.poll() is None, self.output
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def _launch(self, command):
        with self._log.open("ab") as log:
            return subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, **self._popen)

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self._log.read_bytes().decode()

    @property
    def bearer(self):
        return {"Authorization": f"Bearer {self.key}"}

    def call(self, path, body=None, method=None):
        method = method or ("GET" if body is None else "POST")
        reply = requests.request(method, self.url + path, json=body, headers=self.bearer, timeout=30)
        assert reply.ok, reply.text
        return reply.json()

    def send(self, method, path, content=None):
        """For what is not JSON, or may be refused."""
        return requests.request(method, self.url + path, data=content, headers=self.bearer, timeout=60)

    def save(self, text):
        """Returns the script's id."""
        return self.call("/api/scripts", {"text": text})["id"]

    def add_picture(self, content):
        """Returns its id."""
        return self.send("POST", "/api/pictures", content).json()["id"]

    def saved_texts(self):
        own = self.call("/api/scripts")["scripts"][len(practices()) :]
        return sorted(self.call(f"/api/scripts/{entry['id']}")["text"] for entry in own)

    def open(self, text, **options):
        return self.open_saved(self.save(text), **options)

    def open_saved(self, script_id, **options):
        return ServedRoom(self, **self.call("/api/rooms", {"script": script_id, **options}))


class QuickServer(Server):
    """Forked from a process that has Stillroom loaded. A test of starting itself needs a plain Server."""

    source = ROOT

    def _launch(self, command):
        engine = "gevent" if "gevent" in command else "eventlet"
        return Forked(self.source, engine, command[len(STILLROOM) :], self._popen["env"], self._log)


class ServerOnAFakeClock(QuickServer):
    """Its clock stands at TEN_IN_THE_MORNING until a test puts it forward."""

    def __init__(self, folder, *options):
        self._clock = folder / "clock"
        self.now = TEN_IN_THE_MORNING
        super().__init__(folder / "data", *options, env={"CLOCK_FILE": str(self._clock)})

    @property
    def now(self):
        return int(self._clock.read_text())

    @now.setter
    def now(self, milliseconds):
        written = self._clock.with_suffix(".new")
        written.write_text(str(milliseconds))
        written.replace(self._clock)

    @contextmanager
    def for_a_new_teacher(self):
        """Sign calls in as a teacher who has nothing yet. Afterward erase her, and undo any stop or passing of time."""
        self.key = self._run("add", "A teacher").rpartition("key=")[2].strip()
        yield self
        self._run("remove", "A teacher", "--erase")
        self.key, self.now = KEY, TEN_IN_THE_MORNING
        if self.process.poll() is not None:
            self.start()

    def _run(self, *arguments):
        result = run_here("facilitator", *arguments, "--data", self.data)
        assert result.exit_code == 0, result.stderr
        return result.stdout


class ServedRoom:
    def __init__(self, server, id, code):
        self.server, self.id, self.code = server, id, code
        self.api = f"/api/rooms/{id}"
        self._pass = None

    def do(self, do, **details):
        return self.server.call(f"{self.api}/commands", {"do": do, **details})

    def start(self):
        self.do("start")
        return self

    @property
    def snapshot(self):
        return self.server.call(self.api)

    @property
    def questions(self):
        return self.server.call(f"{self.api}/review")["questions"]

    def texts(self, question=0):
        return [answer["text"] for answer in self.questions[question]["answers"]]

    def join(self, **auth):
        return Wire(self.server.url, "/", {"code": self.code, **auth})

    @property
    def room_pass(self):
        if not self._pass:
            with self.join() as phone:
                self._pass = phone.next("welcome")["pass"]
        return self._pass

    def answer(self, step, text=None, **details):
        body = {"pass": self.room_pass, "step": step, "receipt": secrets.token_hex(16), "text": text, **details}
        return requests.post(f"{self.server.url}/api/answers", json=body, timeout=30)
