"""Choosing which polls and clouds go in a report."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from facilitator.report.contents import OPTIONAL_KINDS
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.store.teacher.answers import Answers
from stillroom.store.teacher.notes import ReportChoices
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import Index, Message

blueprint = Blueprint("report_api", __name__, url_prefix="/api")


class _Choice(Message):
    step: Index
    included: bool


@blueprint.put("/rooms/<room_id>/report")
def choose(room_id: str) -> ResponseReturnValue:
    choice = body(_Choice)
    if use(Answers).released(use(Rooms).get(room_id), choice.step).step.kind not in OPTIONAL_KINDS:
        raise Refusal("bad_request", _("Only a poll or a cloud of words can be put in a report."), field="step")
    use(ReportChoices).choose(room_id, choice.step, included=choice.included)
    return {}
