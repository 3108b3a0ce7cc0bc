"""The Settings page's calls: her language, where people join, restoring, and the teachers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, my_preferences
from facilitator.settings.rights import can_choose_where, require_first_teacher
from stillroom import bounds
from stillroom.jobs.kinds import BACKUP_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.media.whole_files import disk_trouble_as_refusal
from stillroom.refusal import Refusal
from stillroom.server.addresses import own_address, sign_in_link
from stillroom.server.reach.choice import Choice
from stillroom.server.reach.reach import Reach
from stillroom.server.web.plumbing import body, body_in_chunks
from stillroom.server.web.services import current_clock, use
from stillroom.settings import Settings
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.scratch import scratch_folder
from stillroom.store.teacher.backups import BackupJobs
from stillroom.store.teacher.keys import Facilitators
from stillroom.validation import Language, Message, Title
from stillroom.wording import megabytes

blueprint = Blueprint("settings_api", __name__, url_prefix="/api")


class _Added(Message):
    name: Title
    returning: bool = False


class _Removed(Message):
    name: str
    erase: bool = False


class _Spoken(Message):
    language: Language


@blueprint.put("/language")
def choose_language() -> ResponseReturnValue:
    my_preferences().set("language", body(_Spoken).language)
    return {}


@blueprint.put("/joining")
def choose_where() -> ResponseReturnValue:
    if not can_choose_where():
        raise Refusal("not_allowed", _("The first teacher chooses this, on the computer that runs Stillroom."))
    use(Reach).choose(body(Choice))
    return {}


@blueprint.post("/restore/preview")
def preview() -> ResponseReturnValue:
    """The file is sent again to restore it, so that no copy of people's words waits here in between."""
    with _uploaded() as file:
        found = in_worker(BACKUP_JOB, use(BackupJobs).preview, current_access().owner, file, current_clock()())
    return {"html": render_template("facilitator/settings/preview.html", found=found), "any": found.brings_anything}


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    with _uploaded() as file:
        done = in_worker(BACKUP_JOB, use(BackupJobs).restore, current_access().owner, file, current_clock()())
    return {"lines": done.in_words()}


@contextmanager
def _uploaded() -> Iterator[Path]:
    too_large = _(
        "This page takes a backup of up to %(size)s. Use %(command)s.",
        size=megabytes(bounds.BACKUP_BYTES),
        command="stillroom restore",
    )
    with scratch_folder(use(Settings).data) as folder:
        with disk_trouble_as_refusal(), (folder / "sent").open("wb") as file:
            file.writelines(body_in_chunks(bounds.BACKUP_BYTES, too_large))
        yield folder / "sent"


@blueprint.post("/teachers")
def add_teacher() -> ResponseReturnValue:
    require_first_teacher()
    teacher = body(_Added)
    key = use(Facilitators).add(teacher.name, returning=teacher.returning)
    return {"link": sign_in_link(use(Reach).https_address or own_address(use(Settings)), key)}, 201


@blueprint.post("/teachers/remove")
def remove_teacher() -> ResponseReturnValue:
    require_first_teacher()
    teacher = body(_Removed)
    use(Facilitators).remove(teacher.name, erase=teacher.erase)
    use(MediaFiles).sweep()
    return {}
