"""Which of a paragraph's line breaks are meant. Verse and lists keep theirs; hard-wrapped prose does not."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from stillroom.script.kinds import Say
from stillroom.script.reading import vocabulary
from stillroom.script.reading.pieces import Piece
from stillroom.script.reading.prose import read_paragraph
from stillroom.script.reading.text import (
    BULLET,
    LIST_ITEM,
    PASSAGE_CHARACTERS,
    ends_a_sentence,
    leaves_a_bracket_open,
    plain,
)

_LONGEST_VERSE = 100
_NARROWEST_COLUMN = 28
_LINES_ON_A_SCREEN = 10


class Line(NamedTuple):
    text: str
    start: int
    end: int
    opens_block: bool  # Whether a blank line, or nothing, comes before it.
    is_listed: bool = False  # Whether it is in a short list, which is shown with the words that lead to it.


def with_lists_marked(lines: list[Line]) -> list[Line]:
    """Whole sentences that are numbered, or that nothing leads to, stay a step each."""
    marked: list[Line] = []
    for are_items, group in groupby(lines, key=lambda line: bool(LIST_ITEM.match(line.text))):
        items = list(group)
        if are_items and marked and len(items) > 1 and max(len(item.text) for item in items) <= _LONGEST_VERSE:
            are_phrases = sum(ends_a_sentence(item.text) for item in items) * 2 < len(items)
            if ends_in_a_colon(marked[-1].text):
                is_listed = are_phrases or bool(BULLET.match(items[0].text))
            else:
                is_listed = are_phrases and not items[0].opens_block and marked[-1].text[0] not in "#>["
            items = [item._replace(is_listed=is_listed) for item in items]
        marked += items
    return marked


def ends_in_a_colon(text: str) -> bool:
    return text.rstrip("*_\\ ").endswith(":")


def read_lines_of_paragraph(text: str, lines: list[Line]) -> Iterator[Piece]:
    """Each kept line is read by itself, and then as many are put in one step as fit on a phone."""
    pending: Piece | None = None
    for start, end in _kept_lines(lines):
        for index, piece in enumerate(read_paragraph(text, start, end)):
            if pending and index == 0 and _fit_together(pending, piece):
                words = f"{pending.text}\n{piece.text}"
                remarks = pending.remarks + piece.remarks
                piece = replace(piece, start=pending.start, text=words, steps=(Say(words),), remarks=remarks)
            elif pending:
                yield replace(pending, ends_paragraph=False)
            pending = piece
    if pending:
        yield pending


def _fit_together(first: Piece, second: Piece) -> bool:
    words = first.text + second.text
    are_speech = first.kind == second.kind == "say"
    return are_speech and len(words) < PASSAGE_CHARACTERS and words.count("\n") + 2 <= _LINES_ON_A_SCREEN


def _kept_lines(lines: list[Line]) -> Iterator[tuple[int, int]]:
    unlisted = [plain(line.text) for line in lines if not line.is_listed] if len(lines) > 1 else []
    is_verse = not any(line.text.endswith("\\") for line in lines) and _is_verse(list(filter(None, unlisted)))
    start = _start_of(lines[0])
    for line, following in pairwise(lines):
        is_marked = line.text.endswith("\\") or following.is_listed
        if is_marked or (not _is_wrapped(line.text, following.text) and (is_verse or line.is_listed)):
            yield start, line.end
            start = _start_of(following)
    yield start, lines[-1].end


def _start_of(line: Line) -> int:
    bullet = BULLET.match(line.text)
    return line.start + (bullet.end() if bullet else 0)


def _is_wrapped(line: str, following: str) -> bool:
    """Even verse wraps, where a line is too long for its page, and a cue in brackets can too."""
    return leaves_a_bracket_open(line) or (len(line) > 50 and line[-1].isalpha() and following[0].islower())


def _is_verse(lines: list[str]) -> bool:
    if len(lines) < 2 or max(map(len, lines)) > _LONGEST_VERSE:
        return False
    if _repeats_its_opening(lines):
        return True
    breaks = [(line, following) for line, following in pairwise(lines) if not _ends_a_thought(line)]
    if not breaks:
        return False
    # Wrapping fills each line, give or take the differing widths of letters.
    full = 0.85 * max(_NARROWEST_COLUMN * (len(breaks) > 1), *map(len, lines))
    early = sum(len(line) + 1 + len(following.split()[0]) < full for line, following in breaks)
    at_commas = all(line[-1] in ",;，、" for line, _ in breaks) and (early > 0 or full < 40 or len(breaks) > 2)
    if any(line[-1] == "-" or vocabulary.fold(line.split()[-1]) in vocabulary.ARTICLES for line, _ in breaks):
        return False
    if all(following.lstrip("\"'«¿¡")[:1].isupper() for _, following in breaks):
        # German has capitals in mid-sentence, so one or two prove nothing.
        return bool(early) or len(breaks) > 2 or not ends_a_sentence(lines[-1]) or at_commas
    return len(breaks) > 1 and (at_commas or early * 2 > len(breaks))


def _ends_a_thought(line: str) -> bool:
    return ends_a_sentence(line) or line[-1] in ":)]>"


def _repeats_its_opening(lines: list[str]) -> bool:
    """ "May I be safe." and "May I be well." are phrases, though each ends a sentence."""
    openings = Counter(tuple(words[:2]) for line in lines if line[0].isupper() and len(words := line.split()) > 2)
    most = max(openings.values(), default=0)
    return most > 1 and most * 2 >= len(lines)
