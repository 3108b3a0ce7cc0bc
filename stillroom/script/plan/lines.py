"""A document's paragraphs, with how deep each lies in its outline, and the cues that it already has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.plan.model import PlanLine
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.reader import Reading
from stillroom.script.reading.set_aside import left_out_mark
from stillroom.script.reading.text import BULLET, LIST_ITEM, ends_a_sentence, has_words, plain
from stillroom.script.writer import write_step

_HEADING = re.compile(r"(#{1,6}) +")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?(?: ?[(\[-–—].{0,30})?")
_BETWEEN_CELLS = re.compile(r"[\t|]| {3,}")
_IN_AN_OUTLINE = re.compile(r"(?:(?P<roman>[IVX]{1,4})|[A-H])[.)]\s+")
_OWN_FORM = re.compile(r"\[(?!say\])[a-z]|\[?!\[|<img")
_SHORTEST_WRAPPED = 55
_FEWEST_WORDS_IN_PROSE = 7
_GUESSED_HEADING = -2
_PACES = {"timed": _("Pace: timed"), "led": _("Pace: led"), "room": pgettext("as the room has it", "Pace: room")}


@dataclass(frozen=True)
class Line:
    start: int
    written: str  # Without the marks of a heading or a list.
    depth: int = 0  # Below 0 for a heading, 0 for plain text, and more for each level of a list.
    opens_block: bool = True
    is_a_note: bool = False
    cue: PlanLine | None = None

    @cached_property
    def cells(self) -> list[str]:
        return [plain(cell) for cell in _BETWEEN_CELLS.split(self.written)]

    @cached_property
    def words(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def is_a_heading(self) -> bool:
        return self.depth < 0

    @property
    def in_the_table(self) -> PlanLine:
        return self.cue or PlanLine(text=" · ".join(filter(None, self.cells)) if "\t" in self.written else self.words)


def kept_lines(reading: Reading) -> list[str]:
    marks = {"credit": "Credit:", "about": "[about]"}
    kept = [f"{marks[piece.role]} {piece.text}" for piece in reading.pieces if piece.role in marks]
    left_out = (piece for piece in reading.pieces if piece.role == "left_out" and not piece.needs)
    return [*kept, *(left_out_mark(piece.left_out, piece.text, has_no_text=piece.has_no_text) for piece in left_out)]


def cue_of(reading: Reading, piece: Piece) -> PlanLine:
    written = "\n\n".join(map(write_step, piece.steps)) or reading.text[piece.start : piece.end]
    return PlanLine(text=str(_described(piece)), shown=True, cue=written, needs=piece.needs)


def _described(piece: Piece) -> Translatable | str:
    if piece.needs:
        return _("Missing picture: %(name)s", name=piece.needs)
    if piece.role == "practice":
        return _("Practice: %(title)s", title=piece.text)
    if piece.role == "pace":
        return _PACES[piece.text]
    label, words = piece.steps[0].label, piece.steps[0].text
    return _("%(label)s: %(words)s", label=label, words=words) if label and words else label or words


def lines_of(reading: Reading, with_tabs: str) -> list[Line]:
    """`with_tabs` is the reading's text, in which tabs have not become spaces."""
    cues, kept, position = [], [], 0
    for piece in reading.pieces:
        is_a_cue = piece.needs or (piece.role in ("step", "practice", "pace") and _is_in_own_form(reading, piece))
        if (is_a_cue or piece.role in ("left_out", "credit", "about", "starts")) and piece.start >= position:
            kept += [with_tabs[position : piece.start], " " * (piece.end - piece.start)]
            position = piece.end
            cues += [Line(piece.start, "", cue=cue_of(reading, piece))] if is_a_cue else []
    text = "".join([*kept, with_tabs[position:]])
    headings = {piece.start for piece in reading.pieces if piece.role in ("section", "title")}
    return sorted([*_unwrapped(_each_line(text, headings)), *cues], key=lambda line: line.start)


def _is_in_own_form(reading: Reading, piece: Piece) -> bool:
    """A "[pause]" in her directions stays in them. Only a cue that opens its line is taken as meant."""
    opens_a_line = not reading.text[max(0, piece.start - 1) : piece.start].strip("\n")
    return piece.kind == "picture" or (
        piece.kind != "say" and opens_a_line and bool(_OWN_FORM.match(reading.text, piece.start))
    )


def _each_line(text: str, guessed_headings: set[int]) -> Iterator[Line]:
    end = -2
    for found in re.finditer(r"(?m)^([ \t]*+)(\S.*)", text):
        opens_block, end = found.start() - end > 1, found.end()
        written, start = found[2].removeprefix("[say] ").rstrip("\\ "), found.start(2)
        if not has_words(written):
            continue
        depth = 0
        if heading := _HEADING.match(written):
            written, depth = written[heading.end() :], len(heading[1]) - 10
        elif _BOLD.fullmatch(written):
            depth = _GUESSED_HEADING - 1
        elif start in guessed_headings:
            depth = _GUESSED_HEADING
        if item := LIST_ITEM.match(written.replace("\t", " ")):
            kind = 2 if BULLET.match(item[0] + "x") else 1 if re.fullmatch(r"\d+[.)] +", item[0]) else 3
            written, depth = re.sub(r"^\[[ xX]\] ", "", written[item.end() :]), depth or kind
        elif item := _IN_AN_OUTLINE.match(written):
            written, depth = written[item.end() :], depth if depth < -2 else 1 if item["roman"] else 3
        depth += 4 * min(len(found[1].expandtabs(4)) // 2, 8) if depth >= 0 else 0
        yield Line(start, written.lstrip("> ").strip("| "), depth, opens_block, is_a_note=written.startswith(">"))


def _unwrapped(lines: Iterator[Line]) -> Iterator[Line]:
    paragraph: list[Line] = []
    for line in lines:
        if paragraph and not _continues(paragraph[-1], line):
            yield replace(paragraph[0], written=" ".join(each.written for each in paragraph))
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield replace(paragraph[0], written=" ".join(each.written for each in paragraph))


def _continues(above: Line, line: Line) -> bool:
    is_plain = not line.opens_block and line.depth % 4 == 0 <= line.depth and "\t" not in above.written + line.written
    is_open = not above.is_a_heading and not ends_a_sentence(above.written)
    is_full = is_open and len(above.written) >= _SHORTEST_WRAPPED
    ends_mid_sentence = bool(re.search(r"\b[a-z]{1,4}$|,$", above.written[-6:])) and not re.search(r"\d", above.written)
    is_prose = len(above.written.split()) >= _FEWEST_WORDS_IN_PROSE and not re.search(r"\d", above.written)
    runs_on = line.written[:1].islower() and (is_full or (is_prose and is_open))
    return is_plain and (runs_on or (is_full and ends_mid_sentence))
