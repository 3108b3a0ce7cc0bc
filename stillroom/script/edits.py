"""The editor's one-click changes. Each rewrites only the stretch of text that it is about."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate, dropwhile, pairwise, takewhile

from stillroom import bounds
from stillroom.language.speaking import current_language
from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.refusal import Refusal
from stillroom.script.built_in import original_and_language, practices, samples_for
from stillroom.script.kinds import KINDS, Activity, Bell, Pairs, Picture, Recess, Scale, Silence
from stillroom.script.library import title_key
from stillroom.script.pace import Pace, PaceName
from stillroom.script.reading.lengths import length_in
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.reader import Reading
from stillroom.script.reading.sections import PACE_OF_CUE, Section, sections_of
from stillroom.script.reading.text import ends_a_sentence, tidy
from stillroom.script.writer import write_pace, write_step
from stillroom.wording import duration

_LONGEST_TITLE = 80
_MARKS = {"note": ">", "section": "##", "practice": "[practice]", "about": "[about]"}
PIECE_KINDS = (*KINDS, *_MARKS, "pace")
_PLACEHOLDERS: dict[str, Translatable | str] = {
    "note": _("Your note"),
    "section": _("A heading"),
    "say": _("Your words."),
    "activity": _("What we do together"),
    "recess": _("Stretch, and have something to drink."),
    "word": _("One word for how you are"),
    "scale": _("How settled do you feel?"),
    "reflect": _("What did you notice?"),
    "about": _("One line for the library"),
    "pace": "timed",
}


@dataclass(frozen=True)
class Splice:
    start: int
    end: int
    block: str
    inline: bool = False


def spliced(reading: Reading, splices: list[Splice]) -> str:
    """Each new block gets a paragraph of its own, unless it is one change within a line."""
    if len(splices) == 1 and (only := splices[0]).inline:
        return reading.text[: only.start] + only.block + reading.text[only.end :]
    blocks, position = [], 0
    for splice in sorted(splices, key=lambda splice: splice.start):
        blocks += [reading.text[position : splice.start], splice.block]
        position = splice.end
    blocks.append(reading.text[position:])
    return "\n\n".join(filter(None, (block.strip() for block in blocks))) + "\n"


def read_as(piece: Piece, kind: str) -> list[Splice]:
    strikes = next((remark.bell[1] for remark in piece.remarks if remark.bell), 1)
    block = write_step(Bell(strikes=strikes)) if kind == "bell" else _block(kind, piece.text)
    if kind in ("silence", "bell") and piece.kind not in ("silence", "bell"):
        block = f"{_block('note', piece.text)}\n\n{block}"  # The words are no longer spoken, but not lost.
    block += "".join(f"\n- {choice}" for step in piece.steps for choice in step.listed)
    return [Splice(piece.start, piece.end, block)]


def bring_back(reading: Reading, piece: Piece) -> list[Splice]:
    """Make speech of what was left out. Struck-out words return to their place in the sentence."""
    if reading.text.startswith("~~", piece.start):
        return [Splice(piece.start, piece.end, piece.text, inline=True)]
    return read_as(piece, "say")


def add_after(piece: Piece, kind: str) -> list[Splice]:
    words = _a_practice() if kind == "practice" else _PLACEHOLDERS.get(kind, _PLACEHOLDERS["reflect"])
    block = _block(kind, str(words))
    return [Splice(piece.end, piece.end, tidy(block))]  # As it will be read, so that the editor finds it to select.


def _a_practice() -> str:
    """The title of a short built-in practice, in her language if it comes in that."""
    samples = {original_and_language(its_id)[0]: its_id for its_id in samples_for(current_language())}
    return practices()[samples["the-breath"]].script.title


def outline_of_a_class() -> str:
    """A class to start from, in the language in force."""
    lines = [
        ("# ", _("My class")),
        ("\n## ", pgettext("part of a class", "Arriving")),
        ("\n[word] ", _("One word for how you arrive")),
        ("\n## ", pgettext("part of a class", "Practice")),
        ("\n[practice] ", _a_practice()),
        ("\n## ", pgettext("part of a class", "Talk")),
        ("\n> ", _("Your notes go here. Only you will see them.")),
        ("[activity 15 min] ", _("This evening’s theme")),
        ("\n## ", pgettext("kind of step", "Break")),
        ("\n[recess 10 min] ", _PLACEHOLDERS["recess"]),
        ("\n## ", pgettext("part of a class", "Sharing")),
        ("\n[pairs 3 min] ", _PLACEHOLDERS["reflect"]),
        ("\n[bell]", ""),
    ]
    return "".join(f"{mark}{words}\n" for mark, words in lines)


def remove(piece: Piece) -> list[Splice]:
    return [Splice(piece.start, piece.end, "")]


def choose(piece: Piece, choice: str) -> list[Splice]:
    """From a piece's field: which practice, which pace, how many in a group, a caption, or a lock."""
    match piece.steps:
        case () if piece.role in ("practice", "pace"):
            return [Splice(piece.start, piece.end, _block(piece.role, choice))]
        case (Picture() as picture,):
            return [Splice(piece.start, piece.end, write_step(replace(picture, text=choice)))]
        case steps if any(isinstance(step, Silence) for step in steps):
            return _with_silences(piece, lambda silence: replace(silence, locked=choice == "locked"))
        case (Pairs() as step,) if choice in map(str, range(2, bounds.SPEAKERS + 1)):
            return [Splice(piece.start, piece.end, write_step(replace(step, speakers=int(choice))))]
    return []


def add_pictures(reading: Reading, piece: Piece | None, pictures: list[Picture]) -> list[Splice]:
    """A spoken step's words become the first caption, and a missing picture's place is filled. Else they follow."""
    start = end = piece.end if piece else len(reading.text)
    if piece and (piece.needs or (piece.kind == "say" and len(pictures) == 1 and not pictures[0].text)):
        start, pictures = piece.start, [replace(pictures[0], text=piece.text), *pictures[1:]]
    return [Splice(start, end, "\n\n".join(map(write_step, pictures)))]


def supply_pictures(reading: Reading, by_name: dict[str, str]) -> list[Splice]:
    """Fill the place of each missing picture whose file has come."""
    return [
        Splice(piece.start, piece.end, write_step(Picture(piece.text, picture=picture)))
        for piece in reading.pieces
        if (picture := by_name.get(piece.needs.casefold())) and piece.needs
    ]


def set_start(reading: Reading, time: str) -> list[Splice]:
    if old := next((piece for piece in reading.pieces if piece.role == "starts"), None):
        return [Splice(old.start, old.end, f"[starts {time}]", inline=True)]
    top = list(takewhile(lambda piece: piece.role in ("title", "credit", "about"), reading.pieces))
    place = top[-1].end if top else len(reading.text)  # Above a first line, it could change how that is read.
    return [Splice(place, place, f"[starts {time}]")]


def set_scale(piece: Piece, scale: Scale) -> list[Splice]:
    return [Splice(piece.start, piece.end, write_step(scale))] if piece.kind == "scale" else []


def ask_again(reading: Reading, piece: Piece) -> list[Splice]:
    """The same scale once more, after everything else."""
    end = len(reading.text)
    return [Splice(end, end, write_step(piece.steps[0]))] if piece.kind == "scale" else []


def use_practice(piece: Piece, title: str) -> list[Splice]:
    """In place of an activity that is named after it."""
    return [Splice(piece.start, piece.end, _block("practice", title))] if piece.kind == "activity" and title else []


def move_part(reading: Reading, part: int, to: int) -> list[Splice]:
    """Both count the sections that have a heading. Each part keeps the pace that it had."""
    opening, *sections = sections_of(reading.pieces)
    if max(part, to) >= len(sections):
        raise Refusal("bad_script", _("That part is no longer there."))
    starts = [section.headings[0].start for section in sections]
    spans = list(zip(sections, [*starts[1:], len(reading.text)], strict=True))
    spans.insert(to, spans.pop(part))
    blocks, pace = [], opening.final_pace
    for section, end in spans:
        # Marked as headings, since one that was only guessed might be read otherwise in its new place.
        blocks.append(_block("section", section.headings[0].text))
        blocks.append(reading.text[section.headings[0].end : section.headings[-1].end].strip())
        blocks += [write_pace(section.pace)] if _needs_pace_cue(section, pace) else []
        blocks.append(reading.text[section.headings[-1].end : end].strip())
        pace = section.final_pace
    return [Splice(starts[0], len(reading.text), "\n\n".join(filter(None, blocks)))]


def _needs_pace_cue(section: Section, arriving: PaceName | None) -> bool:
    first = next((piece for piece in section.pieces if piece.role != "note"), None)
    return arriving != section.pace and not (first and first.role == "pace")


def set_length(piece: Piece, seconds: float) -> list[Splice]:
    match piece.steps:
        case (Activity() | Recess() as step,):
            return [Splice(piece.start, piece.end, write_step(replace(step, seconds=seconds)))]
        case (Pairs() as pairs,):
            return [Splice(piece.start, piece.end, write_step(replace(pairs, seconds=seconds, max_seconds=None)))]
    return _with_silence(piece, seconds) if any(step.kind == "silence" for step in piece.steps) else []


def accept_suggestions(reading: Reading, only_at: int | None = None) -> list[Splice]:
    """A bell takes the place of words, so it is accepted only when it is named."""
    remarks = [remark for piece in reading.pieces for remark in piece.remarks if only_at in (None, remark.at)]
    bells = [(remark.at, *remark.bell) for remark in remarks if remark.bell and only_at is not None]
    silences = [Splice(remark.at, remark.at, _silence(remark.seconds)) for remark in remarks if remark.seconds]
    return [Splice(start, end, write_step(Bell(strikes=strikes))) for start, end, strikes in bells] or silences


def silence_after_paragraphs(reading: Reading, seconds: float) -> list[Splice]:
    steps = _after_the_title(reading)
    following_kinds = [piece.kind for piece in steps[1:]] + [""]
    return [
        Splice(piece.end, piece.end, _silence(seconds))
        for piece, following in zip(steps, following_kinds, strict=False)
        if piece.ends_paragraph and following != "silence"
    ]


def _after_the_title(reading: Reading) -> list[Piece]:
    """Return the pieces with steps, without an opening line that only names the practice, or a silence right after."""
    pieces = [piece for piece in reading.pieces if piece.steps]
    first = pieces[0] if pieces else None
    is_a_name = first and first.kind == "say" and len(first.text) <= _LONGEST_TITLE and not ends_a_sentence(first.text)
    is_spoken = bool(is_a_name and not reading.first("title") and any(ends_a_sentence(each.text) for each in pieces))
    rest = list(dropwhile(lambda piece: piece.kind == "silence", pieces[is_spoken:]))
    return rest if (is_spoken or reading.first("title")) and rest else pieces


def fit(reading: Reading, minutes: float) -> list[Splice]:
    """Stretch or shrink every silence that is not locked by the same factor, in whole seconds."""
    pace = Pace()
    steps = [(piece, step) for piece in _after_the_title(reading) for step in piece.steps]
    silences = [(piece, step.planned(pace)) for piece, step in steps if isinstance(step, Silence) and not step.locked]
    if not silences:
        raise Refusal("bad_script", _("There are no silences to stretch yet. Add some first, or unlock one."))
    now_silent = sum(length for _piece, length in silences)
    fixed = (pace.total(reading.steps) - now_silent) / 1000
    available = round(minutes * 60 - fixed)
    # Rounding the running total, not each silence, keeps the whole on target.
    marks = [
        round(so_far * available / now_silent) for so_far in accumulate((ms for _piece, ms in silences), initial=0)
    ]
    lengths = [max(1, later - earlier) for earlier, later in pairwise(marks)]
    if available < len(silences):
        raise Refusal(
            "bad_script",
            _(
                "Without the silences that can shrink, this takes %(length)s. Choose a longer time.",
                length=duration(round(fixed)),
            ),
        )
    if max(lengths) > bounds.SILENCE_SECONDS:
        raise Refusal(
            "bad_script",
            _(
                "That would make a silence longer than %(hours)s hours. Choose a shorter time.",
                hours=bounds.SILENCE_HOURS,
            ),
        )
    return [
        splice
        for (piece, _was), seconds in zip(silences, lengths, strict=True)
        for splice in _with_silence(piece, seconds)
    ]


def swamping_silence(before: Reading, after: Reading) -> Translatable | None:
    """A warning, if a change has stretched one silence to more than all the rest."""
    was, longest = (
        max(step.planned(Pace()) for step in each.steps if step.kind == "silence") for each in (before, after)
    )
    if longest <= was or longest * 2 <= Pace().total(after.steps):
        return None
    return _(
        "One silence would last %(length)s, which is most of the practice. "
        "To spread the time out, add more silences first.",
        length=duration(round(longest / 1000)),
    )


def rename(reading: Reading, title: str) -> list[Splice]:
    old = next((piece for piece in reading.pieces if piece.role == "title"), Piece("title", 0, 0))
    return [Splice(old.start, old.end, f"# {' '.join(title.split())}")]


def with_practice_renamed(reading: Reading, old: str, new: str) -> str:
    text = reading.text
    for piece in reversed(reading.pieces):
        if piece.role == "practice" and title_key(piece.text) == title_key(old):
            text = text[: piece.start] + _block("practice", new) + text[piece.end :]
    return text


def _with_silence(piece: Piece, seconds: float) -> list[Splice]:
    return _with_silences(piece, lambda silence: Silence(seconds=seconds, locked=silence.locked))


def _with_silences(piece: Piece, change: Callable[[Silence], Silence]) -> list[Splice]:
    blocks = [_block("note", step.note) for step in piece.steps if step.note]
    blocks += [write_step(change(step) if isinstance(step, Silence) else step) for step in piece.steps]
    return [Splice(piece.start, piece.end, "\n\n".join(blocks))]


def _silence(seconds: float) -> str:
    return write_step(Silence(seconds=seconds))


def _block(kind: str, words: str) -> str:
    if kind == "pace":
        return write_pace(PACE_OF_CUE.get(words))
    if kind in _MARKS:
        return f"{_MARKS[kind]} {' '.join(words.split())}"
    return write_step(KINDS[kind].from_editor(words, length_in(words)))
