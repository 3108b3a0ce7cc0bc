"""The review page's calls: cards, themes and their suggestions, notes, and deleting the room."""

from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from facilitator.access import current_access, open_to_remotes
from facilitator.leading import Leading
from facilitator.review.board import board_of
from facilitator.review.comparisons import comparisons, followed_room
from facilitator.review.leftovers import leftovers
from facilitator.review.recurring_words import Group
from stillroom import bounds
from stillroom.jobs.background import BackgroundJob, BackgroundJobs
from stillroom.jobs.kinds import CARDS_JOB, DOWNLOAD_JOB, THEMES_JOB
from stillroom.jobs.pretrained import THEME_MODEL
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.store.teacher.answers import Answers, characters_in
from stillroom.store.teacher.curation import Curation, UngroupedTheme
from stillroom.store.teacher.notes import Audience, Notes
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import Index, Message, Phrase, Text

blueprint = Blueprint("review_api", __name__, url_prefix="/api")


class _Marks(Message):
    step: Index
    starred: bool = False
    hidden: bool = False
    theme_id: Text | None = Field(None, alias="theme")


class _Struck(Message):
    step: Index
    text: Phrase
    struck: bool = True


class _KeptTheme(Message):
    name: Phrase | None = None


class _NewTheme(Message):
    name: Phrase
    step: Index
    cards: list[Text] = Field(default=[])


class _Suggest(Message):
    step: Index


class _BlackOut(Message):
    phrase: Phrase


class _Notes(Message):
    notes: Text = Field(max_length=bounds.NOTES_CHARACTERS)
    audience: Audience = "private"
    version: Text


@blueprint.get("/rooms/<room_id>/cards")
@open_to_remotes
def cards(room_id: str) -> ResponseReturnValue:
    room = followed_room(room_id)
    questions = use(Answers).questions(room)
    if current_access().is_remote:
        questions = [question.without_hidden_cards() for question in questions]
    scales = comparisons(room, questions, across_rooms=not current_access().is_remote)
    return {"questions": [board_of(one, room, scales.get(one.number)) for one in questions]}


@blueprint.patch("/rooms/<room_id>/cards/<card_id>")
def mark_card(room_id: str, card_id: str) -> ResponseReturnValue:
    marks = body(_Marks)
    use(Curation).mark(room_id, card_id=card_id, **marks.model_dump(exclude_unset=True))
    if marks.hidden:
        use(Leading).stop_showing(room_id, card_id)
    return {}


@blueprint.patch("/rooms/<room_id>/words")
@open_to_remotes
def strike_word(room_id: str) -> ResponseReturnValue:
    word = body(_Struck)
    if not word.struck and current_access().is_remote:
        raise Refusal("not_allowed", _("A remote can strike a word, but not bring one back."))
    if not use(Answers).released(use(Rooms).get(room_id), word.step).is_cloud:
        raise Refusal("bad_request", _("That question does not ask for a word."), field="step")
    use(Curation).strike(room_id, word.step, word.text, struck=word.struck)
    use(Leading).redraw_cloud(room_id, word.step)
    return {}


@blueprint.post("/rooms/<room_id>/themes")
def add_theme(room_id: str) -> ResponseReturnValue:
    theme = body(_NewTheme)
    use(Curation).add_theme(
        room_id, use(Answers).released(use(Rooms).get(room_id), theme.step).number, theme.name, theme.cards
    )
    return {}, 201


@blueprint.put("/rooms/<room_id>/themes/<theme_id>")
def keep_theme(room_id: str, theme_id: str) -> ResponseReturnValue:
    use(Curation).keep_theme(room_id, theme_id, body(_KeptTheme).name)
    return {}


@blueprint.delete("/rooms/<room_id>/themes/<theme_id>")
def remove_theme(room_id: str, theme_id: str) -> ResponseReturnValue:
    return {"undo": use(Curation).remove_theme(room_id, theme_id).model_dump()}


@blueprint.post("/rooms/<room_id>/themes/undo")
def put_theme_back(room_id: str) -> ResponseReturnValue:
    theme = body(UngroupedTheme)
    use(Answers).released(use(Rooms).get(room_id), theme.step)
    use(Curation).put_back(room_id, theme)
    return {}


@blueprint.post("/rooms/<room_id>/suggestions")
def suggest_themes(room_id: str) -> ResponseReturnValue:
    """Replace earlier suggestions. Themes that the teacher made, kept or added to stay, as do cards that she moved."""
    question = use(Answers).released(use(Rooms).get(room_id), body(_Suggest).step)
    added_to = {card.theme for card in question.all_cards if card.by_hand}
    earlier = [theme.id for theme in question.themes if theme.suggested and theme.id not in added_to]
    free = {card.id: card.text for card in question.cards if card.theme in (None, *earlier) and not card.by_hand}
    THEME_MODEL.require_libraries()
    groups = in_worker(THEMES_JOB, _find_themes, list(free.values()), question.step.text)
    card_ids = list(free)
    named = [(group.name, [card_ids[position] for position in group.members]) for group in groups]
    use(Curation).replace_suggestions(room_id, question.number, named, basis=free)
    return {"suggested": len(groups)}


@blueprint.post("/model")
def download_model() -> ResponseReturnValue:
    """Start the download that suggestions need. A second press, or a second tab, follows the one that is running."""

    def download(job: BackgroundJob) -> None:
        in_worker(DOWNLOAD_JOB, THEME_MODEL.download, on_progress=partial(job.progress, "downloading"))

    THEME_MODEL.require_libraries()
    if not use(BackgroundJobs).is_running(THEME_MODEL):
        use(BackgroundJobs).start(THEME_MODEL, download, queue="downloads")
    return use(BackgroundJobs).status(THEME_MODEL)


@blueprint.get("/model")
def model_status() -> ResponseReturnValue:
    return use(BackgroundJobs).status(THEME_MODEL)


@blueprint.post("/rooms/<room_id>/black-out")
def black_out(room_id: str) -> ResponseReturnValue:
    phrase = body(_BlackOut).phrase
    use(Leading).stop_showing(room_id)
    changed = use(Curation).black_out(room_id, phrase)
    questions = use(Answers).questions(use(Rooms).get(room_id))
    notes = use(Notes).of(room_id)
    left = in_worker(CARDS_JOB, leftovers, phrase, questions, notes, characters=characters_in(*questions))
    return {"cards": changed, **({"leftovers": left} if left else {})}


@blueprint.put("/rooms/<room_id>/notes")
def save_notes(room_id: str) -> ResponseReturnValue:
    sent = body(_Notes)
    return {"version": use(Notes).save(room_id, sent.audience, sent.notes, sent.version)["version"]}


@blueprint.delete("/rooms/<room_id>")
def delete_room(room_id: str) -> ResponseReturnValue:
    use(Leading).delete(room_id, by_hand=True)
    return {}


def _find_themes(texts: list[str], question: str) -> list[Group]:
    """Group the texts by meaning, in the worker. NumPy is imported there, so the server never loads it."""
    from facilitator.review.themes import themes_by_meaning

    return themes_by_meaning(texts, question)
