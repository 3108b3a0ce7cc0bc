"""Going through a script line by line, to find what is not a plain paragraph."""

import re
from collections.abc import Iterator

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.kinds import KINDS, Bell, Picture, Say, Silence
from stillroom.script.kinds.base import Written
from stillroom.script.reading import vocabulary
from stillroom.script.reading.cues import read_cue
from stillroom.script.reading.document_style import WIDEST_WRAP, style_of
from stillroom.script.reading.headings import is_one_of_a_list, looks_like_heading
from stillroom.script.reading.lengths import length_in
from stillroom.script.reading.line_breaks import Line, ends_in_a_colon, read_lines_of_paragraph, with_lists_marked
from stillroom.script.reading.pieces import Piece, Remark, Role
from stillroom.script.reading.prose import cue_piece
from stillroom.script.reading.text import BULLET, LIST_ITEM, ends_a_sentence, has_words, plain, plain_lines

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_HEADING = re.compile(r"(#{1,6})(?: +|(?=[^\W\d]\S* ))")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_CREDIT = re.compile(r"credit ?: *", re.IGNORECASE)
# Silences and bells have no words after them, and are found with all their other spellings in cues.py.
_NAMES = "|".join(name + kind.details for name, kind in KINDS.items() if kind not in (Silence, Bell, Picture))
_NAMED_STEP = re.compile(rf"\\?\[ ?({_NAMES}) ?\\?\]:? *", re.IGNORECASE | re.ASCII)
_PRACTICE_OR_ABOUT = re.compile(r"\\?\[ ?(practice|about) ?\\?\]:? *(?=\S)", re.IGNORECASE | re.ASCII)
_PACE = re.compile(r"\\?\[ ?pace:? (timed|led|room) ?\\?\]", re.IGNORECASE | re.ASCII)
_STARTS = re.compile(r"\\?\[ ?starts:? ([01]?\d|2[0-3])[:.]([0-5]\d) ?\\?\]", re.IGNORECASE | re.ASCII)
_LOCKED = re.compile(r"\[silence([^\[\]]{0,40}) locked\]")
_SAY = "[say] "
_COUNT = re.compile(r"[x×] ?(\d+)|(\d+)[x×]")
_CUE_THEN_AMOUNT = re.compile(r"[\[(]([^\d\[\]()]+)[\])] *[\[(]?([x×]? ?\d[^\[\]()]*)[\])]?")
_DECORATION = "*_~-–—=.…\\/|• "
_NARROWEST_WRAP = 24


def read_lines(text: str) -> Iterator[Piece]:
    return _Lines(text).pieces()


def _written(details: str, words: str, items: tuple[str, ...]) -> Written:
    found, rest = _COUNT.search(details.lower()), _COUNT.sub("", details.lower()).strip()
    length, count = length_in(rest), int(found[1] or found[2]) if found else None
    return Written(words, length, count, items, bool(rest) and not length, plain(details))


class _Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._lines: list[Line] = []
        previous_end = None
        for found in _LINE.finditer(text):
            opens_block = previous_end is None or text.count("\n", previous_end, found.start()) > 1
            self._lines.append(Line(found[0], *found.span(), opens_block))
            previous_end = found.end()
            if len(self._lines) > bounds.SCRIPT_LINES:
                raise Refusal(
                    "too_large",
                    _("A script can have up to %(most)s lines. Split this one into parts.", most=bounds.SCRIPT_LINES),
                )
        self._lines = with_lists_marked(self._lines)
        self._at = 0
        self._has_spoken = False
        self._heading = ""  # The heading just read, until something else is.
        self._paragraph: list[Line] = []
        written = [line.text for line in self._lines]
        self._style = style_of(written, [line.opens_block for line in self._lines])

    def pieces(self) -> Iterator[Piece]:
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if self._starts_a_paragraph(line):
                yield from self._end_paragraph()
            piece = self._marked_line(line) or self._cue_line(line) or self._unmarked_heading(line)
            if piece:
                yield from self._end_paragraph()
                yield piece
                self._heading = piece.text if piece.role in ("title", "section") else ""
            else:
                self._paragraph.append(line)
                self._has_spoken = True
            self._at += 1
        yield from self._end_paragraph()

    def _end_paragraph(self) -> Iterator[Piece]:
        lines, self._paragraph = self._paragraph, []
        if lines:
            self._heading = ""
            yield from read_lines_of_paragraph(self._text, lines)

    def _starts_a_paragraph(self, line: Line) -> bool:
        if not self._paragraph or (line.opens_block and not line.is_listed):
            return True
        previous = self._paragraph[-1].text
        if line.is_listed or (previous.endswith("\\") and has_words(previous)):
            return False
        if self._paragraph[-1].is_listed:
            return not line.text[0].islower()
        if LIST_ITEM.match(line.text):
            return self._between_sentences or bool(LIST_ITEM.match(previous))
        # Word processors end a paragraph with a single line break.
        return (len(previous) > WIDEST_WRAP and ends_a_sentence(previous)) or not has_words(previous)

    def _marked_line(self, line: Line) -> Piece | None:
        if heading := _HEADING.match(line.text):
            return self._labelled("title" if heading[1] == "#" else "section", line, heading.end())
        if named := _NAMED_STEP.match(line.text):
            return self._named_step(named[1], line, named.end())
        if cue := _PRACTICE_OR_ABOUT.match(line.text):
            role: Role = "about" if cue[1].lower() == "about" else "practice"
            return Piece(role, line.start, line.end, plain(line.text[cue.end() :]))
        if pace := _PACE.fullmatch(line.text):
            return Piece("pace", line.start, line.end, pace[1].lower())
        if starts := _STARTS.fullmatch(line.text):
            return Piece("starts", line.start, line.end, f"{starts[1]:0>2}:{starts[2]}")
        if locked := _LOCKED.fullmatch(line.text):
            length = length_in(locked[1])
            silence = Silence(**(vars(length) if length else {}), locked=True)
            return Piece("step", line.start, line.end, line.text[1:-1], (silence,))
        if line.text.startswith(">") and not line.text.endswith("<"):
            return self._quoted_note(line)
        if not self._between_sentences:
            return None
        if (credit := _CREDIT.match(line.text)) and not self._paragraph:
            return self._labelled("credit", line, credit.end())
        if vocabulary.NOTE_LABEL.match(plain(line.text[:80])):
            return self._labelled_note(line)
        return None

    def _labelled_note(self, line: Line) -> Piece:
        if plain(line.text).endswith(":"):  # The label stands over a list or a paragraph.
            while self._following:
                self._at += 1
        end = self._take_wrapped_lines(self._lines[self._at], wrap_width=self._style.wrap_width)
        return Piece("note", line.start, end, plain(self._text[line.start : end]))

    def _labelled(self, role: Role, line: Line, label_length: int) -> Piece:
        end = self._take_wrapped_lines(line)
        return Piece(role, line.start, end, plain(self._text[line.start + label_length : end]))

    def _quoted_note(self, line: Line) -> Piece:
        remarks: tuple[Remark, ...] = ()
        if self._at and re.fullmatch(r"[^#>].*:", self._lines[self._at - 1].text) and not self._heading:
            remarks = (Remark(line.start, _("This is read as a note, which only you see. Should it be speech?")),)
        while (following := self._following) and following.text.startswith(">"):
            self._at += 1
        end = self._take_wrapped_lines(self._lines[self._at])
        words = re.sub(r"(?m)^ *> ?", "", self._text[line.start : end])
        return Piece("note", line.start, end, plain(words), remarks=remarks)

    def _named_step(self, bracket: str, line: Line, label_length: int) -> Piece | None:
        name, details = re.split("([A-Za-z]+)", bracket, maxsplit=1)[1:]
        kind = KINDS[name.lower()]
        if kind is Say:
            return self._exact_speech(line, label_length)
        following = self._following
        if label_length == len(line.text) and following and following.text[0].isalpha():
            self._at += 1
        while self._lines[self._at].text.endswith("\\") and self._following and self._following.text[0] not in "[#>":
            self._at += 1
        end = self._take_wrapped_lines(self._lines[self._at], narrowest=0)
        words = plain_lines(self._text[line.start + label_length : end])
        if not words and kind.needs_words(details):
            return None
        step, remark = kind.from_own_form(_written(details, words, self._take_list(kind.shortest_list)))
        remarks = (Remark(line.start, remark),) if remark else ()
        return Piece("step", line.start, self._lines[self._at].end, words, (step,), remarks)

    def _exact_speech(self, line: Line, label_length: int) -> Piece | None:
        """[say] is the way to say what would otherwise be a cue. In verse, each line has its own."""
        verses = [line.text[label_length:]]
        while verses[-1].endswith("\\") and self._following and self._following.text.startswith(_SAY):
            self._at += 1
            verses[-1:] = [verses[-1][:-1], self._lines[self._at].text.removeprefix(_SAY)]
        words = "\n".join(" ".join(verse.split()) for verse in verses if verse.strip())
        return Piece("step", line.start, self._lines[self._at].end, words, (Say(words),), (), True) if words else None

    def _take_list(self, shortest: int) -> tuple[str, ...]:
        """The items under this line, or none if they are too few."""
        if not shortest:
            return ()
        question_at, options = self._at, []
        while self._at + 1 < len(self._lines) and (item := LIST_ITEM.match(self._lines[self._at + 1].text)):
            self._at += 1
            line = self._lines[self._at]
            options.append(plain(self._text[line.start + item.end() : self._take_wrapped_lines(line)]))
        if len(options) < shortest or not all(options):
            self._at, options = question_at, []
        return tuple(options)

    def _take_wrapped_lines(self, line: Line, narrowest: int = _NARROWEST_WRAP, wrap_width: int = 0) -> int:
        """Move past the lines that hard wrapping broke off this one, and return where they end."""
        first, width = line, max(wrap_width, len(line.text))
        while (following := self._following) and not re.match(r"[\[>#(<]|[-*+•] |\d\d?[.)] ", following.text):
            mid_sentence = not ends_a_sentence(line.text) and (
                following.text[0].islower() or line.text.endswith(",") or not narrowest
            )
            was_full = (wrap_width or line is not first) and len(line.text) + len(following.text.split()[0]) >= width
            if len(line.text) < narrowest or not (mid_sentence or was_full):
                break
            self._at += 1
            line, width = following, max(width, len(following.text))
        return line.end

    def _cue_line(self, line: Line) -> Piece | None:
        """A direction on a line of its own, unless wrapping merely left a word of speech there."""
        if line.is_listed and self._paragraph and re.fullmatch(r"\S+ +[^\W\d]+", line.text):
            return None  # "Silence", in a list of things to attend to.
        following = self._following
        runs_on = (
            following
            and not line.text.endswith("\\")
            and not ends_a_sentence(line.text)
            and re.match(r"[a-zà-ÿ\d]", following.text)
        )
        could_be_speech = line.text[0].islower() or line.text.endswith(".") or runs_on
        if could_be_speech and not self._between_sentences and not self._after_a_deliberate_break(line):
            return None
        if following and runs_on and (wrapped := self._cue(line.start, following.end)):
            self._at += 1
            return wrapped
        is_plain_word = line.text[0].isupper() and not line.text.isupper() and not re.search(r"\d", line.text)
        return None if runs_on and is_plain_word else self._cue(line.start, line.end)

    def _after_a_deliberate_break(self, line: Line) -> bool:
        previous = self._paragraph[-1].text
        if previous.endswith("\\"):
            return True
        is_short = len(previous) < _NARROWEST_WRAP and not self._style.wrap_width
        return is_short and not line.text.endswith(".") and previous.split()[-1].lower() not in vocabulary.ARTICLES

    def _cue(self, start: int, end: int) -> Piece | None:
        source = self._text[start:end]
        item = LIST_ITEM.match(source)
        undecorated = source[item.end() if item else 0 :]
        phrase = undecorated.strip(_DECORATION)
        if not phrase or len(phrase) > WIDEST_WRAP or phrase[0] in "\"'«" or phrase[-1] == "?":
            return None
        if re.fullmatch(r"\([^()]+\)|[^()]+", phrase) and self._is_length_of_heading(phrase):
            return Piece("note", start, end, plain(phrase))
        if (parts := _CUE_THEN_AMOUNT.fullmatch(phrase)) and (whole := read_cue(" ".join(parts.groups()), "bare")):
            return cue_piece(whole, plain(phrase), start, end)
        if not (phrase[0].isalnum() or phrase[0] == "🔔") or re.search(
            r"[.!?]\s+[A-Z(\[]|[\[<{].*[\[<{]|\(.*\(", phrase
        ):
            return None  # Brackets, and lines with more than one thing on them, are read as prose.
        is_set_off = source[0] in _DECORATION and source.rstrip("\\. ")[-1] in _DECORATION
        cue = read_cue(plain(phrase), "set off" if is_set_off else "bare")
        if cue and cue.says_more and "(" in phrase:
            return None
        return cue_piece(cue, plain(phrase), start, end) if cue else None

    def _is_length_of_heading(self, phrase: str) -> bool:
        if self._paragraph or not self._heading or self._is_last or read_cue(self._heading, "bare"):
            return False
        cue = read_cue(phrase, "round")
        return bool(cue and cue.is_bare_minutes)

    def _unmarked_heading(self, line: Line) -> Piece | None:
        if self._is_last or not self._between_sentences:
            return None
        following, first = self._following, self._at == 0
        if following and not self._paragraph and _UNDERLINE.fullmatch(following.text):
            if has_words(line.text) and not ends_a_sentence(line.text) and "[" not in line.text:
                self._at += 1
                return Piece("title" if first else "section", line.start, following.end, plain(line.text))
            return None
        next_line = self._lines[self._at + 1].text
        leads_to_a_cue = next_line[0] in "[(" and not first and line.text[0] != "*"
        if (following and next_line[0].islower()) or leads_to_a_cue:
            return None
        alone = not self._paragraph and not following
        if not looks_like_heading(line.text, alone=alone, first=first, style=self._style):
            return None
        if self._belongs_with_speech(line):
            return None
        name = plain(line.text)
        return Piece("title" if first and name[-1] != ":" else "section", line.start, line.end, name.rstrip(": "))

    def _belongs_with_speech(self, line: Line) -> bool:
        """A line of verse or an item of a list, however much it looks like a heading."""
        previous = self._lines[self._at - 1].text if self._at else ""
        leads_to_a_list = self._lines[self._at + 1].is_listed and ends_in_a_colon(line.text)
        if BULLET.match(line.text) or line.is_listed or leads_to_a_list:
            return True
        if line.text[0] not in "*_" and (line.text.endswith("\\") or (self._paragraph and previous.endswith("\\"))):
            return True
        if self._at == 0 and not self._following:
            return False
        before, after = self._lines[max(1, self._at - 2) : self._at], self._lines[self._at + 1 : self._at + 3]
        return is_one_of_a_list(
            line.text,
            before=[other.text for other in reversed(before)],
            after=[other.text for other in after],
            is_introduced=ends_in_a_colon(previous) and self._has_spoken and not self._heading,
            has_spoken=self._has_spoken,
        )

    @property
    def _following(self) -> Line | None:
        """The next line, unless a blank one comes first."""
        return None if self._is_last or self._lines[self._at + 1].opens_block else self._lines[self._at + 1]

    @property
    def _is_last(self) -> bool:
        return self._at + 1 == len(self._lines)

    @property
    def _between_sentences(self) -> bool:
        if not self._paragraph:
            return True
        previous = self._paragraph[-1].text.rstrip("*_\\ ")
        return ends_a_sentence(previous) or previous.endswith((")", "]", ">", ":"))
