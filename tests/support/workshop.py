"""A facilitator, a room and phones, so that tests read like a workshop."""

import re
import secrets
import sqlite3
from contextlib import closing
from functools import cached_property

from click.testing import CliRunner
from jinja2 import MemcachedBytecodeCache

from app import create_app, main
from stillroom.server.web.services import use
from stillroom.settings import Settings
from stillroom.store.teacher.curation import Curation
from stillroom.store.teacher.notes import versioned
from stillroom.store.teacher.rooms import Rooms
from tests.support.schedule import place_at
from tests.support.services import rows_of

KEY = "a-key-for-tests"
BEARER = {"Authorization": f"Bearer {KEY}"}
UNWRITTEN = versioned("")["version"]  # The version of notes that are still empty.


class _InMemory(dict):
    set = dict.__setitem__


_COMPILED_TEMPLATES = MemcachedBytecodeCache(_InMemory())  # Or every test's app would compile them again.


class FakeClock:
    def __init__(self):
        self.now = 1_800_000_000_000

    def __call__(self):
        return self.now

    def advance(self, seconds=0, days=0):
        self.now += round((seconds + days * 86_400) * 1000)


def run_here(*arguments):
    """Run a command in this process, which is far quicker than starting one. `serve` cannot be run this way."""
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def plain(html):
    """A page's words, without those that are folded away."""
    return " ".join(re.sub(r"(?s)<details.*?</details>|<[^>]+>", " ", html).split())


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())


def rows_in(folder, query):
    """Ask the main SQLite file, and each room's."""
    rows = []
    for path in sorted(folder.rglob("*.db")):
        with closing(sqlite3.connect(path)) as file:
            rows += file.execute(query).fetchall()
    return rows


class Facilitator:
    def __init__(self, data, clock, **settings):
        self.data, self.clock = data, clock
        self._settings = Settings(data=data, key=KEY, **settings)
        self._start()

    def _start(self):
        self.app = create_app(self._settings, self.clock, start_upkeep=False)  # See do_chores.
        self.app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
        self.socketio = self.app.extensions["socketio"]
        self.http = self.app.test_client()
        self.http.environ_base["HTTP_AUTHORIZATION"] = BEARER["Authorization"]
        self.stranger = self.app.test_client()

    def stop(self):
        self.app.extensions["upkeep"].close()

    def restart(self):
        self.stop()
        self._start()

    @property
    def stored(self):
        """SQLite's files byte for byte. For PostgreSQL, whose files are not ours to clear, every row."""
        return rows_of(self._settings.database) if self._settings.database else stored_bytes(self.data)

    def command_line(self, *arguments):
        place = ["--database", self._settings.database] if self._settings.database else []
        return run_here(*arguments, "--data", self.data, *place)

    def add_teacher(self, *arguments):
        key = self.command_line("facilitator", "add", *arguments).stdout.strip().rpartition("key=")[2]
        teacher = self.app.test_client()
        teacher.key, teacher.environ_base["HTTP_AUTHORIZATION"] = key, f"Bearer {key}"
        return teacher

    def service(self, kind):
        with self.app.app_context():
            return use(kind)

    def do_chores(self):
        for chore in self.app.extensions["upkeep"].chores:
            chore()

    def save(self, text):
        reply = self.http.post("/api/scripts", json={"text": text})
        assert reply.status_code == 201, reply.json
        return reply.json

    def open(self, text=None, **options):
        script = {"script": self.save(text)["id"]} if text else {}
        reply = self.http.post("/api/rooms", json={**script, **options})
        assert reply.status_code == 201, reply.json
        return Room(self, {**script, **options}["script"], **reply.json)

    def start_course(self, name="Eight Tuesdays"):
        reply = self.http.post("/api/courses", json={"name": name})
        assert reply.status_code == 201, reply.json
        return Course(self, **reply.json)

    @cached_property
    def a_course(self):
        """The id of one, for sweeps."""
        return self.start_course().id

    def finished_room(self, texts, choices=(), script=None):
        script = script or self.save("[reflect] Well?\n[poll] Which?\n- Respect\n- A lift")["id"]
        room = self.open(script=script).start()
        room.do("next")
        for text in texts:
            room.join().answer(0, text)
        for choice in choices:
            room.join().answer(1, choice=choice)
        room.do("end")
        return room


class Course:
    def __init__(self, facilitator, id, code, name):
        self.facilitator, self.id, self.code, self.name = facilitator, id, code, name
        self.api = f"/api/courses/{id}"

    def open(self, text=None, **options):
        return self.facilitator.open(text, course=self.id, **options)

    def newest(self):
        room_id = self.call("GET")["rooms"][-1]["id"]
        setup = self.facilitator.service(Rooms).get(room_id).setup
        return Room(self.facilitator, setup.script_id, room_id, setup.code)

    def call(self, method, path="", **body):
        reply = self.facilitator.http.open(self.api + path, method=method, json=body)
        assert reply.status_code < 300, reply.json
        return reply.json

    def page(self, path=""):
        reply = self.facilitator.http.get(f"/console/courses/{self.id}{path}")
        assert reply.status_code == 200
        return reply.text

    def join(self, **auth):
        return Phone(self, {"code": self.code, **auth})


class Room:
    def __init__(self, facilitator, script_id, id, code):
        self.facilitator, self.script_id, self.id, self.code = facilitator, script_id, id, code
        self.api = f"/api/rooms/{id}"

    def attempt(self, do, **details):
        return self.facilitator.http.post(f"{self.api}/commands", json={"do": do, **details})

    def do(self, do, **details):
        reply = self.attempt(do, **details)
        assert reply.status_code == 200, reply.json
        return reply.json

    def start(self):
        self.do("start")
        return self

    def get(self, path=""):
        reply = self.facilitator.http.get(self.api + path)
        assert reply.status_code == 200, reply.text
        return reply

    @property
    def snapshot(self):
        return self.get().json

    @property
    def welcome(self):
        return self.join(wall=True).latest("welcome")

    @property
    def questions(self):
        return self.get("/review").json["questions"]

    def texts(self, question=0):
        return [answer["text"] for answer in self.questions[question]["answers"]]

    def call(self, method, path, **body):
        reply = self.facilitator.http.open(self.api + path, method=method, json=body)
        assert reply.status_code < 300, reply.json
        return reply.json

    def page(self, name):
        reply = self.facilitator.http.get(f"/console/rooms/{self.id}/{name}")
        assert reply.status_code == 200
        return reply.text

    @property
    def board(self):
        return self.get("/cards").json["questions"][0]

    def card(self, text):
        return next(card for card in self.board["cards"] if card["text"] == text)

    @property
    def theme_names(self):
        return [theme["name"] for theme in self.board["themes"]]

    def suggest(self, name, texts, basis=None):
        """Stores a suggestion as if the model had made it."""
        cards = {card["id"]: card["text"] for card in self.board["cards"]} if basis is None else basis
        members = [card_id for card_id, text in cards.items() if text in texts]
        curation = self.facilitator.service(Curation)
        curation.replace_suggestions(self.id, 0, [(name, members)], basis=cards)

    def rate(self, step, scores, changes=()):
        """A phone for each score, of which the first few also send a change."""
        phones = [self.join() for _ in scores]
        for phone, score in zip(phones, scores, strict=True):
            assert phone.answer(step, score=score).status_code == 200
        for phone, change in zip(phones, changes, strict=False):
            assert phone.send_change(step, change).status_code == 200
        return phones

    def remote(self):
        client = self.facilitator.app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.call('POST', '/remotes')['key']}"
        return client

    def join(self, **auth):
        return Phone(self, {"code": self.code, **auth})

    def console(self, **auth):
        return Screen(self, "/console", {"room": self.id, "key": KEY, **auth})


class Screen:
    """A socket that keeps everything it is sent."""

    def __init__(self, room, namespace, auth):
        self.room, self.namespace = room, namespace
        host = room.facilitator
        self.socket = host.socketio.test_client(host.app, namespace, auth=auth, flask_test_client=host.stranger)
        self._events = []

    @property
    def connected(self):
        return self.socket.is_connected(self.namespace)

    @property
    def events(self):
        if self.connected:
            self._events += [(event["name"], event["args"][0]) for event in self.socket.get_received(self.namespace)]
        return self._events

    def latest(self, name):
        return [data for event, data in self.events if event == name][-1]

    def ask(self, event, *data):
        return self.socket.emit(event, *data, namespace=self.namespace, callback=True)

    def leave(self):
        self.socket.disconnect(self.namespace)

    @property
    def place(self):
        return place_at(self.latest("room"), self.room.facilitator.clock())

    @property
    def step(self):
        return self.place["slot"]["step"]

    @property
    def seconds_left(self):
        return self.place["left"] / 1000


class Phone(Screen):
    def __init__(self, room, auth):
        super().__init__(room, "/", auth)
        self._receipts = {}

    @property
    def room_pass(self):
        return self.latest("welcome")["pass"]

    def post(self, path, **body):
        return self.room.facilitator.stranger.post(path, json={"pass": self.room_pass, **body})

    def receipt(self, step):
        return self._receipts.setdefault(step, secrets.token_hex(16))

    def answer(self, step, text=None, **details):
        content = {"text": text} if text is not None else {}
        return self.post("/api/answers", **{"step": step, "receipt": self.receipt(step), **content, **details})

    def send_change(self, step, change):
        return self.answer(step, change=change, receipt=self.receipt((step, "change")))

    def withdraw(self, step):
        return self.post("/api/answers/withdraw", step=step, receipt=self.receipt(step))

    def withdraw_change(self, step):
        return self.post("/api/answers/withdraw", step=step, receipt=self.receipt((step, "change")))
