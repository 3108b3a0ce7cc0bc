"""The editor. Its text lives in the browser until it is saved, so these calls store nothing."""

from collections import Counter
from typing import Literal, TypedDict, assert_never

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from facilitator.access import my_scripts
from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.script import edits
from stillroom.script.kinds.base import DescribedJson
from stillroom.script.pace import Pace
from stillroom.script.reading.files.extract import text_of_file
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.reader import Reading, read
from stillroom.validation import Index, Message, Text
from stillroom.web.plumbing import body

blueprint = Blueprint("editor", __name__)


class RemarkJson(TypedDict):
    at: int
    line: int
    message: str
    seconds: float | None


class PieceJson(TypedDict):
    kind: str
    text: str
    line: int
    left_out: str
    steps: list[DescribedJson]
    remarks: list[RemarkJson]


class _Draft(Message):
    text: Text


class Edit(_Draft):
    do: Literal["read_as", "add", "remove", "set_length", "accept", "space_out", "fit", "bring_back"]
    piece: Index = 0
    kind: str = Field("silence", pattern=f"^({'|'.join(edits.PIECE_KINDS)})$")
    at: Index | None = None
    seconds: float = Field(10, ge=0.1, le=bounds.SILENCE_SECONDS)
    minutes: float = Field(10, gt=0, le=bounds.FIT_MINUTES)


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
    text = text_of_file(file.read(), file.filename or "")
    return {"text": read(text).text}


@blueprint.post("/api/drafts/read")
def read_draft() -> ResponseReturnValue:
    reading = read(body(_Draft).text)
    planned: Counter[str] = Counter()
    for step in reading.steps:
        planned[step.kind if step.kind in ("say", "silence") else "other"] += step.planned(Pace())
    return {"pieces": [_as_json(reading, piece) for piece in reading.pieces], "planned": planned}


@blueprint.post("/api/drafts/edit")
def edit_draft() -> ResponseReturnValue:
    edit = body(Edit)
    reading = read(edit.text)
    splices = _splices(reading, edit)
    text = edits.spliced(reading, splices) if splices else edit.text
    warning = edit.do == "fit" and edits.swamping_silence(reading, read(text))
    return {"text": text, **({"warning": warning} if warning else {})}


def _splices(reading: Reading, edit: Edit) -> list[edits.Splice]:
    if edit.piece >= len(reading.pieces):
        raise Refusal("bad_script", "There is nothing there to change yet. Type or paste some words first.")
    piece = reading.pieces[edit.piece]
    match edit.do:
        case "read_as":
            return edits.read_as(piece, edit.kind)
        case "bring_back":
            return edits.bring_back(reading, piece)
        case "add":
            return edits.add_after(piece, edit.kind)
        case "remove":
            return edits.remove(piece)
        case "set_length":
            return edits.set_length(piece, edit.seconds)
        case "accept":
            return edits.accept_suggestions(reading, edit.at)
        case "space_out":
            return edits.silence_after_paragraphs(reading, edit.seconds)
        case "fit":
            return edits.fit(reading, edit.minutes)
        case _:
            assert_never(edit.do)


def _as_json(reading: Reading, piece: Piece) -> PieceJson:
    return {
        "kind": piece.kind,
        "text": piece.text,
        "line": reading.line_at(piece.start),
        "left_out": piece.left_out,
        "steps": [step.described(Pace()) for step in piece.steps],
        "remarks": [
            {"at": remark.at, "line": reading.line_at(remark.at), "message": remark.message, "seconds": remark.seconds}
            for remark in piece.remarks
        ],
    }
