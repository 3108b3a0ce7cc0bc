"""Reading what a room said."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from facilitator.desk import desk

blueprint = Blueprint("review", __name__)


@blueprint.get("/console/rooms/<room_id>/review")
def page(room_id: str) -> ResponseReturnValue:
    room = desk.room(room_id)
    return render_template("facilitator/review.html", room=room, questions=desk.answers.questions(room))


@blueprint.get("/api/rooms/<room_id>/review")
def review(room_id: str) -> ResponseReturnValue:
    return {
        "questions": [
            {
                "step": question.number,
                "kind": question.step.kind,
                "text": question.step.text,
                "state": question.state,
                "count": question.count,
                "answers": [{"text": card.text, "share": card.share} for card in question.cards],
                "totals": question.totals,
            }
            for question in desk.answers.questions(desk.room(room_id))
        ]
    }
