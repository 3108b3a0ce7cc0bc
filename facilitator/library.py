"""The facilitator's home, and the scripts in the library."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from facilitator.desk import desk
from stillroom.messages import Message, Text, parse
from stillroom.refusal import Refusal
from stillroom.script.built_in import LibraryScript
from stillroom.timing import Pace
from stillroom.web import body

blueprint = Blueprint("library", __name__)


class _ScriptText(Message):
    text: Text


@blueprint.get("/console")
def home() -> ResponseReturnValue:
    return render_template(
        "facilitator/home.html", scripts=desk.scripts.all(), rooms=desk.rooms.newest_first(), pace=Pace()
    )


@blueprint.get("/console/scripts/<script_id>")
def preview(script_id: str) -> ResponseReturnValue:
    return render_template("facilitator/script.html", entry=desk.scripts.get(script_id), pace=Pace())


@blueprint.route("/console/scripts/new", methods=["GET", "POST"])
def paste() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("facilitator/paste.html", text="")
    text = parse(_ScriptText, request.form.to_dict()).text
    try:
        return redirect(url_for(".preview", script_id=desk.scripts.add(text).id))
    except Refusal as refusal:
        return render_template("facilitator/paste.html", text=text, refusal=refusal), refusal.status


@blueprint.get("/api/scripts")
def list_scripts() -> ResponseReturnValue:
    return {"scripts": [{"id": entry.id, "title": entry.script.title} for entry in desk.scripts.all()]}


@blueprint.get("/api/scripts/<script_id>")
def get_script(script_id: str) -> ResponseReturnValue:
    return _as_json(desk.scripts.get(script_id))


@blueprint.post("/api/scripts")
def add_script() -> ResponseReturnValue:
    return _as_json(desk.scripts.add(body(_ScriptText).text)), 201


def _as_json(entry: LibraryScript) -> dict[str, Any]:
    return {"id": entry.id, "text": entry.text, **entry.script.as_json()}
