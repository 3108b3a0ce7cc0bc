"""Taking the tags out of uploads that were stored with them. Until then, nobody is offered those."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select, union, update

from stillroom.codes import new_id
from stillroom.course.take_home import Recording
from stillroom.jobs.kinds import UPLOAD_JOB
from stillroom.jobs.worker import in_worker
from stillroom.media.sound import jobs
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.take_home import RECORDING, columns_of
from stillroom.store.database.tables import recordings, room_practices, rooms

_TABLES = (recordings, room_practices)


def strip_earlier_uploads(database: Database, media: MediaFiles) -> None:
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
            offering = select(room_practices.c.room_id).filter_by(file=recording.file)
            connection.execute(update(rooms).where(rooms.c.id.in_(offering)).values(home_tag=new_id()))
            for table in _TABLES:
                these = update(table).filter_by(file=recording.file)
                connection.execute(these.values(columns_of(replace(stripped, file=name))))
