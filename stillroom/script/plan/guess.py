"""The first guess at a class. Timed rows, or else headings, are its parts, and all other words are private notes."""

from collections import Counter
from itertools import zip_longest

from stillroom.language.translatable import _, pgettext
from stillroom.script.plan.clock import first_start, on_the_clock, stated_start
from stillroom.script.plan.from_class import plan_of_class
from stillroom.script.plan.lines import Line, kept_lines, lines_of
from stillroom.script.plan.model import Plan, PlanLine, PlanPart
from stillroom.script.plan.rows import Row, is_a_name, split_name, with_plain_times
from stillroom.script.plan.timetable import Slot, Timetable, likeness, timetable_in
from stillroom.script.reading import vocabulary
from stillroom.script.reading.reader import Reading
from stillroom.script.reading.sections import is_a_class
from stillroom.script.reading.text import tidy_but_tabs

_SHORTEST_CLASS_MINUTES = 10
_MOST_PARTS_COMPARED = 200
_LINES_AT_THE_TOP = 8
_FEWEST_PARTS = 3


class Guess:
    def __init__(self, reading: Reading, text: str) -> None:
        """`text` is what was read, with its tabs."""
        with_tabs = tidy_but_tabs(text)
        self._reading = reading
        lines = lines_of(reading, with_tabs if len(with_tabs) == len(reading.text) else reading.text)
        self._lines = with_plain_times(lines)
        self._table = timetable_in(self._lines) if self._lines else Timetable()
        self._is_timed = sum(bool(slot.minutes) for slot in self._table.slots) > 1

    @property
    def may_be_a_plan(self) -> bool:
        """Whether to ask. A meditation may have sections too, but it has its own silences and speaks to "you"."""
        if is_a_class(self._reading.pieces):
            return False
        table = self._table
        rows = {row.line.start for row in [table.title, *(slot.row for slot in table.slots)] if row}
        others = [line for line in self._lines if line.start not in rows and not (line.is_a_note or line.cue)]
        prose = [line.words for line in others if not line.is_a_heading]
        if sum(bool(vocabulary.ABOUT_THE_GROUP.search(words)) for words in prose) >= max(3, len(prose) / 8):
            return True
        row_lines = set(map(self._reading.line_at, rows | table.used))
        silences = (piece for piece in self._reading.pieces if piece.kind == "silence")
        if any(self._reading.line_at(piece.start) not in row_lines for piece in silences):
            return False
        is_timed = self._is_timed and sum(slot.minutes or 0 for slot in table.slots) >= _SHORTEST_CLASS_MINUTES
        has_parts = sum(line.is_a_heading or len(line.cells) > 1 for line in self._lines) > _FEWEST_PARTS
        to_you = sum(not vocabulary.YOU.isdisjoint(vocabulary.tokens(words[:500])) for words in prose[:100])
        return is_timed or (has_parts and to_you * 4 < len(prose[:100]))

    @property
    def plan(self) -> Plan:
        if is_a_class(self._reading.pieces) and not self._is_timed:
            return plan_of_class(self._reading)
        table, (title, title_line) = self._table, self._title()
        lines = [line for line in self._lines if line.start not in table.used and line is not title_line]
        slots = _with_untimed_parts(table.slots, lines) or [Slot(Row(Line(-1, ""), title or str(_("The class"))))]
        opening, notes = _share_out(lines, slots)
        parts = []
        for slot, its_notes in zip(slots, notes, strict=True):
            name, kind = slot.row.name, _kind_of(slot.row.name)
            details = [PlanLine(text=detail) for detail in slot.row.details]
            words = name if kind == "recess" and " " in name else ""
            at = max(0, slot.row.line.start)
            parts.append(
                PlanPart.model_validate(
                    {
                        "name": name,
                        "kind": kind,
                        "minutes": slot.minutes,
                        "words": words,
                        "lines": [*details, *its_notes],
                        "at": at,
                    }
                )
            )
            if slot.gap_after:
                parts.append(
                    PlanPart(name=str(pgettext("kind of step", "Break")), kind="recess", minutes=slot.gap_after, at=at)
                )
        starts = slots[0].starts if table.slots and slots[0].starts else self._start_in_words()
        return Plan(
            title=title,
            starts=self._reading.first("starts") or (on_the_clock(starts) if starts else ""),
            opening=opening,
            parts=parts,
            kept=kept_lines(self._reading),
            ends=on_the_clock(table.ends) if table.ends and starts else "",
            total_minutes=table.total or (None if starts else table.ends),
        )

    def _start_in_words(self) -> float | None:
        rows = [self._table.title, *(slot.row for slot in self._table.slots[:1])]
        first = min((slot.row.line.start for slot in self._table.slots), default=0)
        above = [line.words for line in self._lines[:_LINES_AT_THE_TOP] if line.start < first]
        starts = next(filter(None, [*(row.starts for row in rows if row), *map(stated_start, above)]), None)
        return first_start(starts, above) if starts else None

    def _title(self) -> tuple[str, Line | None]:
        table, lines = self._table, [line for line in self._lines if not line.cue]
        if self._reading.first("title") and self._reading.text.lstrip().startswith("---\n"):  # Front matter.
            return self._reading.first("title"), None
        if table.title and table.title.name and table.title.line in lines[:1]:
            return " ".join([table.title.name, *table.title.details]), table.title.line
        rows = {slot.row.line.start for slot in table.slots} | table.used
        marked = [line for line in lines if line.depth == -9 and line.start not in rows]
        if marked and marked[0] in lines[:3] and (len(marked) == 1 or self._is_timed):
            return marked[0].words, marked[0]
        first = lines[0] if lines else None
        if (
            not first
            or first.start in rows
            or first.is_a_note
            or first.depth > 0
            or not is_a_name(first.words)
            or first.words[-1] == ","
        ):
            return "", None
        has_peers = first.depth < -3 and any(line.depth == first.depth for line in lines[1:])
        return (
            ("", None) if has_peers or vocabulary.OVERVIEW.fullmatch(first.words) else (first.words.rstrip(":"), first)
        )


def _kind_of(name: str) -> str:
    words = vocabulary.tokens(name.replace("-", " "))
    # "Tea break" is a break, but "Self-compassion break" is a practice.
    if vocabulary.WORDS_IN_BREAKS.issuperset(words) and vocabulary.BREAK_WORDS.intersection(words):
        return "recess"
    return "silence" if vocabulary.fold(name) in vocabulary.SILENCE_WORDS else "activity"


def _with_untimed_parts(slots: list[Slot], lines: list[Line]) -> list[Slot]:
    """Add the headings, or items of a list, that are set like the timed ones. With none of those, any headings."""
    by_start = {slot.row.line.start: slot for slot in slots}
    depths = Counter(slot.row.line.depth for slot in slots)
    headings = Counter(line.depth for line in lines if line.is_a_heading)
    if len(slots) < 2 and headings:
        depth = min((depth for depth, count in headings.items() if count > 1), default=min(headings))
        by_start = {start: slot for start, slot in by_start.items() if slot.row.line.depth == depth}
    elif slots and not any(slot.row.starts for slot in slots):
        depth = depths.most_common(1)[0][0]
    else:
        return slots
    found, is_in_their_list = [], False
    for at, line in enumerate(lines):
        if line.start in by_start:
            found.append(by_start[line.start])
            is_in_their_list = True
        elif line.depth < depth:
            is_in_their_list = False
        elif line.depth == depth and _could_be_a_part(line):
            opens_their_list = any(each.start in by_start for each in lines[at + 1 : at + 2])
            is_a_peer = (
                depth < -2 or (depth == -2 and len(slots) < 2) or (depth > 0 and (is_in_their_list or opens_their_list))
            )
            if is_a_peer:
                name, detail = split_name(line.words.rstrip(":"))
                found.append(Slot(Row(line, name, [detail] if detail else [])))
    return found


def _could_be_a_part(line: Line) -> bool:
    is_for_her = vocabulary.NOTE_LABEL.match(f"{line.words}:") or vocabulary.NOT_A_PART.match(line.words)
    return not (line.cue or line.is_a_note or is_for_her) and (line.is_a_heading or is_a_name(line.words))


def _share_out(lines: list[Line], slots: list[Slot]) -> tuple[list[PlanLine], list[list[PlanLine]]]:
    """Return the lines before any part, and each part's. A heading that is named after a part leads back to it."""
    opening, notes = list[PlanLine](), [list[PlanLine]() for _slot in slots]
    place_of = {slot.row.line.start: place for place, slot in enumerate(slots)}
    are_headings = slots[0].row.line.depth < -2
    current, latest = notes[0] if slots[0].row.line.start < 0 else opening, -1
    for line, below in zip_longest(lines, lines[1:]):
        if line.start in place_of:
            current = notes[place_of[line.start]]
            continue
        if line.is_a_heading and below and below.start in place_of:  # "Afternoon"
            current = notes[place_of[below.start]]
        elif line.is_a_heading and not are_headings:
            if (named := _part_named(line.words, slots, after=latest)) is not None:
                current, latest = notes[named], named
                if vocabulary.fold(line.words) == vocabulary.fold(slots[named].row.name):
                    continue
            elif current is notes[-1] and latest < 0 and len(slots) > 1 and not vocabulary.HOMEWORK.match(line.words):
                current = notes[0]  # Remarks on the whole class are wanted from its start.
        current.append(line.in_the_table)
    return opening, notes


def _part_named(heading: str, slots: list[Slot], after: int) -> int | None:
    """Of parts with one name, such as two inquiries, it is the next."""
    scores = [
        (likeness(heading, slot.row.name), place > after, -place)
        for place, slot in enumerate(slots[:_MOST_PARTS_COMPARED])
    ]
    best, is_ahead, place = max(scores)
    is_new_homework = vocabulary.HOMEWORK.fullmatch(heading) and best < 1 and not is_ahead  # Not its review.
    return -place if best > 0.5 and not is_new_homework else None
