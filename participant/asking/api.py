"""Asking a question, finding its reply, and withdrawing it. Like an answer, each goes under a random receipt."""

from typing import Literal

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from participant.admission import find_room_or_course
from participant.redaction.redact import redact
from stillroom import bounds
from stillroom.jobs.turns import OneAtATime
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.store.public.questions import Asked, Questions
from stillroom.validation import Message, Phrase, RandomHex, Text

blueprint = Blueprint("asking_api", __name__, url_prefix="/api/inbox")

_LARGEST_BODY = 100_000
_STORING = OneAtATime()


class _Receipt(Message):
    code: Text
    receipt: RandomHex

    def asked(self) -> Asked:
        return Asked(find_room_or_course(self.code), self.receipt)


class _Question(_Receipt):
    text: Text
    share: Literal["facilitator", "group"] = "facilitator"
    keep: list[Text] = Field(default=[], max_length=bounds.HIDDEN_WORDS)
    hide: list[Phrase] = Field(default=[], max_length=bounds.HIDDEN_WORDS)


@blueprint.before_request
def _limit_size() -> None:
    request.max_content_length = _LARGEST_BODY
    if (request.content_length or 0) > _LARGEST_BODY:
        raise _too_long()


@blueprint.post("")
def ask() -> ResponseReturnValue:
    sent = body(_Question)
    asked = sent.asked()  # First, since finding names is work that a stranger could order.
    if len(sent.text) > bounds.QUESTION_CHARACTERS:
        raise _too_long()
    if not sent.text.strip():
        raise Refusal("bad_request", _("Type a question."), field="text")
    with _STORING:
        redacted = redact(sent.text.strip(), sent.keep, sent.hide)
        use(Questions).ask(asked, redacted.text, may_share=sent.share == "group")
    return {"text": redacted.text, **({"names": redacted.names} if redacted.names else {})}


@blueprint.post("/check")
def check() -> ResponseReturnValue:
    found = use(Questions).find(body(_Receipt).asked())
    return {"stored": bool(found), **(found or {})}


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    use(Questions).withdraw(body(_Receipt).asked())
    return {}


def _too_long() -> Refusal:
    return Refusal(
        "too_large",
        _("A question can be up to %(limit)s characters. Please shorten it.", limit=bounds.QUESTION_CHARACTERS),
    )
