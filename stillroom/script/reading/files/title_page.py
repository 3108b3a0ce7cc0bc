"""What a document puts before its first words, besides the title: a byline, and a table of contents."""

import re
from itertools import groupby

from stillroom.script.reading import vocabulary
from stillroom.script.reading.files.document import LeftOut
from stillroom.script.reading.files.text_lines import TextLine

_LONGEST_BYLINE = 160
_BYLINE_WITHIN = 2  # Lines under the title, since a subtitle may come first.
# In a PDF an entry fills its line, so that the next is taken for the rest of its paragraph.
_END_OF_ENTRY = re.compile(r"[.·…_] ?[.·…_] ?\d{1,3} ")
_PAGE_NUMBER = re.compile(r"(?<=[ .·…_])\d{1,3}$")


def mark_byline(lines: list[TextLine]) -> None:
    """It becomes the script's credit."""
    start = next((at + 1 for at, line in enumerate(lines) if line.heading == "# "), 0)
    if byline := next((line for line in lines[start : start + _BYLINE_WITHIN] if _is_a_byline(line)), None):
        byline.heading = "Credit: "


def _is_a_byline(line: TextLine) -> bool:
    if line.marker or len(line.words) > _LONGEST_BYLINE:
        return False
    if vocabulary.CREDIT.match(line.words):
        return vocabulary.ADDRESSING_WORDS.isdisjoint(vocabulary.tokens(line.words))
    by = vocabulary.BY.match(line.words)
    name = line.words[by.end() :].split(",")[0].split()[:2] if by else []
    # "By now" and "Von Kopf bis Fuß" name nobody.
    return len(name) == 2 and all(word[0].isupper() and word.lower() not in vocabulary.ARTICLES for word in name)


def leave_out_contents(lines: list[TextLine]) -> None:
    """Two or more entries in a row, each a later heading's words and a page number."""
    places = {_letters(line.words): at for at, line in enumerate(lines) if line.heading or line.is_bold}

    def entries(at: int) -> int:
        found = _END_OF_ENTRY.sub(lambda end: f"{end[0].strip()}\n", lines[at].words).split("\n")
        names = [_letters(_PAGE_NUMBER.sub("", entry)) for entry in found if _PAGE_NUMBER.search(entry)]
        return len(names) if len(names) == len(found) and all(places.get(name, 0) > at for name in names) else 0

    for are_entries, group in groupby(range(len(lines)), lambda at: entries(at) > 0):
        run = list(group)
        if are_entries and sum(map(entries, run)) > 1:
            is_labelled = run[0] > 0 and vocabulary.CONTENTS.fullmatch(lines[run[0] - 1].words.rstrip(":"))
            table = lines[run[0] - bool(is_labelled) : run[-1] + 1]
            text = re.sub(r"[.·…_]{2,}", " ", " ".join(line.words for line in table))
            table[0].left_out.insert(0, LeftOut("table of contents", text))
            for line in table:
                line.erase()
            return


def _letters(words: str) -> str:
    """Without any number in front, which a heading's style may add."""
    return re.sub(r"\W|_", "", words.casefold()).lstrip("0123456789")
