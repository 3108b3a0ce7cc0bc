"""A room's released answers, as JSON for programs and as files to download."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from facilitator.access import open_to_remotes
from facilitator.exports.formats import FORMATS, Export, review_json
from facilitator.review.overview import section_times
from stillroom.jobs.kinds import CARDS_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.speaking import switch_to
from stillroom.server.web.downloads import download
from stillroom.server.web.services import use
from stillroom.store.teacher.answers import Answers, characters_in
from stillroom.store.teacher.notes import Notes
from stillroom.store.teacher.rooms import Rooms

blueprint = Blueprint("exports_api", __name__, url_prefix="/api")


@blueprint.get("/rooms/<room_id>/review")
@open_to_remotes
def review(room_id: str) -> ResponseReturnValue:
    return {"questions": [review_json(question) for question in use(Answers).questions(use(Rooms).get(room_id))]}


@blueprint.get("/rooms/<room_id>/export.<extension>")
def export(room_id: str, extension: str) -> ResponseReturnValue:
    room = use(Rooms).get(room_id)
    write, mimetype = FORMATS.get(extension) or abort(404)
    if extension != "md":  # Programs read the others, by their English names.
        switch_to("en")
    notes = use(Notes).of(room_id)
    questions = use(Answers).questions(room)
    times = tuple(section_times(room)) if room.setup.is_class else ()
    export = Export(room.setup.title, questions, notes["private"]["text"], notes["sponsor"]["text"], times)
    content = in_worker(CARDS_JOB, write, export, characters=characters_in(*questions))
    return download(content, f"{room.setup.title} {room.setup.code}", extension, mimetype)
