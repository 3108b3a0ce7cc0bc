"""The Settings page, the backup that it downloads, and quitting, for a teacher who has no terminal."""

from contextlib import ExitStack, suppress
from datetime import date
from threading import Timer

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, my_preferences, my_rooms
from facilitator.settings.rights import can_choose_where, can_quit, is_first_teacher
from stillroom.jobs.kinds import BACKUP_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.reach.reach import Reach
from stillroom.server.web.downloads import download_once
from stillroom.server.web.following import follows
from stillroom.server.web.join_links import JoinLink
from stillroom.server.web.services import current_clock, use
from stillroom.settings import Settings
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.scratch import scratch_folder
from stillroom.store.teacher.backups import BackupJobs, BackupLog
from stillroom.store.teacher.keys import Facilitators
from stillroom.store.teacher.recordings import space_used

blueprint = Blueprint("settings", __name__, url_prefix="/console")

_LAST_PAGE_SECONDS = 1  # Time for the last page to fetch its styles.


@blueprint.get("/settings")
def page() -> ResponseReturnValue:
    owner, reach, teachers = current_access().owner, use(Reach), use(Facilitators)
    if can_choose_where():
        reach.hurry()
    with use(Database).reading() as connection:
        stored = space_used(connection, use(MediaFiles), owner)
    shown = {
        "chosen": my_preferences().get("language"),
        "backed_up_at": use(BackupLog).latest(owner),
        "stored": stored,
        "teachers": teachers.names()[1:] if is_first_teacher() else None,
        "removed": teachers.removed_names() if is_first_teacher() else None,
    }
    follows(reach.choice, reach.standing, shown)
    return render_template(
        "facilitator/settings/settings.html", place="settings", link=JoinLink(reach.https_address, "/"), **shown
    )


@blueprint.post("/backup")
def backup() -> ResponseReturnValue:
    owner, now, log = current_access().owner, current_clock()(), use(BackupLog)

    def note_it() -> None:
        with suppress(Refusal):
            log.note(owner, now, fingerprint)

    with ExitStack() as on_failure:
        file = on_failure.enter_context(scratch_folder(use(Settings).data)) / "whole"
        fingerprint = in_worker(BACKUP_JOB, use(BackupJobs).make, owner, file)
        name = f"Stillroom {date.fromtimestamp(now / 1000)}.backup"
        response = download_once(file, name, "application/octet-stream", when_sent=note_it)
        response.call_on_close(on_failure.pop_all().close)
    return response


@blueprint.get("/quit")
def ask() -> ResponseReturnValue:
    return render_template("facilitator/settings/quit.html", open_rooms=my_rooms().page(ended=False).rooms)


@blueprint.post("/quit")
def stop() -> ResponseReturnValue:
    if not can_quit():
        raise Refusal("not_allowed", _("Stillroom can be stopped only on the computer that it runs on."))
    Timer(_LAST_PAGE_SECONDS, current_app.extensions["quit"]).start()
    return render_template("facilitator/settings/stopped.html")
