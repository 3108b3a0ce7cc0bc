"""Calls on saved scripts, and the editor's calls on drafts. A draft lives in the browser, so those store nothing."""

from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from facilitator.access import my_history, my_preferences, my_recordings, my_scripts, my_take_home
from facilitator.library.files import with_pictures_taken_in, with_pictures_written_out
from facilitator.recording import making
from facilitator.recording.making import job_key
from stillroom import bounds
from stillroom.jobs.kinds import SCRIPT_JOB
from stillroom.jobs.worker import in_worker
from stillroom.script import drafts
from stillroom.script.built_in import LibraryScript
from stillroom.script.library import Library
from stillroom.script.plan.model import TIME_OF_DAY
from stillroom.script.reading.reader import UNTITLED
from stillroom.script.writer import write_script
from stillroom.server.web.downloads import download
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.store.database.media_files import MediaFiles
from stillroom.validation import Index, Message, RandomHex, Text, Title, parse

blueprint = Blueprint("library_api", __name__, url_prefix="/api")


class _Original(Message):
    id: Text
    version: Index


class _NewScript(Message):
    text: Text
    as_copy: bool = False
    original: _Original | None = None  # The copy means by each title what this version did.
    once: RandomHex | None = None


class _ChangedScript(Message):
    text: Text
    version: Index


class _DraftOf(Message):
    script: Text = ""


class _EarlierVersion(Message):
    to: Index
    version: Index


class _NewTitle(Message):
    title: Title
    version: Index


class _NewStart(Message):
    time: str = Field(pattern=TIME_OF_DAY, min_length=1)
    version: Index


class _Samples(Message):
    shown: bool


@blueprint.get("/scripts")
def list_scripts() -> ResponseReturnValue:
    found = my_scripts().search(request.args.get("q", ""))
    return {"scripts": [{"id": listing.id, "title": listing.title} for listing in found]}


@blueprint.post("/scripts")
def add_script() -> ResponseReturnValue:
    sent = body(_NewScript)
    text = with_pictures_taken_in(sent.text)
    text = _with_own_title(text, may_share=str(UNTITLED)) if sent.as_copy else text
    pins = my_scripts().pins_of(sent.original.id, sent.original.version) if sent.original else {}
    return _as_json(my_scripts().add(text, sent.once, pins)), 201


@blueprint.get("/scripts/<script_id>")
def get_script(script_id: str) -> ResponseReturnValue:
    return _as_json(my_scripts().get(script_id))


@blueprint.put("/scripts/<script_id>")
def save_script(script_id: str) -> ResponseReturnValue:
    changed = body(_ChangedScript)
    saved = my_take_home().save_script(script_id, with_pictures_taken_in(changed.text), changed.version)
    if saved.version > bounds.VERSIONS_KEPT:  # Its oldest version has gone, and a picture may have gone with that.
        use(MediaFiles).sweep()
    return _as_json(saved)


@blueprint.delete("/scripts/<script_id>")
def delete_script(script_id: str) -> ResponseReturnValue:
    recording_job = job_key(script_id)
    my_scripts().delete(script_id)
    making.cancel(recording_job)
    return {}


@blueprint.post("/scripts/<script_id>/undelete")
def undelete_script(script_id: str) -> ResponseReturnValue:
    my_history().undelete(script_id)
    return {}


@blueprint.post("/scripts/<script_id>/purge")
def purge_script(script_id: str) -> ResponseReturnValue:
    my_history().purge(script_id)
    return {}


@blueprint.post("/scripts/<script_id>/go-back")
def go_back(script_id: str) -> ResponseReturnValue:
    """Save an earlier version as the newest, so that going back can be undone too."""
    my_recordings(script_id).require_script()
    wanted = body(_EarlierVersion)
    text, pins = my_history().text_of(script_id, wanted.to), my_scripts().pins_of(script_id, wanted.to)
    return _as_json(my_take_home().save_script(script_id, text, wanted.version, pins))


@blueprint.get("/scripts/<script_id>/classes")
def classes_including(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).require_script()
    return {"classes": [listing.title for listing in my_scripts().classes_including(script_id)]}


@blueprint.post("/scripts/<script_id>/copy")
def copy_script(script_id: str) -> ResponseReturnValue:
    text = _with_own_title(my_scripts().get(script_id).text)
    copy = my_scripts().add(text, pins=my_scripts().practices_meant_by(script_id))
    my_scripts().copy_what_was_added(script_id, copy.id)
    return _as_json(copy), 201


@blueprint.post("/scripts/<script_id>/rename")
def rename_script(script_id: str) -> ResponseReturnValue:
    entry, wanted = my_scripts().get(script_id), body(_NewTitle)
    return _as_json(
        my_scripts().save(script_id, in_worker(SCRIPT_JOB, drafts.retitled, entry.text, wanted.title), wanted.version)
    )


@blueprint.post("/scripts/<script_id>/start")
def set_start(script_id: str) -> ResponseReturnValue:
    entry, wanted = my_scripts().get(script_id), body(_NewStart)
    text = in_worker(SCRIPT_JOB, drafts.starting_at, entry.text, wanted.time)
    return {"version": my_scripts().save(script_id, text, wanted.version).version}


@blueprint.put("/samples")
def show_samples() -> ResponseReturnValue:
    my_preferences().set("samples", "shown" if body(_Samples).shown else "hidden")
    return {}


@blueprint.get("/scripts/<script_id>/download")
def download_script(script_id: str) -> ResponseReturnValue:
    """Send a script with its practices and pictures written out, for any library. A faulty one is sent as typed."""
    entry = my_scripts().get(script_id)
    text = entry.text if entry.script.faults else in_worker(SCRIPT_JOB, write_script, entry.script)
    return download(with_pictures_written_out(text, entry.script.pictures), entry.script.title, "txt", "text/plain")


@blueprint.post("/drafts/plan")
def guess_plan() -> ResponseReturnValue:
    return Response(in_worker(SCRIPT_JOB, drafts.first_plan, body(drafts.Draft).text), mimetype="application/json")


@blueprint.post("/drafts/read")
def read_draft() -> ResponseReturnValue:
    text = body(drafts.Draft).text
    return Response(in_worker(SCRIPT_JOB, drafts.preview, text, _library_for(text)), mimetype="application/json")


@blueprint.post("/drafts/edit")
def edit_draft() -> ResponseReturnValue:
    edit = body(drafts.Edit)
    return in_worker(SCRIPT_JOB, drafts.edited, edit, _library_for(edit.text))


def _library_for(draft: str) -> Library:
    """A draft of a saved script means by each title what that script does."""
    script_id = parse(_DraftOf, request.args.to_dict()).script
    return my_scripts().library_for(draft, my_scripts().pins_of(script_id))


def _with_own_title(text: str, may_share: str = "") -> str:
    taken = {listing.title for listing in my_scripts().search()}
    return in_worker(SCRIPT_JOB, drafts.with_own_title, text, taken - {may_share})


def _as_json(entry: LibraryScript) -> dict[str, Any]:
    return {"id": entry.id, "text": entry.text, "version": entry.version, **entry.script.as_json()}
