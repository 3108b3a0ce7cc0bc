"""The review page's calls: cards, themes, notes and deleting."""

import json
from typing import Annotated, Any, Literal, TypedDict

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from facilitator.access import open_to_remotes
from facilitator.review.themes import model
from facilitator.review.themes.by_words import Group, recurring_words, themes_by_words
from facilitator.services import services
from stillroom import bounds
from stillroom.process.worker import run_in_worker
from stillroom.refusal import Refusal
from stillroom.room.state import QuestionState
from stillroom.store.answers.released import Question, ReviewCard, Theme
from stillroom.store.rooms import notes_version
from stillroom.validation import Index, Message, Phrase, Text
from stillroom.web.plumbing import body

blueprint = Blueprint("curating", __name__, url_prefix="/api/rooms/<room_id>")

_WORDS_SHOWN = 12
_MEANING_SECONDS = 300


class RecurringWord(TypedDict):
    word: str
    cards: list[str]


class ReviewQuestion(TypedDict):
    step: int
    state: QuestionState
    totals: list[int]
    cards: list[Annotated[dict[str, Any], ReviewCard]]
    themes: list[Annotated[dict[str, Any], Theme]]
    words: list[RecurringWord]


class _Marks(Message):
    step: Index
    starred: bool = False
    hidden: bool = False
    theme_id: Text | None = Field(None, alias="theme")


class _ThemeName(Message):
    name: Phrase


class _NewTheme(_ThemeName):
    step: Index
    cards: list[Text] = Field(default=[])


class _Suggest(Message):
    step: Index
    by: Literal["words", "meaning"] = "words"


class _BlackOut(Message):
    phrase: Phrase


class _Notes(Message):
    notes: Text = Field(max_length=bounds.NOTES_CHARACTERS)
    version: Text | None = None


@blueprint.get("/cards")
@open_to_remotes
def cards(room_id: str) -> ResponseReturnValue:
    return {"questions": [_with_cards(question) for question in services.answers.questions(services.room(room_id))]}


@blueprint.patch("/cards/<card_id>")
def mark_card(room_id: str, card_id: str) -> ResponseReturnValue:
    marks = body(_Marks)
    services.curation.mark(room_id, card_id=card_id, **marks.model_dump(exclude_unset=True))
    if marks.hidden:
        services.stop_showing(room_id, card_id)
    return {}


@blueprint.post("/themes")
def add_theme(room_id: str) -> ResponseReturnValue:
    theme = body(_NewTheme)
    services.curation.add_theme(room_id, _reflections(room_id, theme.step).number, theme.name, theme.cards)
    return {}, 201


@blueprint.put("/themes/<theme_id>")
def name_theme(room_id: str, theme_id: str) -> ResponseReturnValue:
    services.curation.name_theme(room_id, theme_id, body(_ThemeName).name)
    return {}


@blueprint.delete("/themes/<theme_id>")
def remove_theme(room_id: str, theme_id: str) -> ResponseReturnValue:
    services.curation.remove_theme(room_id, theme_id)
    return {}


@blueprint.post("/suggestions")
def suggest_themes(room_id: str) -> ResponseReturnValue:
    """Replaces earlier suggestions. Themes that the facilitator made or kept are left alone."""
    wanted = body(_Suggest)
    question = _reflections(room_id, wanted.step)
    earlier = [theme.id for theme in question.themes if theme.suggested]
    free = [card for card in question.cards if card.theme in (None, *earlier)]
    find = _by_meaning if wanted.by == "meaning" else themes_by_words
    groups = find([card.text for card in free], question.step.text)
    for theme_id in earlier:
        services.curation.remove_theme(room_id, theme_id)
    for group in groups:
        members = [free[position].id for position in group.members]
        services.curation.add_theme(room_id, question.number, group.name, members, suggested=True)
    return {"suggested": len(groups)}


@blueprint.post("/black-out")
def black_out(room_id: str) -> ResponseReturnValue:
    phrase = body(_BlackOut).phrase
    services.stop_showing(room_id)
    return {"cards": services.curation.black_out(room_id, phrase)}


@blueprint.put("/notes")
def save_notes(room_id: str) -> ResponseReturnValue:
    sent = body(_Notes)
    services.rooms.save_notes(room_id, sent.notes, sent.version)
    return {"version": notes_version(sent.notes)}


@blueprint.delete("")
def delete_room(room_id: str) -> ResponseReturnValue:
    services.delete(room_id)
    return {}


def _reflections(room_id: str, step: int) -> Question:
    for question in services.answers.questions(services.room(room_id)):
        if question.number == step and question.state == "released":
            return question
    raise Refusal("bad_request", "step: That is not a question that has been released.")


def _by_meaning(texts: list[str], question: str) -> list[Group]:
    model.require_libraries()
    request = json.dumps({"texts": texts, "question": question}).encode()
    return [
        Group(**group)
        for group in run_in_worker("facilitator.review.themes.by_meaning", stdin=request, seconds=_MEANING_SECONDS)
    ]


def _with_cards(question: Question) -> ReviewQuestion:
    shown = question.cards
    words = recurring_words([card.text for card in shown], question.step.text)[:_WORDS_SHOWN]
    return {
        "step": question.number,
        "state": question.state,
        "totals": question.totals,
        "cards": [vars(card) for card in question.all_cards],
        "themes": [vars(theme) for theme in question.themes],
        "words": [{"word": word.name, "cards": [shown[at].id for at in word.members]} for word in words],
    }
