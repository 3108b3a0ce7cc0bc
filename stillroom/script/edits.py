"""The editor's one-click changes. Each rewrites only the stretch of text that it is about."""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.script.kinds import KINDS, Activity, Pairs, Recess, Scale, Silence
from stillroom.script.library import title_key
from stillroom.script.pace import Pace, PaceName
from stillroom.script.reading.lengths import length_in
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.reader import Reading
from stillroom.script.reading.sections import PACE_OF_CUE, Section, sections_of
from stillroom.script.writer import write_pace, write_step
from stillroom.wording import duration

_MARKS = {"note": ">", "section": "##", "practice": "[practice]", "about": "[about]"}
PIECE_KINDS = (*KINDS, *_MARKS, "pace")
_PLACEHOLDERS = {
    "note": "Your note",
    "section": "A heading",
    "say": "Your words.",
    "activity": "What we do together",
    "recess": "Stretch, and have something to drink.",
    "word": "One word for how you are",
    "scale": "How settled do you feel?",
    "practice": "The breath",
    "about": "One line for the library",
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
    block = _block(kind, piece.text)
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
    return [Splice(piece.end, piece.end, _block(kind, _PLACEHOLDERS.get(kind, "What did you notice?")))]


def remove(piece: Piece) -> list[Splice]:
    return [Splice(piece.start, piece.end, "")]


def choose(piece: Piece, choice: str) -> list[Splice]:
    """From a piece's menu: which practice, which pace, or how many in a group."""
    match piece.steps:
        case () if piece.role in ("practice", "pace"):
            return [Splice(piece.start, piece.end, _block(piece.role, choice))]
        case (Pairs() as step,) if choice in map(str, range(2, bounds.SPEAKERS + 1)):
            return [Splice(piece.start, piece.end, write_step(replace(step, speakers=int(choice))))]
    return []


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
        raise Refusal("bad_script", "That part is no longer there.")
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
    return [
        Splice(remark.at, remark.at, _silence(remark.seconds))
        for piece in reading.pieces
        for remark in piece.remarks
        if remark.seconds and only_at in (None, remark.at)
    ]


def silence_after_paragraphs(reading: Reading, seconds: float) -> list[Splice]:
    steps = [piece for piece in reading.pieces if piece.steps]
    following_kinds = [piece.kind for piece in steps[1:]] + [""]
    return [
        Splice(piece.end, piece.end, _silence(seconds))
        for piece, following in zip(steps, following_kinds, strict=False)
        if piece.ends_paragraph and following != "silence"
    ]


def fit(reading: Reading, minutes: float) -> list[Splice]:
    """Stretch or shrink every silence by the same factor, in whole seconds."""
    pace = Pace()
    silences = [
        (piece, step.planned(pace)) for piece in reading.pieces for step in piece.steps if step.kind == "silence"
    ]
    if not silences:
        raise Refusal("bad_script", "There are no silences to stretch yet. Add some first.")
    now_silent = sum(length for _, length in silences)
    fixed = (pace.total(reading.steps) - now_silent) / 1000
    available = round(minutes * 60 - fixed)
    # Rounding the running total, not each silence, keeps the whole on target.
    marks = [round(so_far * available / now_silent) for so_far in accumulate((ms for _, ms in silences), initial=0)]
    lengths = [max(1, later - earlier) for earlier, later in pairwise(marks)]
    if available < len(silences):
        raise Refusal("bad_script", f"Without its silences this takes {duration(round(fixed))}. Choose a longer time.")
    if max(lengths) > bounds.SILENCE_SECONDS:
        raise Refusal(
            "bad_script", f"That would make a silence longer than {bounds.SILENCE_HOURS} hours. Choose a shorter time."
        )
    return [
        splice
        for (piece, _), seconds in zip(silences, lengths, strict=True)
        for splice in _with_silence(piece, seconds)
    ]


def swamping_silence(before: Reading, after: Reading) -> str:
    """A warning, if a change has stretched one silence to more than all the rest."""
    was, longest = (
        max(step.planned(Pace()) for step in each.steps if step.kind == "silence") for each in (before, after)
    )
    if longest <= was or longest * 2 <= Pace().total(after.steps):
        return ""
    return (
        f"One silence would last {duration(round(longest / 1000))}, which is most of the practice. "
        "To spread the time out, add more silences first."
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
    blocks = [_block("note", step.note) for step in piece.steps if step.note]
    blocks += [_silence(seconds) if step.kind == "silence" else write_step(step) for step in piece.steps]
    return [Splice(piece.start, piece.end, "\n\n".join(blocks))]


def _silence(seconds: float) -> str:
    return write_step(Silence(seconds=seconds))


def _block(kind: str, words: str) -> str:
    if kind == "pace":
        return write_pace(PACE_OF_CUE.get(words))
    if kind in _MARKS:
        return f"{_MARKS[kind]} {' '.join(words.split())}"
    return write_step(KINDS[kind].from_editor(words, length_in(words)))
