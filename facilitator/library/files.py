"""Calls that bring in a teacher's files: documents, pictures and slides. Only their pictures are stored."""

from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from facilitator.access import my_pictures
from stillroom import bounds
from stillroom.importing import pictures
from stillroom.importing.extract import read_file, read_slides, too_large_a_file
from stillroom.jobs.kinds import PICTURES_JOB, SCRIPT_JOB
from stillroom.jobs.turns import in_turns
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script import drafts
from stillroom.server.web.downloads import send_picture
from stillroom.server.web.plumbing import body_in_chunks

blueprint = Blueprint("library_files", __name__, url_prefix="/api")


@blueprint.post("/drafts/file")
def open_file() -> ResponseReturnValue:
    file = request.files.get("file")
    if file is None:
        raise Refusal("bad_request", _("Choose a file to upload."), field="file")
    imported = read_file(file.read(), file.filename or "")
    text = in_worker(SCRIPT_JOB, drafts.as_opened, imported.text, file.filename or "")
    my_pictures().add(imported.pictures)
    return {"text": text}


@blueprint.post("/drafts/slides")
def add_slides() -> ResponseReturnValue:
    slides = read_slides(b"".join(body_in_chunks(bounds.UPLOAD_BYTES, too_large_a_file().message)))
    named = [(pictures.id_of(picture), caption, picture) for caption, picture in in_turns(slides)]
    my_pictures().add({its_id: picture for its_id, _caption, picture in named})
    return {"pictures": [{"id": its_id, "caption": caption} for its_id, caption, _picture in named]}


@blueprint.post("/pictures")
def add_picture() -> ResponseReturnValue:
    sent = b"".join(body_in_chunks(bounds.PICTURE_BYTES, pictures.too_large_a_picture().message))
    picture = in_worker(PICTURES_JOB, pictures.cleaned, sent)
    my_pictures().add({(its_id := pictures.id_of(picture)): picture})
    return {"id": its_id}, 201


@blueprint.get("/pictures/<picture_id>")
def picture(picture_id: str) -> ResponseReturnValue:
    return send_picture(my_pictures().path(picture_id))


def with_pictures_written_out(text: str, picture_ids: Iterable[str]) -> bytes:
    """Return a script as Markdown that holds its pictures, each on a long line at its end."""
    lines = []
    for picture_id in in_turns(sorted(picture_ids)):
        with suppress(Refusal):
            written_out = b64encode(my_pictures().path(picture_id).read_bytes())
            lines.append(b"\n[%s]: data:image/webp;base64,%s\n" % (picture_id.encode(), written_out))
            text = text.replace(f"](picture:{picture_id})", f"][{picture_id}]")
    return b"".join([text.encode(), *lines])


def with_pictures_taken_in(text: str) -> str:
    """The other way round, for a program that saves what it has downloaded."""
    if "data:image/" not in text:
        return text
    imported = read_file(text.encode())
    my_pictures().add(imported.pictures)
    return imported.text
