"""Finding what is in a text but is not spoken: struck-out words, typesetting, pictures, and an overview of the parts.

Each is blanked out, so that offsets stay as they were, and comes back as a piece that says what became of it.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.reading import vocabulary
from stillroom.script.reading.cues import read_cue
from stillroom.script.reading.pictures import DEFINITION, PICTURE_MARK, definitions_in, picture_piece
from stillroom.script.reading.pieces import Piece, Remark
from stillroom.script.reading.text import LIST_ITEM, ends_a_sentence, has_words, plain
from stillroom.wording import shortened

_NOT_PLAYED = re.compile(
    r"""^\ *\[say\].*
    | ^\[left\ out:\ (?P<what>[^\[\]\n]{1,60}?)(?P<no_text>;\ no\ text)?\]\ *(?P<words>.*)
    | (?P<space>\ ?)(?P<struck>~~[^~\s](?:[^~\n]|\n(?!\n)){0,5000}+~~)(?P<rest>[^\s~]{0,40})
    | <(?P<tag>del|strike)>(?P<deleted>[^<]{1,5000})</(?P=tag)>
    | (?P<hidden>
        <(?P<hiding>span|div|p)\b[^<>]{0,200}?(?:\ hidden\b|display:\ ?none)[^<>]{0,200}>[^<]{0,5000}+</(?P=hiding)>
        | %%[^%]{1,5000}+%% | \{--[^{}]{1,5000}--\}
    )
    | (?P<typesetting>
        \\(?:newpage|pagebreak|clearpage|noindent|(?:big|med|small)skip|centering|[hv]fill|newline|maketitle)\b
        | \\(?:[hv]space\*?|begin|end)\{[^{}\n]{0,40}\} | </?(?:div|center)\b[^<>]{0,200}>
        | <!--(?:[^<]|<(?!!--)){0,50000}?--> | ^:::.* | \{[\#.][a-z][^{}\n]{0,80}\}$
    )"""
    + f"| {DEFINITION} | (?P<picture>{PICTURE_MARK})",
    re.MULTILINE | re.VERBOSE,
)
_FRONT_MATTER = re.compile(r"\s{0,9}---\n((?:[a-z][\w-]{0,30}:.*\n(?:[ -] .*\n){0,30}){1,30})(?:---|\.\.\.)\n")
_CLOCK_RANGE = re.compile(r"[\[(]?\d{1,2}[:.]\d\d ?(?:[-–—]|to) ?\d{1,2}[:.]\d\d")
_LENGTH_AT_AN_END = re.compile(
    r"[(\[]([^()\[\]]{1,30})[)\]]\W?$|(\d[\d ,.–-]{0,9}[^\W\d]{1,8})\W{0,2}$|^\W?(\d[\d ,.–-]{0,9}[^\W\d]{1,8})"
)
# Saved scripts have these without "; no text", so they are part of the form, whatever the messages come to say.
_IMPLIES_NO_TEXT = re.compile(r"(?:[\d,]+ )?(?:logo|background|embedded document|picture)s?(?: in your notes+)?")
_STRUCK = pgettext("what was left out", "struck-out words")
_LONGEST_DESCRIPTION = 60
_LONGEST_PART = 160
_LONGEST_NOTE = 5_000
_LINES_BEFORE_AN_OVERVIEW = 8


def set_aside(text: str) -> tuple[str, list[Piece]]:
    pieces: list[Piece] = []
    definitions = definitions_in(text)

    def blanked(found: re.Match[str]) -> str:
        if found["struck"]:
            pieces.append(_left_out(*found.span("struck"), _STRUCK, found["struck"][2:-2]))
            # What follows it closes up, so that no space is left before a full stop or within a word.
            closes_up = not found["space"] or not found["rest"][:1].isalnum()
            return (found["rest"].ljust if closes_up else found["rest"].rjust)(len(found[0]))
        if found["what"]:
            has_no_text = bool(found["no_text"] or _IMPLIES_NO_TEXT.fullmatch(found["what"]))
            pieces.append(_left_out(*found.span(), found["what"], found["words"], has_no_text=has_no_text))
        elif found["deleted"]:
            pieces.append(_left_out(*found.span(), _STRUCK, found["deleted"]))
        elif found["hidden"]:
            pieces.append(_left_out(*found.span(), pgettext("what was left out", "hidden words"), found[0]))
        elif found["typesetting"]:
            pieces.append(_left_out(*found.span(), pgettext("what was left out", "typesetting"), found[0]))
        elif found["picture"] and not _is_in_a_note(found):
            pieces.append(picture_piece(found, definitions))
        elif (found["defined"] or "").lower() not in definitions:
            return found[0]
        return " " * len(found[0])

    if front := _FRONT_MATTER.match(text):
        pieces += _front_matter(front)
        text = " " * front.end() + text[front.end() :]
    text = _NOT_PLAYED.sub(blanked, text)
    if overview := _overview(text):
        pieces.append(overview)
        text = text[: overview.start] + "\n" * (overview.end - overview.start) + text[overview.end :]
    return text, sorted(pieces, key=lambda piece: piece.start)


def left_out_mark(what: Translatable | str, words: str, *, has_no_text: bool) -> str:
    """Return the line that stands for something left out, described in the language in force."""
    description = shortened(str(what).replace("[", "(").replace("]", ")"), _LONGEST_DESCRIPTION)
    must_say_so = has_no_text and not _IMPLIES_NO_TEXT.fullmatch(description)
    return f"[left out: {description}{'; no text' * must_say_so}] {words}"


def _is_in_a_note(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - _LONGEST_NOTE) : found.start()]
    return before.rpartition("\n")[2].lstrip().startswith(">")


def _left_out(start: int, end: int, what: Translatable | str, words: str, *, has_no_text: bool = False) -> Piece:
    words = " ".join(words.split())
    remark = Remark(start, _("Left out (%(what)s): “%(words)s”", what=what, words=words))
    return Piece("left_out", start, end, words, remarks=(remark,), left_out=what, has_no_text=has_no_text)


def _front_matter(front: re.Match[str]) -> Iterator[Piece]:
    """The settings at the top of a Markdown file. One of them may be its title."""
    title = re.search(r"(?m)^title: *(.+)\n", front[1])
    if title:
        yield Piece("title", *front.span(), plain(title[1]).strip("\"'"))
    if settings := front[1].replace(title[0], "") if title else front[1]:
        yield _left_out(*front.span(), pgettext("what was left out", "settings"), settings)


def _overview(text: str) -> Piece | None:
    """A list of parts with their lengths, above the words of those parts."""
    lines = list(re.finditer(r"\S.*", text))
    position = 0
    for are_parts, group in groupby(lines, key=lambda line: _names_a_part(line[0].strip())):
        run = list(group)
        first, position = position, position + len(run)
        if not are_parts or len(run) < 2:
            continue
        above = lines[max(0, first - 2) : first]
        label = next((line for line in above if _is_label(line[0])), None)
        is_prose = any(ends_a_sentence(re.sub(r" ?[(\[][^()\[\]]*[)\]]$", "", line[0].strip())) for line in run)
        is_on_top = first <= _LINES_BEFORE_AN_OVERVIEW and not any(_has_a_cue(line[0]) for line in lines[:first])
        if position < len(lines) and (label or (is_on_top and not is_prose and _outweighed(run, lines[position:]))):
            start, end = (label or run[0]).start(), run[-1].end()
            rows = (line.lstrip("#-*• ").removeprefix("[say] ") for line in text[start:end].splitlines())
            words = "\n".join(filter(has_words, map(plain, rows)))
            message = _("This is read as an overview. It is kept as a note, and its lengths are not silences.")
            return Piece("note", start, end, words, remarks=(Remark(start, message),))
    return None


def _is_label(line: str) -> bool:
    return len(line) < 60 and line[0] not in ">[" and bool(vocabulary.OVERVIEW.match(plain(line.lstrip("# "))))


def _outweighed(run: list[re.Match[str]], below: list[re.Match[str]]) -> bool:
    """Whether the script goes on at more length, or names these parts again. Otherwise they may be the script."""
    rest = " ".join(line[0] for line in below).lower()
    names = [name for line in run for name in re.findall(r"[^\W\d_]{5,}", line[0].lower())[:1]]
    return len(rest) > sum(len(line[0]) for line in run) * 2 or sum(name in rest for name in names) * 2 >= len(run)


def _names_a_part(line: str) -> bool:
    """ "Settling (2 min)" or "0:00-2:00 Settling", but not a cue such as "Pause (2 min)" on a line by itself."""
    if len(line) > _LONGEST_PART or line[0] in "#>" or not re.search(r"\d|\)$", line):
        return False
    item = LIST_ITEM.match(line)
    words = plain(line[item.end() if item else 0 :]).strip("| ")
    if _CLOCK_RANGE.match(words):
        return not ends_a_sentence(words)
    found = _LENGTH_AT_AN_END.search(words)
    length = found and line[0] != "[" and read_cue(found[found.lastindex or 0], "round")
    return bool(length and length.is_bare_minutes and (item or not read_cue(words, "square")))


def _has_a_cue(line: str) -> bool:
    cues = (read_cue(phrase, "round") for phrase in re.findall(r"[(\[]([^()\[\]]{1,60})[)\]]", line))
    return any(cue and not cue.is_bare_minutes for cue in cues)
