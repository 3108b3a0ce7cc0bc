"""The editor. Its text lives in the browser until it is saved, so these calls store nothing."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from facilitator.access import my_scripts
from stillroom.refusal import Refusal
from stillroom.script import drafts
from stillroom.script.jobs import script_job
from stillroom.script.reading.files.extract import text_of_file
from stillroom.web.plumbing import body

blueprint = Blueprint("editor", __name__)


@blueprint.get("/console/scripts/new")
def new_script() -> ResponseReturnValue:
    return render_template("facilitator/library/editor.html", saved={"id": None, "text": "", "version": 0})


@blueprint.get("/console/scripts/<script_id>/edit")
def edit_script(script_id: str) -> ResponseReturnValue:
    try:
        entry = my_scripts().get(script_id)
    except Refusal as refusal:  # This browser may still hold unsaved work on it.
        gone = {"id": script_id, "text": "", "version": 0, "gone": True}
        return render_template("facilitator/library/editor.html", saved=gone), refusal.status
    saved = {"id": None if entry.built_in else entry.id, "text": entry.text, "version": entry.version}
    return render_template("facilitator/library/editor.html", saved=saved)


@blueprint.post("/api/drafts/file")
def read_file() -> ResponseReturnValue:
    file = request.files.get("file")
    if file is None:
        raise Refusal("bad_request", "file: Choose a file to upload.")
    return {"text": script_job(drafts.tidied, text_of_file(file.read(), file.filename or ""))}


@blueprint.post("/api/drafts/read")
def read_draft() -> ResponseReturnValue:
    text = body(drafts.Draft).text
    return Response(script_job(drafts.preview, text, my_scripts().library_for(text)), mimetype="application/json")


@blueprint.post("/api/drafts/edit")
def edit_draft() -> ResponseReturnValue:
    edit = body(drafts.Edit)
    return script_job(drafts.edited, edit, my_scripts().library_for(edit.text))
