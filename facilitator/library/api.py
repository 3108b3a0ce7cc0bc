"""Calls on saved scripts, and the editor's calls on drafts. A draft lives in the browser, so those store nothing."""

from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from facilitator.access import my_history, my_recordings, my_scripts, my_take_home
from facilitator.recording import making
from facilitator.recording.making import job_key
from stillroom.importing.extract import text_of_file
from stillroom.jobs.kinds import SCRIPT_JOB
from stillroom.jobs.worker import in_worker
from stillroom.refusal import Refusal
from stillroom.script import drafts
from stillroom.script.built_in import LibraryScript
from stillroom.script.library import Library
from stillroom.script.reading.reader import UNTITLED
from stillroom.script.writer import write_script
from stillroom.server.web.downloads import download
from stillroom.server.web.plumbing import body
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


@blueprint.get("/scripts")
def list_scripts() -> ResponseReturnValue:
    found = my_scripts().search(request.args.get("q", ""))
    return {"scripts": [{"id": listing.id, "title": listing.title} for listing in found]}


@blueprint.post("/scripts")
def add_script() -> ResponseReturnValue:
    sent = body(_NewScript)
    text = _with_own_title(sent.text, may_share=UNTITLED) if sent.as_copy else sent.text
    pins = my_scripts().pins_of(sent.original.id, sent.original.version) if sent.original else {}
    return _as_json(my_scripts().add(text, sent.once, pins)), 201


@blueprint.get("/scripts/<script_id>")
def get_script(script_id: str) -> ResponseReturnValue:
    return _as_json(my_scripts().get(script_id))


@blueprint.put("/scripts/<script_id>")
def save_script(script_id: str) -> ResponseReturnValue:
    changed = body(_ChangedScript)
    return _as_json(my_take_home().save_script(script_id, changed.text, changed.version))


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


@blueprint.get("/scripts/<script_id>/download")
def download_script(script_id: str) -> ResponseReturnValue:
    """Send a script with its practices written out, so that it works in any library. A faulty one is sent as typed."""
    entry = my_scripts().get(script_id)
    text = entry.text if entry.script.faults else in_worker(SCRIPT_JOB, write_script, entry.script)
    return download(text.encode(), entry.script.title, "txt", "text/plain")


@blueprint.post("/drafts/file")
def read_file() -> ResponseReturnValue:
    file = request.files.get("file")
    if file is None:
        raise Refusal("bad_request", "file: Choose a file to upload.")
    return {"text": in_worker(SCRIPT_JOB, drafts.tidied, text_of_file(file.read(), file.filename or ""))}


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
