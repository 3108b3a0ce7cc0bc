"""The review page's calls for suggested themes, and for the one download that they need."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from facilitator.review.curating import released_question
from facilitator.review.themes import model, suggest
from facilitator.services import services
from stillroom.process.worker import WorkerFailed, in_worker
from stillroom.refusal import Refusal
from stillroom.validation import Index, Message
from stillroom.web.plumbing import body

blueprint = Blueprint("suggesting", __name__, url_prefix="/api")

_PATIENCE_SECONDS = 300


class _Suggest(Message):
    step: Index


@blueprint.post("/rooms/<room_id>/suggestions")
def suggest_themes(room_id: str) -> ResponseReturnValue:
    """Replaces earlier suggestions. Themes that the facilitator made or kept are left alone."""
    question = released_question(room_id, body(_Suggest).step)
    earlier = [theme.id for theme in question.themes if theme.suggested]
    free = {card.id: card.text for card in question.cards if card.theme in (None, *earlier)}
    model.require_libraries()
    try:
        groups = in_worker(suggest, list(free.values()), question.step.text, seconds=_PATIENCE_SECONDS, disposable=True)
    except WorkerFailed:
        raise Refusal("no_model", "The model that makes suggestions could not be run on this computer.") from None
    card_ids = list(free)
    named = [(group.name, [card_ids[position] for position in group.members]) for group in groups]
    services.curation.replace_suggestions(room_id, question.number, named, basis=free)
    return {"suggested": len(groups)}


@blueprint.post("/model")
def start_download() -> ResponseReturnValue:
    services.model_download.start()
    return services.model_download.status


@blueprint.get("/model")
def download_status() -> ResponseReturnValue:
    return services.model_download.status
