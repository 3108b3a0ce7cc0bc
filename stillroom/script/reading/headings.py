"""Telling a heading that has no # from a short line of speech. In doubt, it is speech."""

import re
from itertools import takewhile

from stillroom.script.reading import vocabulary
from stillroom.script.reading.cues import read_cue
from stillroom.script.reading.document_style import DocumentStyle
from stillroom.script.reading.text import ends_a_sentence, plain

_LONGEST = 80
_BOLD = re.compile(r"(?:\d+[.)] )?(\*\*|__)[^*_]+\1:?(?: \([^()]+\))?")
_DURATION = re.compile(r" ?(?:\(([^()]+)\)|\[([^\[\]]+)\]|[-–—] (\d[^-–—]+)):?$")


def looks_like_heading(line: str, *, alone: bool, first: bool, style: DocumentStyle) -> bool:
    """`exclusive` is whether the line is a whole paragraph, and `first` whether it opens the script."""
    if len(line) > _LONGEST:
        return False
    name, minutes = _without_duration(plain(line))
    words = re.findall(r"[^\W\d_]+(?:'\w+)?", vocabulary.fold(name))
    if not words or ends_a_sentence(name) or name[0].islower() or re.search(r'[\[({<"]|[,;-]$', name):
        return False
    if (
        style.bold_is_rare
        and _BOLD.fullmatch(line)
        and (first or (words[0] not in vocabulary.SPOKEN_WORDS and "," not in name))
    ):
        return True
    if words[0] in vocabulary.PART_WORDS and re.match(r"\w+ (?:\d+|[IVX]+)\b", name):
        return len(words) <= 6
    is_in_title_case = name.istitle() and len(words) > 1 and words[0] not in vocabulary.SPOKEN_WORDS
    if first and alone and (style.punctuates or is_in_title_case) and not name.endswith(":"):
        return len(words) <= 10 and (name.isupper() or name.istitle() or vocabulary.SPOKEN_WORDS.isdisjoint(words[:2]))
    if not vocabulary.SPOKEN_WORDS.isdisjoint(words):
        return False
    if name.endswith(":"):
        return len(words) <= 3
    set_apart = name.isupper() or (style.punctuates and (alone or minutes or name.istitle()) and name.lower() != name)
    return bool(set_apart) and len(words) <= 5


def is_one_of_a_list(line: str, *, before: list[str], after: list[str], is_introduced: bool, has_spoken: bool) -> bool:
    """Headings have text between them. `before` and `after` are the nearest lines, nearest first."""
    dress = _dress(line)
    alike = sum(len(list(takewhile(lambda other: _dress(other) == dress, side))) for side in (before, after))
    is_plain = not any(dress or ())
    return alike > 1 or (is_introduced and (is_plain or alike > 0)) or (alike == 1 and is_plain and has_spoken)


def _dress(line: str) -> tuple[bool, ...] | None:
    """How a short line with no full stop is set off. None for any other line."""
    name = plain(line[: _LONGEST + 1])
    if (
        len(line) > _LONGEST
        or ends_a_sentence(name)
        or not name[:1].isalnum()
        or line[0] in "#>"
        or read_cue(name, "bare")
    ):
        return None
    is_a_part = vocabulary.fold(name.split()[0]) in vocabulary.PART_WORDS
    return bool(_BOLD.fullmatch(line)), name.isupper(), name[0].isdigit(), name.endswith(":"), is_a_part


def _without_duration(line: str) -> tuple[str, bool]:
    """A section's length is in minutes. One in seconds is more likely a pause, and stays in the line."""
    found = _DURATION.search(line)
    cue = found and read_cue(found[found.lastindex or 0], "round")
    if found and cue and cue.is_bare_minutes:
        return line[: found.start()], True
    return line, False
