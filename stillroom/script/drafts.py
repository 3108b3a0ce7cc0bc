"""What the editor and the library ask of a script's text. Each function is a job for the worker."""

import json
import re
from collections import Counter
from itertools import count
from pathlib import PurePath
from typing import Literal, NotRequired, TypedDict

from pydantic import Field

from stillroom import bounds
from stillroom.language.catalogues import languages
from stillroom.language.speaking import current_language, speaking
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal
from stillroom.script import edits
from stillroom.script.built_in import built_in_library, other_versions, practices
from stillroom.script.kinds import Picture
from stillroom.script.kinds.base import DescribedJson
from stillroom.script.kinds.picture import PICTURE_ID
from stillroom.script.library import Library, matching_title
from stillroom.script.pace import Pace
from stillroom.script.plan.guess import Guess
from stillroom.script.plan.model import TIME_OF_DAY, Plan, as_class
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.reader import Reading, read
from stillroom.script.reading.sections import agenda_of, is_a_class
from stillroom.script.reading.text import tidy, tidy_but_tabs
from stillroom.script.scale_form import ScaleForm
from stillroom.script.script import AgendaPart
from stillroom.validation import Index, Message, Text
from stillroom.wording import shortened


class RemarkJson(TypedDict):
    at: int
    line: int
    message: Translatable
    seconds: float | None
    strikes: int | None


class PieceJson(TypedDict):
    kind: str
    text: str
    line: int
    left_out: Translatable | str
    has_no_text: bool
    needs: str
    steps: list[DescribedJson]
    remarks: list[RemarkJson]
    included: NotRequired[int]  # Milliseconds, for a practice that was found.
    matches: NotRequired[str]  # The title of a practice that could take this activity's place.


class PreviewReply(TypedDict):
    pieces: list[PieceJson]
    planned: dict[str, int]
    agenda: tuple[AgendaPart, ...]
    is_class: bool
    titles: list[str]
    starts: str
    may_be_a_plan: bool


class Draft(Message):
    text: Text


class AddedPicture(Message):
    id: str = Field(pattern=f"^{PICTURE_ID}$")
    caption: Text = ""
    name: Text = ""  # Its file's.


class Edit(Draft):
    do: Literal[
        "read_as",
        "add",
        "remove",
        "set_length",
        "accept",
        "space_out",
        "fit",
        "bring_back",
        "choose",
        "use_practice",
        "move",
        "make_class",
        "start_class",
        "set_scale",
        "ask_again",
        "add_pictures",
        "set_start",
    ]
    piece: Index | None = None  # With none, pictures go at the end.
    kind: str = Field("silence", pattern=f"^({'|'.join(edits.PIECE_KINDS)})$")
    at: Index | None = None
    seconds: float = Field(10, ge=0.1, le=bounds.SILENCE_SECONDS)
    minutes: float = Field(10, gt=0, le=bounds.FIT_MINUTES)
    choice: Text = ""
    part: Index = 0
    to: Index = 0
    scale: ScaleForm | None = None
    plan: Plan | None = None  # With none, `make_class` takes the first guess.
    pictures: list[AddedPicture] = Field([], max_length=bounds.PICTURES_IN_A_FILE)
    time: str = Field("", pattern=TIME_OF_DAY)


def as_opened(text: str, file_name: str) -> str:
    """Return a file's text for the editor. With no title of its own, it takes the file's name."""
    reading, name = read(text), title_from(file_name)
    guess = Guess(reading, text)
    has_a_title = reading.first("title") or (guess.may_be_a_plan and guess.plan.title)
    return tidy_but_tabs(text if has_a_title or not name else f"# {name}\n\n{text}")


def title_from(file_name: str) -> str:
    stem = PurePath(file_name).stem
    words = " ".join(re.sub(r"[_\[\]*~]" if " " in stem else r"[-_\[\]*~]", " ", stem).split())
    return shortened(words[:1].upper() + words[1:], bounds.TITLE_CHARACTERS)


def first_plan(text: str) -> str:
    return Guess(read(text), text).plan.model_dump_json()


def as_first_class(text: str) -> str:
    return as_class(Guess(read(text), text).plan)


def preview(text: str, library: Library | None = None) -> str:
    """Already as JSON, since even writing that out is slow for tens of thousands of pieces."""
    library = library or built_in_library()
    reading = library.read(text)
    planned: Counter[str] = Counter()
    for step in reading.steps:
        planned[step.kind if step.kind in ("say", "silence") else "other"] += Pace().total([step])
    titles = library.choices_for(reading)
    shown: PreviewReply = {
        "pieces": [_as_json(reading, piece, titles) for piece in reading.pieces],
        "planned": planned,
        "agenda": agenda_of(reading.pieces),
        "is_class": is_a_class(reading.pieces),
        "titles": _for_a_menu(titles),
        "starts": reading.first("starts"),
        "may_be_a_plan": Guess(reading, text).may_be_a_plan,
    }
    return json.dumps(shown, default=str)


def _for_a_menu(titles: list[str]) -> list[str]:
    """Of a built-in script's languages, only hers is offered."""
    unwanted = {practices()[its_id].script.title for its_id in other_versions(current_language())}
    return [title for title in titles if title not in unwanted]


def edited(edit: Edit, library: Library | None = None) -> dict[str, str]:
    if edit.do == "make_class":
        return {"text": as_class(edit.plan) if edit.plan else as_first_class(edit.text)}
    if edit.do == "start_class":
        return {"text": edit.text + edits.outline_of_a_class()}
    library = library or built_in_library()
    reading = library.read(edit.text)
    splices = _splices(reading, edit)
    text = edits.spliced(reading, splices) if splices else edit.text
    warning = edit.do == "fit" and edits.swamping_silence(reading, library.read(text))
    return {"text": text, **({"warning": str(warning)} if warning else {})}


def retitled(text: str, title: str) -> str:
    return _retitled(read(text), title)


def with_own_title(text: str, taken: set[str]) -> str:
    """Marked as a copy, and numbered, for as long as its title is taken."""
    reading = read(text)
    title = reading.title
    if title not in taken:
        return text
    original = _before_it_was_copied(title)
    titles = (_as_a_copy(original, number) for number in count(1))
    return _retitled(reading, next(free for free in titles if free not in taken))


def _as_a_copy(title: str, number: int) -> str:
    numbered = _("%(title)s (my copy %(number)s)", title=title, number=str(number))
    return tidy(str(numbered if number > 1 else _("%(title)s (my copy)", title=title)))


def _before_it_was_copied(title: str) -> str:
    """She may have made that copy in another language."""
    for language in languages():
        with speaking(language):
            examples = [_as_a_copy("TITLE", number) for number in (1, 2)]
        for example in examples:
            if found := re.fullmatch(re.escape(example).replace("TITLE", "(.+)").replace("2", r"\d+"), title):
                return found[1]
    return title


def from_a_backup(text: str, taken: set[str]) -> tuple[str, str]:
    """Return the text under a title that says where it came from, and that title."""
    reading = read(text)
    titles = (_as_restored(reading.title, number) for number in count(1))
    title = next(free for free in titles if free not in taken)
    return _retitled(reading, title), title


def _as_restored(title: str, number: int) -> str:
    numbered = _("%(title)s (from a backup %(number)s)", title=title, number=str(number))
    return tidy(str(numbered if number > 1 else _("%(title)s (from a backup)", title=title)))


def with_practice_renamed(texts: list[str], old: str, new: str) -> list[str]:
    return [edits.with_practice_renamed(read(text), old, new) for text in texts]


def starting_at(text: str, time: str) -> str:
    reading = read(text)
    return edits.spliced(reading, edits.set_start(reading, time))


def _retitled(reading: Reading, title: str) -> str:
    return edits.spliced(reading, edits.rename(reading, title))


def _splices(reading: Reading, edit: Edit) -> list[edits.Splice]:
    if edit.do == "add_pictures":
        return _pictures_added(reading, edit)
    if (edit.piece or 0) >= len(reading.pieces):
        raise Refusal("bad_script", _("There is nothing there to change yet. Type or paste some words first."))
    piece = reading.pieces[edit.piece or 0]
    match edit.do:
        case "read_as":
            return edits.read_as(piece, edit.kind)
        case "bring_back":
            return edits.bring_back(reading, piece)
        case "add":
            return edits.add_after(piece, edit.kind)
        case "remove":
            return edits.remove(piece)
        case "set_length":
            return edits.set_length(piece, edit.seconds)
        case "accept":
            return edits.accept_suggestions(reading, edit.at)
        case "space_out":
            return edits.silence_after_paragraphs(reading, edit.seconds)
        case "fit":
            return edits.fit(reading, edit.minutes)
        case "choose":
            return edits.choose(piece, edit.choice)
        case "use_practice":
            return edits.use_practice(piece, edit.choice)
        case "set_scale":
            return edits.set_scale(piece, edit.scale.step) if edit.scale else []
        case "ask_again":
            return edits.ask_again(reading, piece)
        case "move":
            return edits.move_part(reading, edit.part, edit.to)
        case "set_start" if edit.time:
            return edits.set_start(reading, edit.time)
    return []


def _pictures_added(reading: Reading, edit: Edit) -> list[edits.Splice]:
    """Those that the text names go to their places, and the others to the piece."""
    needed = {piece.needs.casefold() for piece in reading.pieces if piece.needs}
    splices = edits.supply_pictures(reading, {added.name.casefold(): added.id for added in edit.pictures})
    others = [
        Picture(added.caption, picture=added.id) for added in edit.pictures if added.name.casefold() not in needed
    ]
    piece = reading.pieces[edit.piece] if edit.piece is not None and edit.piece < len(reading.pieces) else None
    is_filled = piece and any(splice.start == piece.start for splice in splices)
    return splices + (edits.add_pictures(reading, None if is_filled else piece, others) if others else [])


def _as_json(reading: Reading, piece: Piece, titles: list[str]) -> PieceJson:
    shown: PieceJson = {
        "kind": piece.kind,
        "text": piece.text,
        "line": reading.line_at(piece.start),
        "left_out": piece.left_out,
        "has_no_text": piece.has_no_text,
        "needs": piece.needs,
        "steps": [step.described(Pace()) for step in piece.steps],
        "remarks": [
            {
                "at": remark.at,
                "line": reading.line_at(remark.at),
                "message": remark.message,
                "seconds": remark.seconds,
                "strikes": remark.bell[1] if remark.bell else None,
            }
            for remark in piece.remarks
        ],
    }
    if piece.included:
        shown["included"] = Pace().total(piece.included.steps)
    if piece.kind == "activity" and (title := matching_title(piece.text, titles)):
        shown["matches"] = title
    return shown
