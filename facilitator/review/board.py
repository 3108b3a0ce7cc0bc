"""One question as the review page draws it: its cards, themes, recurring words and charts."""

from typing import Annotated, Any, NotRequired, TypedDict

from flask import get_template_attribute

from facilitator.review.overview import caution, standing
from facilitator.review.recurring_words import recurring_words
from facilitator.review.scales import Comparison
from stillroom.jobs.kinds import CARDS_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import Translatable
from stillroom.room.progress import QuestionState
from stillroom.room.state import Room
from stillroom.script.kinds.one_word import WordCount
from stillroom.store.teacher.answers import Question, ReviewCard, Theme, characters_in

_WORDS_SHOWN = 12


class RecurringWord(TypedDict):
    word: str
    cards: list[str]


class ReviewQuestion(TypedDict):
    step: int
    state: QuestionState
    standing: Translatable
    caution: str
    options: list[str]
    totals: list[int]
    cards: list[Annotated[dict[str, Any], ReviewCard]]
    themes: list[Annotated[dict[str, Any], Theme]]
    words: list[RecurringWord]
    cloud: NotRequired[list[WordCount]]
    struck: NotRequired[list[WordCount]]
    finding: NotRequired[str]  # A scale's result, in words.
    chart: NotRequired[str]  # The same result with its charts, as HTML.


def board_of(question: Question, room: Room, comparison: Comparison | None) -> ReviewQuestion:
    shown = question.cards
    texts = [card.text for card in shown]
    words = in_worker(CARDS_JOB, recurring_words, texts, question.step.text, characters=characters_in(question))
    reviewed: ReviewQuestion = {
        "step": question.number,
        "state": question.state,
        "standing": standing(question, room),
        "caution": caution(question),
        "options": list(question.step.choices),
        "totals": question.totals,
        "cards": [vars(card) for card in question.all_cards],
        "themes": [vars(theme) for theme in question.themes],
        "words": [{"word": word.name, "cards": [shown[at].id for at in word.members]} for word in words[:_WORDS_SHOWN]],
    }
    if question.is_cloud:
        reviewed["cloud"], reviewed["struck"] = question.words, question.struck_words
    if comparison:
        reviewed["finding"] = " ".join(comparison.sentences)
        reviewed["chart"] = str(get_template_attribute("facilitator/review/scale.html", "drawn")(comparison))
    return reviewed
