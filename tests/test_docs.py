"""The docs and the generated files keep up with the code."""

import re

import pytest

from stillroom import bounds
from stillroom.refusal import STATUS_OF_ERROR
from stillroom.room.commands import COMMANDS
from stillroom.room.snapshot import Snapshot
from stillroom.wording import megabytes
from tests.support.server import ROOT
from tools.generate import FOLDER, generated_files

INTERFACE = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")


def first_column(heading):
    """Every name in code type in the first column of the tables that have this heading."""
    tables = re.findall(rf"^\| {re.escape(heading)} \|.*\n((?:\|.*\n)+)", INTERFACE, re.MULTILINE)
    cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    return {name for cell in cells for name in re.findall("`(.+?)`", cell)}


def test_every_error_word_is_listed_with_its_status():
    listed = {word: int(status) for word, status in re.findall(r"^\| `(\w+)` \| (\d{3}) \|", INTERFACE, re.MULTILINE)}

    assert listed == STATUS_OF_ERROR


def test_the_calls_listed_are_the_calls_served(facilitator):
    served = {
        f"{method} {re.sub('<.+?>', 'ID', rule.rule.replace('<extension>', 'FORMAT'))}"
        for rule in facilitator.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }

    assert first_column("Call") | first_column("Internal call") == served


def test_the_commands_events_and_snapshot_fields_listed_are_those_that_exist(facilitator):
    handled = {event for handlers in facilitator.socketio.server.handlers.values() for event in handlers}
    room = facilitator.open("Hello.")
    sent = {event for screen in (room.join(), room.console()) for event, _ in screen.events}

    assert first_column("`do`") == set(COMMANDS)
    assert first_column("Event") == sent | handled - {"connect", "disconnect", "*"}
    assert first_column("Field") == set(Snapshot.__annotations__)


# Each row of the table of limits, by its first words, with the limits that it gives, in order.
LIMITS = {
    "Script text": "SCRIPT_BYTES SCRIPT_LINES",
    "A script's file": "UPLOAD_BYTES UNPACKED_BYTES",
    "A picture": "PICTURE_BYTES PICTURE_MEGAPIXELS PICTURES_IN_A_FILE",
    "Days that a picture": "DAYS_TO_USE_A_PICTURE",
    "A recording": "RECORDING_BYTES RECORDING_HOURS TAKE_MINUTES",
    "Sentences that the built-in voice": "KEPT_SPEECH_BYTES",
    "A teacher's stored files": "STORED_BYTES",
    "A backup restored": "BACKUP_BYTES",
    "Practices that go home": "PRACTICES_SENT_HOME HOMEWORK_CHARACTERS PROMPTS_CHARACTERS",
    "An attachment": "ATTACHMENT_BYTES ATTACHMENTS",
    "The timer": "TIMER_MINUTES",
    "Earlier versions": "VERSIONS_KEPT DAYS_TO_UNDELETE",
    "Steps": "STEPS ADDED_QUESTIONS",
    "A silence": "SILENCE_HOURS STRIKES",
    "People in a group": "SPEAKERS",
    "A scale": "SCALE_POINTS SCALE_ITEMS LABEL_CHARACTERS",
    "Classes still to come": "CLASSES_TO_COME DATES",
    "Practices within practices": "PRACTICES_DEEP",
    "Fit to N minutes": "FIT_MINUTES",
    "A new title": "TITLE_CHARACTERS",
    "`words_a_minute`": "SLOWEST_WORDS_A_MINUTE FASTEST_WORDS_A_MINUTE",
    "`minimum`": "HIGHEST_MINIMUM",
    "`delete_after_days`": "DAYS_KEPT",
    "One `extend`": "EXTEND_SECONDS",
    "Options of a poll": "LIVE_POLL_OPTIONS",
    "A live question": "PHRASE_CHARACTERS",
    "Private notes": "NOTES_CHARACTERS",
    "Reflection": "REFLECTION_CHARACTERS HIDDEN_WORDS",
    "A `word`": "WORD_CHARACTERS WORDS_IN_A_CLOUD",
    "A Wi-Fi network": "WIFI_NAME_CHARACTERS WIFI_PASSWORD_CHARACTERS",
    "Rooms compared": "ROOMS_COMPARED",
    "Phones in a room": "PHONES_IN_A_ROOM",
    "Phones and walls": "SCREENS_ON_WINDOWS",
    "Answers to a question": "ANSWERS_TO_A_QUESTION",
    "Requests to be checked on": "CHECK_INS_WAITING",
    "A question for the teacher": "QUESTION_CHARACTERS REPLY_CHARACTERS QUESTIONS_WAITING",
    "Wrong codes": "WRONG_CODES_A_MINUTE",
}


def as_written(name):
    limit = getattr(bounds, name)
    return str(megabytes(limit)) if name.endswith("BYTES") else f"{limit:,}"


def test_each_limit_is_listed_in_its_own_row_as_it_is_in_force():
    rows = re.findall(r"^\| (.+) \| (.+) \|$", INTERFACE.partition("| What | Limit |")[2], re.MULTILINE)

    for (what, limit), (start, names) in zip(rows, LIMITS.items(), strict=True):
        assert what.startswith(start)
        assert re.findall(r"\d(?:[\d,]*\d)?(?: MB)?", limit) == list(map(as_written, names.split())), what
    in_force = {name for name in vars(bounds) if name.isupper()} - {"MEGABYTE", "SILENCE_SECONDS"}
    assert set(" ".join(LIMITS.values()).split()) == in_force


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md")))])
def test_every_path_that_a_page_names_exists(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    paths = re.findall(r"`((?:facilitator|participant|stillroom|static|templates|tests|tools)/[a-z\d_./-]*)`", text)
    links = re.findall(r"\]\(((?!http|picture:)[^)#]+)", text)

    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [link for link in links if not (ROOT / page).parent.joinpath(link).exists()] == []


def test_the_generated_files_are_up_to_date():
    on_disk = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}

    assert on_disk == generated_files(), "Run `make generate`."


def test_every_test_that_the_privacy_page_names_exists():
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")))
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))

    assert len(named) > 10
    assert named - set(re.findall(r"def (test_\w+)", sources)) == set()
