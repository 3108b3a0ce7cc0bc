"""Turning a pasted timetable into a class. The editor only offers this, so no saved script changes unasked."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from stillroom.script.kinds import Activity, Recess, Silence, Step
from stillroom.script.reading import vocabulary
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.reader import Reading
from stillroom.script.reading.sections import is_a_class
from stillroom.script.reading.text import has_words
from stillroom.script.reading.timetable_rows import Row, is_a_name, is_marked, names_columns, timetable_rows, words_of
from stillroom.script.writer import write_step

_SHORTEST_SECONDS = 600
_PASSAGES_OF_A_MEDITATION = 5


class TimetableOffer(TypedDict):
    parts: int
    seconds: float
    starts: str | None  # Such as "19:00".


@dataclass(frozen=True)
class Timetable:
    reading: Reading

    @property
    def offer(self) -> TimetableOffer | None:
        rows = [row for row, end in self._spans if not self._is_scripted(row, end)]
        seconds = sum(row.seconds or 0 for row in rows)
        if sum(bool(row.seconds) for row in rows) < 2 or seconds < _SHORTEST_SECONDS or self._is_an_overview:
            return None
        starts = rows[0].starts
        clock = f"{starts // 60 % 24:02}:{starts % 60:02}" if starts else None
        return {"parts": len(rows) - _only_ends_it(rows[-1]), "seconds": seconds, "starts": clock}

    def as_class(self) -> str:
        """Return the text as a class. Each part gets a heading, and other words about it become its notes."""
        blocks = list(self._opening())
        for row, end in self._spans:
            blocks += self._part(row, end)
        return "\n\n".join(filter(None, map(str.strip, blocks))) + "\n"

    @cached_property
    def _spans(self) -> list[tuple[Row, int]]:
        """Each row, with the offset at which the text under it ends."""
        rows = timetable_rows(self.reading.text)
        return list(zip(rows, [*(row.start for row in rows[1:]), len(self.reading.text)], strict=False))

    @cached_property
    def _starts(self) -> list[int]:
        return [piece.start for piece in self.reading.pieces]

    def _between(self, start: int, end: int) -> tuple[Piece, ...]:
        return self.reading.pieces[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _is_scripted(self, row: Row, end: int) -> bool:
        """Return whether the part already has steps of its own that fill its time."""
        under = self._between(row.end, end)
        return is_a_class(under) or any(piece.kind == "silence" for piece in under)

    @property
    def _is_an_overview(self) -> bool:
        (first, _), (last, end) = self._spans[0], self._spans[-1]
        kinds = [piece.kind for piece in self._between(last.end, end)]
        goes_on = kinds.count("say") >= _PASSAGES_OF_A_MEDITATION and end - last.end > 2 * (last.end - first.start)
        return goes_on or "silence" in kinds

    def _opening(self) -> Iterator[str]:
        text, end = self.reading.text, self._spans[0][0].start
        lines = list(re.finditer(r"\S.*", text[:end]))
        below_the_top = self._between(lines[0].end() if lines and not is_marked(lines[0][0]) else 0, end)
        if any(piece.kind != "say" for piece in below_the_top if piece.steps or piece.role == "practice"):
            yield text[:end]
            return
        roles = {piece.start: piece.role for piece in self._between(0, end)}
        if lines and "title" not in roles.values() and is_a_name(lines[0][0]) and not is_marked(lines[0][0]):
            roles[lines[0].start()] = "credit" if roles.get(lines[0].start()) == "credit" else "title"
        for line in lines:
            if names_columns(line[0]) and not line[0].startswith("# "):
                yield f"[left out: a table's heading] {words_of(line[0])}"
            elif roles.get(line.start()) == "title":
                yield f"# {words_of(line[0])}"
            else:
                yield line[0] if roles.get(line.start()) == "credit" else _as_note(line[0])

    def _part(self, row: Row, end: int) -> Iterator[str]:
        under = self.reading.text[row.end : end]
        if self._is_scripted(row, end):
            yield from (f"## {row.name}", _as_note(self.reading.text[row.start : row.end].replace("\n", " ")), under)
            return
        lines = under.split("\n")
        own_form = next((at for at, line in enumerate(lines) if line[:1] == "#" or _is_a_cue(line)), len(lines))
        notes = [_as_note(line) for line in (row.detail, *lines[:own_form])]
        if _only_ends_it(row):
            yield from (f"[left out: the time of ending] {words_of(self.reading.text[row.start : row.end])}", *notes)
        else:
            yield from (f"## {row.name}", *notes, write_step(_step_for(row)))
        yield "\n".join(lines[own_form:])


def _step_for(row: Row) -> Step:
    words = vocabulary.tokens(row.name.partition("(")[0].partition(":")[0].replace("-", " "))
    # "Tea break" is a break, but "Self-compassion break" is a practice.
    if row.seconds and vocabulary.WORDS_IN_BREAKS.issuperset(words) and vocabulary.BREAK_WORDS.intersection(words):
        return Recess(row.name if " " in row.name else "", seconds=row.seconds)
    if row.seconds and vocabulary.fold(row.name) in vocabulary.SILENCE_WORDS:
        return Silence(seconds=row.seconds)
    return Activity(row.name, seconds=row.seconds)


def _only_ends_it(row: Row) -> bool:
    return not row.seconds and vocabulary.fold(row.name) in vocabulary.ENDING_WORDS


def _is_a_cue(line: str) -> bool:
    return is_marked(line) and not line.startswith(">")


def _as_note(line: str) -> str:
    if is_marked(line.strip()):
        return line
    words = words_of(line.strip())
    return f"> {words}" if has_words(words) else ""
