"""The calls that a phone makes. They are plain POSTs, apart from its socket, so nothing links them to the phone."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from participant.redaction.redact import ordinary_words, redact
from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.answer import Answer, Receipt
from stillroom.server.sockets.screens import Screens
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.store.public.submissions import Submissions
from stillroom.validation import Message, Phrase, RandomHex, Text

blueprint = Blueprint("answering", __name__, url_prefix="/api")

_LARGEST_BODY = 200_000


class _Sent(Answer):
    keep: list[Text] = Field(default=[], max_length=bounds.REFLECTION_CHARACTERS)


class _CheckIn(Message):
    room_pass: Text = Field(alias="pass")
    id: RandomHex
    name: Phrase


@blueprint.before_request
def _limit_size() -> None:
    """Refuse a large body. Anyone may make these calls, so their limit is far below an upload's."""
    request.max_content_length = _LARGEST_BODY
    if (request.content_length or 0) > _LARGEST_BODY:
        raise _too_long()


@blueprint.post("/answers")
def send() -> ResponseReturnValue:
    sent = body(_Sent)
    if len(sent.text or "") > bounds.REFLECTION_CHARACTERS:
        raise _too_long()
    use(Submissions).require_pass(sent.room_pass)  # First, since finding names is work that a stranger could order.
    redacted = redact(sent.text or "", sent.keep, sent.hide)
    # With no sentence around it, a word like "stormy" looks like a name.
    if (ordinary := ordinary_words(sent.text or "", redacted.names)) and use(Lookup).asks_for_a_word(sent):
        redacted = redact(sent.text or "", [*sent.keep, *ordinary], sent.hide)
    text = sent.text and redacted.text
    removed = {"text": text, "hide": [*sent.hide, *redacted.names]}
    use(Submissions).submit(sent if text == sent.text else sent.model_copy(update=removed))
    return {"text": text, **({"names": redacted.names} if redacted.names else {})}


@blueprint.post("/answers/check")
def check() -> ResponseReturnValue:
    """Say whether an answer is stored, so that a phone that lost a reply need not send the words again."""
    return {"stored": use(Submissions).holds(body(Receipt))}


@blueprint.post("/answers/withdraw")
def withdraw() -> ResponseReturnValue:
    if changed_room := use(Submissions).withdraw(body(Receipt)):
        use(Screens).broadcast(changed_room)
    return {}


@blueprint.post("/check-ins")
def check_in() -> ResponseReturnValue:
    """Store a request to be checked on, which is the only thing that a phone sends with a name."""
    asked = body(_CheckIn)
    use(Submissions).check_in(asked.room_pass, asked.id, asked.name)
    return {}


def _too_long() -> Refusal:
    return Refusal(
        "too_large",
        _(
            "A reflection can be up to %(count)s characters. Please shorten this one.",
            count=bounds.REFLECTION_CHARACTERS,
        ),
    )
