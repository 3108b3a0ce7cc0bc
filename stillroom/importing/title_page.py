"""Finds the subtitle, bylines and table of contents at the start of a document."""

import re
from itertools import groupby, takewhile

from stillroom.importing.document import LeftOut
from stillroom.importing.text_lines import TextLine
from stillroom.script.reading import vocabulary
from stillroom.script.reading.cues import read_as_if_bracketed
from stillroom.script.reading.text import ends_a_sentence

_LINES_UNDER_A_TITLE = 4
_LONGEST_LINE = 160
_MOST_WORDS_BEFORE_A_FULL_STOP = 6
# In a PDF an entry fills its line, so that the next is taken for the rest of its paragraph.
_END_OF_ENTRY = re.compile(r"[.·…_] ?[.·…_] ?\d{1,3} ")
_PAGE_NUMBER = re.compile(r"(?<=[ .·…_])\d{1,3}$")


def mark_bylines_and_subtitle(lines: list[TextLine]) -> None:
    """Mark bylines as the script's credit. Mark a subtitle, or the lines between title and byline, as notes."""
    start = next((at + 1 for at, line in enumerate(lines) if line.heading == "# "), 0)
    near = lines[start : start + (_LINES_UNDER_A_TITLE if start else 1)]
    top = list(takewhile(lambda line: _is_a_label(line) and not _is_a_section(line, lines), near))
    bylines = [line for line in top if _is_a_byline(line.words)]
    if bylines:
        above = list(takewhile(lambda line: line is not bylines[0], top))
        bylines[0].words, bylines[0].heading = " · ".join(line.words for line in bylines), "Credit: "
        for line in bylines[1:]:
            line.erase()
    else:
        above = top[:1] if start and top and _is_a_subtitle(top[0], lines[start + 1 : start + 2]) else []
    for line in above:
        line.heading = "> "


def _is_a_section(line: TextLine, lines: list[TextLine]) -> bool:
    """Return whether the line is a section's heading. A byline may be large too, but no heading shares its size."""
    has_peers = any(other is not line and other.heading == "## " and other.size == line.size for other in lines)
    return line.level is not None or (bool(line.heading) and has_peers)


def _is_a_label(line: TextLine) -> bool:
    """Return whether the line could be a subtitle or byline: it is not a list item, a cue or a spoken sentence."""
    words = line.words
    if line.marker or len(words) > _LONGEST_LINE or words[0] in "[(>" or words[-1] in ",:":
        return False
    return _is_a_byline(words) or not (ends_a_sentence(words) or read_as_if_bracketed(words))


def _is_a_byline(words: str) -> bool:
    is_a_sentence = ends_a_sentence(words)
    if words.startswith("©"):
        return True
    if vocabulary.CREDIT.match(words):
        is_short = not is_a_sentence or len(words.split()) <= _MOST_WORDS_BEFORE_A_FULL_STOP
        return is_short and vocabulary.ADDRESSING_WORDS.isdisjoint(vocabulary.tokens(words))
    if not (by := vocabulary.BY.match(words)):
        return False
    # "By now" and "By Loch Morar, the water is still." name nobody.
    name = words[by.end() :] if is_a_sentence else words[by.end() :].split(",")[0]
    parts = [part for part in name.split() if part not in vocabulary.NAME_JOINS]
    return len(parts) > 1 and not any(part[0].islower() or part.lower() in vocabulary.ARTICLES for part in parts)


def _is_a_subtitle(line: TextLine, below: list[TextLine]) -> bool:
    is_alone = bool(below) and not (below[0].is_close and below[0].is_italic)
    words = vocabulary.tokens(line.words)
    return line.is_italic and is_alone and not line.heading and vocabulary.SPOKEN_WORDS.isdisjoint(words)


def leave_out_contents(lines: list[TextLine]) -> None:
    """Leave out the table of contents: consecutive lines that end in page numbers and name later headings.

    Not every entry has to match a heading, since the table may be out of date.
    """
    places = {_letters(line.words): at for at, line in enumerate(lines) if line.heading or line.is_bold}

    def headings_named(at: int) -> int:
        return sum(places.get(name, 0) > at for name in _entries(lines[at].words))

    def is_an_entry(at: int) -> bool:
        return bool(headings_named(at) if lines[at].heading else _entries(lines[at].words))

    for are_entries, group in groupby(range(len(lines)), is_an_entry):
        run = list(group)
        is_labelled = run[0] > 0 and bool(vocabulary.CONTENTS.fullmatch(lines[run[0] - 1].words.rstrip(":")))
        if are_entries and sum(map(headings_named, run)) + is_labelled > 1:
            table = lines[run[0] - is_labelled : run[-1] + 1]
            text = re.sub(r"[.·…_]{2,}", " ", " ".join(line.words for line in table))
            table[0].left_out.insert(0, LeftOut("table of contents", text))
            for line in table:
                line.erase()
            return


def _entries(words: str) -> list[str]:
    """Return the names of the contents entries in a line, or nothing unless each ends in a page number."""
    found = _END_OF_ENTRY.sub(lambda end: f"{end[0].strip()}\n", words).split("\n")
    return [_letters(_PAGE_NUMBER.sub("", entry)) for entry in found] if all(map(_PAGE_NUMBER.search, found)) else []


def _letters(words: str) -> str:
    """Return the words in a form for comparing, without the leading number that a heading's style may add."""
    return re.sub(r"\W|_", "", words.casefold()).lstrip("0123456789")
