"""Opening, upgrading, backing up and restoring the store."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, NullPool, create_engine, insert, make_url, select

from stillroom.settings import CannotStart
from stillroom.store.database.opening import open_store
from stillroom.store.database.tables import metadata
from tests.support.forked import Forked
from tests.support.server import ROOT, environment
from tests.support.sound import Studio, an_mp3, audio_files
from tests.support.workshop import Facilitator, rows_in, run_here, stored_bytes

pytestmark = pytest.mark.slow

FORMATS = ROOT / "tests" / "data" / "formats"
TEXTS = ["Warm", "Tight", "Soft"]


def saved_in_format(folder, revision):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "stillroom.db")) as database:
        database.executescript((FORMATS / f"{revision}.sql").read_text(encoding="utf-8"))
    return folder


def change(folder, statement):
    with closing(sqlite3.connect(folder / "stillroom.db")) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.both_databases
def test_the_migrations_make_the_tables_that_the_code_expects(tmp_path, database_url):
    with closing(open_store(tmp_path, database_url)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def copy_to_postgresql(folder, revision, database_url):
    """As that release would have left it there."""
    source = create_engine(f"sqlite:///{folder / 'stillroom.db'}", poolclass=NullPool)
    target = create_engine(make_url(database_url).set(drivername="postgresql+psycopg"), poolclass=NullPool)
    with source.connect() as saved, target.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "stillroom" / "store" / "database" / "migrations"))
        command.upgrade(config, revision)
        (tables := MetaData()).reflect(connection)
        for table in tables.sorted_tables:
            if table.name != "alembic_version" and (rows := saved.execute(select(table)).mappings().all()):
                connection.execute(insert(table), rows)


@pytest.mark.both_databases
@pytest.mark.parametrize("revision", sorted(path.stem for path in FORMATS.glob("*.sql")))
def test_every_earlier_format_opens_whole_and_stays_with_the_first_facilitator(tmp_path, clock, revision, database_url):
    folder = saved_in_format(tmp_path / "data", revision)
    ((room_id,),) = change(folder, "SELECT id FROM rooms")
    if database_url:
        copy_to_postgresql(folder, revision, database_url)

    facilitator = Facilitator(folder, clock, database=database_url)

    export = facilitator.http.get(f"/api/rooms/{room_id}/export.json").json
    snapshot = facilitator.http.get(f"/api/rooms/{room_id}").json

    assert [(answer["text"], answer["theme"]) for answer in export["questions"][0]["answers"]] == [("Warm", "Ease")]
    assert (export["notes"], export["questions"][1]["count"]) == ("Slower.", 1)
    assert (snapshot["state"], snapshot["step"], snapshot["open"]) == ("held", 1, [1])
    assert facilitator.http.get("/api/scripts").json["scripts"][-1]["title"] == "Evening"
    course = facilitator.start_course()
    facilitator.http.patch(f"/api/rooms/{room_id}", json={"course": course.id})
    (listed,) = course.call("GET")["rooms"]
    assert (listed["title"], listed["started"], listed["ended"]) == ("Evening", True, False)
    assert (course.join().step, "Ease" in course.page("/report")) == (1, True)
    handout = facilitator.stranger.get(f"/r/{course.code}/take-home").text
    recording = facilitator.stranger.get(f"/r/{course.code}/take-home.mp3", buffered=True)
    assert "Well?" in handout
    assert ("Sit daily." in handout, recording.status_code) == ((True, 200) if revision >= "0007" else (False, 404))
    assert not list(facilitator.data.glob("*before-upgrade*"))
    facilitator.stop()


@pytest.mark.both_databases
@pytest.mark.parametrize("revision", ["0002", "0006"])
def test_a_backup_from_before_recordings_still_restores(facilitator, tmp_path, revision):
    Studio(facilitator, "Rest.").upload(an_mp3())

    facilitator.command_line("restore", saved_in_format(tmp_path / "earlier", revision) / "stillroom.db")

    assert facilitator.http.get("/api/scripts").json["scripts"][-1]["title"] == "Evening"
    assert len(audio_files(facilitator.data)) == 1


KILLED_AFTER = """
import os, signal, sys
from sqlalchemy import Engine, event
from stillroom.room.commands.questions import Close
from stillroom.store.database.opening import open_store
from stillroom.store.teacher.rooms import Rooms
from pathlib import Path

folder, statement, *room = sys.argv[1:]
event.listen(Engine, "after_cursor_execute", lambda *run: statement in run[2] and os.kill(os.getpid(), signal.SIGKILL))
database = open_store(Path(folder))
from facilitator.leading import apply_and_save
apply_and_save(Rooms(database, lambda: 0), *room, Close(step=0), lambda: 0)
"""


def kill_after(statement, folder, *room):
    assert subprocess.run([sys.executable, "-c", KILLED_AFTER, folder, statement, *room], cwd=ROOT).returncode == -9


@pytest.mark.parametrize(
    "statement", ["VACUUM INTO", "CREATE TABLE facilitators", "ALTER TABLE rooms", "UPDATE alembic"]
)
def test_a_kill_during_a_migration_leaves_it_not_begun(tmp_path, statement):
    folder = saved_in_format(tmp_path / "data", "0001")
    before = change(folder, "SELECT sql FROM sqlite_master")

    kill_after(statement, folder)

    assert change(folder, "SELECT sql FROM sqlite_master") == before
    assert b"Warm" in (folder / "stillroom.before-upgrade").read_bytes()
    open_store(folder).close()
    assert change(folder, "SELECT owner FROM rooms") == [("first",)]
    assert not (folder / "stillroom.before-upgrade").exists()


@pytest.mark.parametrize(
    ("statement", "state"),
    [
        ("UPDATE rooms", "open"),
        ("INSERT INTO released", "open"),
        ("DELETE FROM box", "open"),
        ("SELECT rooms.id", "released"),
    ],
)
def test_a_kill_during_a_release_leaves_it_done_or_not_begun(facilitator, statement, state):
    room = facilitator.open("[reflect] Well?").start()
    for text in TEXTS:
        room.join().answer(0, text)
    facilitator.stop()

    kill_after(statement, facilitator.data, room.id)

    facilitator.restart()
    assert (room.questions[0]["state"], room.questions[0]["count"]) == (state, 3)
    assert [facilitator.stored.count(text.encode()) for text in TEXTS] == [1, 1, 1]


def overwrite_the_middle(folder):
    with (folder / "stillroom.db").open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: (folder / "stillroom.db").write_bytes(b"not a database " * 99), "damaged"),
        (overwrite_the_middle, "damaged"),
        (lambda folder: os.truncate(folder / "stillroom.db", (folder / "stillroom.db").stat().st_size - 1), "damaged"),
        (lambda folder: change(folder, "DROP TABLE alembic_version"), "not Stillroom's"),
        (lambda folder: change(folder, "UPDATE alembic_version SET version_num = '9999'"), "newer Stillroom"),
    ],
    ids=["garbage", "bad pages", "cut short", "another program's", "newer"],
)
def test_a_database_that_cannot_be_trusted_is_refused_by_name_and_left_untouched(
    tmp_path, tmp_path_factory, spoil, cause
):
    open_store(tmp_path).close()
    spoil(tmp_path)
    before = stored_bytes(tmp_path)

    log = tmp_path_factory.mktemp("output") / "log"
    log.touch()

    start = Forked(
        ROOT, "eventlet", ["--host", "127.0.0.1", "--port", 0, "--data", tmp_path, "--no-browser"], environment(), log
    )

    assert (start.wait(), len(log.read_text().splitlines())) == (1, 1)
    assert "stillroom.db" in log.read_text()
    assert cause in log.read_text()
    assert stored_bytes(tmp_path) == before


def test_a_kill_between_saving_a_room_and_saving_its_answers_is_made_good(facilitator):
    room = facilitator.open("[reflect] Well?").start()
    for text in TEXTS:
        room.join().answer(0, text)
    (room_file,) = facilitator.data.glob("answers-*/*")
    unreleased = room_file.read_bytes()
    room.do("end")
    room_file.write_bytes(unreleased)
    room_file.with_suffix(".owed").touch()

    facilitator.restart()

    assert (sorted(room.texts()), list(room_file.parent.iterdir())) == (sorted(TEXTS), [room_file])


def test_a_database_that_has_been_parted_from_its_answers_says_so(facilitator, tmp_path):
    facilitator.finished_room(TEXTS)
    facilitator.stop()
    (folder,) = facilitator.data.glob("answers-*")
    folder.rename(tmp_path / "elsewhere")

    with pytest.raises(CannotStart, match=folder.name):
        open_store(facilitator.data)


@pytest.mark.parametrize("content", [None, b"", b"my shopping list " * 99])
def test_restoring_what_is_not_a_backup_changes_nothing(facilitator, tmp_path, content):
    room = facilitator.finished_room(TEXTS)
    if content is not None:
        (tmp_path / "copy").write_bytes(content)

    result = facilitator.command_line("restore", tmp_path / "copy")

    assert (result.exit_code, "copy" in result.stderr, len(room.texts())) == (1, True, 3)


@pytest.mark.parametrize("sealed", [True, False], ids=["today's", "an earlier release's"])
def test_a_backup_cut_short_is_refused_and_nothing_changes(facilitator, tmp_path, sealed):
    facilitator.finished_room(TEXTS)
    facilitator.command_line("backup", tmp_path / "copy")
    whole = (tmp_path / "copy" if sealed else saved_in_format(tmp_path / "old", "0002") / "stillroom.db").read_bytes()
    before = facilitator.stored

    for missing in (*range(1, 201), 4096, len(whole) // 2, len(whole) - 50):
        (tmp_path / "cut").write_bytes(whole[:-missing])
        result = facilitator.command_line("restore", tmp_path / "cut")
        assert (result.exit_code, "cut short" in result.stderr) == (1, True), missing

    assert facilitator.stored == before
    (tmp_path / "cut").write_bytes(whole)
    assert facilitator.command_line("restore", tmp_path / "cut").exit_code == 0


def test_a_backup_whose_words_were_damaged_is_refused(facilitator, tmp_path):
    facilitator.finished_room(TEXTS)
    facilitator.command_line("backup", tmp_path / "copy")
    (tmp_path / "copy").write_bytes((tmp_path / "copy").read_bytes().replace(b"Tight", b"Ti\0\0\0"))

    assert facilitator.command_line("restore", tmp_path / "copy").exit_code == 1


def test_a_backup_put_in_a_data_folder_by_hand_works_and_can_itself_be_restored(facilitator, tmp_path, clock):
    (tmp_path / "moved").mkdir()
    facilitator.command_line("backup", tmp_path / "moved" / "stillroom.db")
    moved = Facilitator(tmp_path / "moved", clock)
    room = moved.finished_room(TEXTS)
    moved.stop()

    facilitator.command_line("restore", tmp_path / "moved" / "stillroom.db")

    assert facilitator.http.get(f"{room.api}/review").json["questions"][0]["count"] == 3


def test_an_upgrade_makes_notes_private_and_renames_a_suggestion_that_outlived_its_words(tmp_path, clock):
    folder = saved_in_format(tmp_path / "data", "0002")
    ((room_id,),) = change(folder, "SELECT id FROM rooms")
    for position, name in ((2, "Miscarriage"), (3, "Warm, cancer")):
        change(folder, f"INSERT INTO themes VALUES ('{position}', '{room_id}', 0, {position}, '{name}', 1)")

    facilitator = Facilitator(folder, clock)

    assert rows_in(folder, "SELECT name FROM themes ORDER BY position") == [("Ease",), ("Theme 2",), ("Warm",)]
    assert b"Miscarriage" not in facilitator.stored
    review, summary = (facilitator.http.get(f"/console/rooms/{room_id}/{page}").text for page in ("review", "report"))
    assert ("Slower." in review, "Slower." in summary, "more answers than" in review) == (True, False, False)
    facilitator.stop()


def test_a_backup_never_replaces_a_file(facilitator, tmp_path):
    (tmp_path / "copy").write_text("precious")

    assert facilitator.command_line("backup", tmp_path / "copy").exit_code == 1
    assert (tmp_path / "copy").read_text() == "precious"


def test_a_mistyped_folder_does_not_make_an_empty_backup(tmp_path):
    result = run_here("backup", tmp_path / "copy", "--data", tmp_path / "typo")

    assert (result.exit_code, "--data" in result.stderr, list(tmp_path.iterdir())) == (1, True, [])
