"""Read a script's text into steps. One reader serves Stillroom's own form and whatever teachers paste."""

import heapq
import html
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.kinds import Say, Silence, Step
from stillroom.script.reading.lengths import rounded
from stillroom.script.reading.lines import read_lines
from stillroom.script.reading.masking import is_ssml, mask
from stillroom.script.reading.pieces import Piece, Role
from stillroom.script.reading.sections import agenda_of, is_a_class, steps_of
from stillroom.script.reading.set_aside import set_aside
from stillroom.script.reading.text import tidy
from stillroom.script.script import Script, ScriptWarning
from stillroom.wording import megabytes

UNTITLED = _("Untitled practice")
_LETTERHEAD = re.compile(r"\s*+(?:[^#\n]{0,79}[^#.!?\s] *\n\s*+){1,4}(?=# )")


@dataclass(frozen=True)
class Reading:
    """A tidied text, and how each stretch of it was read."""

    text: str
    pieces: tuple[Piece, ...]

    def line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [line_end.start() for line_end in re.finditer("\n", self.text)]

    @property
    def steps(self) -> list[Step]:
        return steps_of(self.pieces)

    @property
    def title(self) -> str:
        """Unlike `script`, this works for a class of practices alone that has been read with no library."""
        return self._title(self.steps)

    def _title(self, steps: list[Step]) -> str:
        return self.first("title") or (steps[0].section if steps else self.first("section")) or str(UNTITLED)

    @property
    def script(self) -> Script:
        steps, faults = self.steps, self._warnings(only_faults=True)
        if not steps and not faults:
            raise Refusal("bad_script", _("This script has no words to say yet. Type or paste some."))
        credits = [self.first("credit"), *(piece.included.credit for piece in self.pieces if piece.included)]
        return Script(
            title=self._title(steps),
            steps=tuple(steps),
            credit=" · ".join(dict.fromkeys(filter(None, credits))),
            warnings=self._warnings(),
            about=self.first("about"),
            starts=self.first("starts"),
            faults=faults,
            agenda=agenda_of(self.pieces),
            is_class=is_a_class(self.pieces),
            practices=tuple(piece.text for piece in self.pieces if piece.included and piece.included.has_speech),
        )

    def first(self, role: Role) -> str:
        return next((piece.text for piece in self.pieces if piece.role == role), "")

    def _warnings(self, *, only_faults: bool = False) -> tuple[ScriptWarning, ...]:
        remarks = (remark for piece in self.pieces for remark in piece.remarks if remark.is_fault or not only_faults)
        return tuple(dict.fromkeys(ScriptWarning(self.line_at(remark.at), remark.message) for remark in remarks))


def read_script(text: str) -> Script:
    """By itself. To include the practices that it names, read it through a `Library`."""
    return read(text).script


def read(text: str) -> Reading:
    if len(text.encode()) > bounds.SCRIPT_BYTES:
        raise too_much_text()
    text = tidy(text)
    pieces: list[Piece] = []
    steps = 0
    played, aside = set_aside(text)
    notes = [piece for piece in aside if piece.role != "left_out"]
    for piece in _with_one_title(text, _in_order(_played_pieces(played), notes)):
        if pieces and (longer := _added_breaks(pieces[-1], piece)):
            pieces[-1] = longer
            continue
        if pieces and piece.kind == "silence":
            pieces[-1] = _without_suggestions(pieces[-1])
        pieces.append(piece)
        steps += len(piece.steps)
        if steps > bounds.STEPS:
            raise Refusal(
                "too_large", _("A script can have up to %(most)s steps. Split this one into parts.", most=bounds.STEPS)
            )
    return Reading(text, tuple(_in_order(pieces, (piece for piece in aside if piece.role == "left_out"))))


def too_much_text() -> Refusal:
    return Refusal(
        "too_large",
        _("A script can be up to %(size)s of text. Split this one into parts.", size=megabytes(bounds.SCRIPT_BYTES)),
    )


def _in_order(*pieces: Iterable[Piece]) -> Iterator[Piece]:
    return heapq.merge(*pieces, key=lambda piece: piece.start)


def _played_pieces(text: str) -> Iterator[Piece]:
    escaped = is_ssml(text)
    masked, about_timestamps = mask(text)
    for piece in read_lines(masked):
        if escaped and piece.kind == "say" and not text.startswith("[say]", piece.start):
            words = re.sub(r"\s+", _space_or_break, tidy(html.unescape(piece.text)).strip()) or piece.text
            piece = replace(piece, text=words, steps=(Say(words),))
        if not (piece.steps if piece.role == "step" else piece.text):
            continue
        if about_timestamps and piece.end > about_timestamps.at:
            piece, about_timestamps = replace(piece, remarks=(about_timestamps, *piece.remarks)), None
        yield piece


def _space_or_break(gap: re.Match[str]) -> str:
    return "\n" if "\n" in gap[0] else " "


def _with_one_title(text: str, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """There is one title, credit and description. A line above the only `#` heading is a letterhead, and a note."""
    letterhead = _LETTERHEAD.match(text)
    letterhead_ends = letterhead.end() if letterhead and "\n# " not in text[letterhead.end() :] else 0
    taken: set[str] = set()
    for piece in pieces:
        if piece.role == "title" and piece.start < letterhead_ends:
            piece = replace(piece, role="note")
        elif piece.role in taken:
            piece = replace(piece, role="section" if piece.role == "title" else "note")
        elif piece.role in ("title", "credit", "about", "starts"):
            taken.add(piece.role)
        yield piece


def _added_breaks(first: Piece, second: Piece) -> Piece | None:
    """Two SSML breaks as one silence. Speech engines cap a break at ten seconds, so long ones come in parts."""
    breaks = [step for piece in (first, second) for step in piece.steps if isinstance(step, Silence)]
    if len(breaks) != 2 or not (is_ssml(first.text) and is_ssml(second.text)):
        return None
    seconds = rounded(sum(step.seconds or 0 for step in breaks))
    if seconds > bounds.SILENCE_SECONDS:
        return None
    return replace(first, end=second.end, steps=(Silence(seconds=seconds or None),))


def _without_suggestions(piece: Piece) -> Piece:
    """Drop suggested silences, for words that already have one after them."""
    return replace(piece, remarks=tuple(remark for remark in piece.remarks if remark.seconds is None))
