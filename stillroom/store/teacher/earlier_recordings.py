"""Catching up recordings that an earlier release stored: uploads kept their tags, and none kept its words."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select, union, update

from stillroom.course.take_home import Practice, Recording
from stillroom.jobs.kinds import UPLOAD_JOB
from stillroom.jobs.worker import in_worker
from stillroom.media.sound import jobs
from stillroom.media.sound.outline import Outline
from stillroom.refusal import Refusal
from stillroom.settings import system_clock
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.take_home import (
    RECORDING,
    columns_of,
    mark_take_home_changed,
    practice_of,
    rooms_offering,
)
from stillroom.store.database.tables import recordings, room_practices
from stillroom.store.teacher.recordings import Recordings
from stillroom.store.teacher.rooms import existing_room
from stillroom.store.teacher.scripts import Scripts
from stillroom.store.teacher.take_home import as_practice

_TABLES = (recordings, room_practices)


def catch_up_earlier_recordings(database: Database, media: MediaFiles) -> None:
    _strip_uploads(database, media)
    _note_words(database, media)


def _strip_uploads(database: Database, media: MediaFiles) -> None:
    """Nobody is offered an upload until it has lost its tags."""
    with database.reading() as connection:
        stored = union(*(select(table.c.recording).where(table.c.file.is_not(None)) for table in _TABLES))
        documents = connection.scalars(stored).all()
    for recording in map(RECORDING.validate_json, documents):
        if recording.may_have_tags:
            with suppress(Refusal):  # The teacher's pages say that it is not offered, and the next start tries again.
                _strip(database, media, recording)


def _strip(database: Database, media: MediaFiles, recording: Recording) -> None:
    source = media.path(recording.file)
    with media.unfinished() as whole:
        extension, length = in_worker(UPLOAD_JOB, jobs.clean_upload, source, whole)
        stripped = replace(recording, length=length, size=whole.stat().st_size, is_stripped=True)
        with media.keeping(whole, extension) as (connection, name):
            mark_take_home_changed(connection, rooms_offering(connection, recording.file))
            for table in _TABLES:
                these = update(table).filter_by(file=recording.file)
                connection.execute(these.values(columns_of(replace(stripped, file=name))))


def _note_words(database: Database, media: MediaFiles) -> None:
    """Keep each recording's words before an edit can lose them. If one already has, a past room may hold them."""
    with database.reading() as connection:
        rows = connection.execute(select(recordings).where(recordings.c.practice.is_(None))).all()
    for row in rows:
        recording = RECORDING.validate_json(row.recording)
        with suppress(Refusal):  # The next start tries again.
            for words in _versions(database, row.owner, row.script_id, recording.file):
                if not Outline.of(words).has_changed_since(recording, {}):
                    Recordings(database, media, row.owner, row.script_id).pair_with(words)
                    break


def _versions(database: Database, owner: str, script_id: str, file: str) -> Iterator[Practice]:
    yield as_practice(Scripts(database, system_clock, owner).get(script_id))
    with database.reading() as connection:
        room_ids = rooms_offering(connection, file)
    for room_id in room_ids:
        with database.reading() as connection:
            practice = practice_of(connection, existing_room(connection, room_id).setup, script_id)
        if practice:
            yield replace(practice, recording=None)
