"""Finding the rows of a timetable: "Body scan (45 minutes)", "19:00–19:20 Inquiry", or a table of such cells."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from stillroom import bounds
from stillroom.script.reading import vocabulary
from stillroom.script.reading.lengths import length_in
from stillroom.script.reading.text import LIST_ITEM, ends_a_sentence, has_words, plain

_UNIT = "|".join(sorted(vocabulary.MINUTE_WORDS | vocabulary.HOUR_WORDS | {"m"}, key=len, reverse=True))
_TIME = r"\d{1,2}(?:[:.h]\d\d|h)?(?: ?(?:[ap]\.?m\b\.?|uhr\b|h\b))?"
_TIMES = rf"[(\[]?(?P<starts>{_TIME})(?:(?: ?[-–—] ?| (?:to|bis|à|a) | (?=\d\d?:))(?P<ends>{_TIME}))?[)\]]?"
_OPENING_TIMES = re.compile(rf"{_TIMES}(?![\w'])(?! ?(?:{_UNIT})\b)", re.IGNORECASE)
_CLOSING_TIMES = re.compile(rf"(?<![\w:.]){_TIMES}$", re.IGNORECASE)
_AMOUNT = rf"\d{{1,3}}(?:[.,]\d\d?)?(?: ?[-–] ?\d{{1,3}})? ?(?:h\d\d\b|(?:{_UNIT})\b|['′])"
_LENGTH = re.compile(
    rf"[(\[](?P<bracketed>[^()\[\]]{{1,30}})[)\]]"
    rf"|(?:(?:ca\.|approx\.?|~) ?)?(?<![\w:.])(?P<bare>{_AMOUNT}(?: {_AMOUNT})?)\.?",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"(?<!\S)\d{1,3}(?!\S)")
_NAME_THEN_DETAIL = re.compile(r"(.+?)(?:: | [-–—] )(.+)")
_SEPARATORS = " -–—:,;·.…/"
_LONGEST_LINE = 400
_LONGEST_NAME = 80
_SHORTEST_CLASS_SECONDS = 3_000
_EARLIEST_START = 6 * 60  # Smaller times with no end are a recording's timestamps.


@dataclass(frozen=True)
class Row:
    """One part of a timetable. `start` and `end` are text offsets; `starts` and `ends` are minutes of the day."""

    start: int
    end: int
    name: str
    detail: str = ""
    seconds: float | None = None
    starts: int | None = None
    ends: int | None = None

    @property
    def is_timed(self) -> bool:
        return self.seconds is not None or self.starts is not None


def words_of(line: str) -> str:
    """Return a line's words without the marks of a heading, a list or a table."""
    line = line.removeprefix("[say] ").lstrip("# ")
    item = LIST_ITEM.match(line)
    return plain(line[item.end() if item else 0 :].replace("|", " "))


def is_marked(line: str) -> bool:
    """Return whether the line is a note, or a cue in Stillroom's own form."""
    return bool(re.match(r">|\\?\[(?!say\]|\d)", line))


def names_columns(line: str) -> bool:
    words = vocabulary.tokens(line)
    return bool(words) and vocabulary.COLUMN_WORDS.issuperset(set(words) - {"-"})


def timetable_rows(text: str) -> list[Row]:
    rows: list[Row] = []
    counts_minutes = False  # Whether a column of bare numbers is headed "Minutes".
    for line in re.finditer(r"\S.*", text):
        if len(line[0]) > _LONGEST_LINE or is_marked(line[0]) or line[0].startswith("# "):
            rows.append(Row(*line.span(), ""))
        elif names_columns(line[0]) and not any(row.is_timed for row in rows[-50:]):
            counts_minutes |= not vocabulary.MINUTE_WORDS.isdisjoint(vocabulary.tokens(line[0]))
        else:
            rows.append(_row(Row(*line.span(), words_of(line[0])), counts_minutes))
    found = _with_lengths([row for row in _cells_joined(rows) if row.is_timed and is_a_name(row.name)])
    return _without_totals(found)


def _row(row: Row, counts_minutes: bool) -> Row:
    if not re.search(r"\d|\)", row.name):
        return row
    row = _with_times(row)
    before, after = row.name, ""
    for found in _LENGTH.finditer(row.name):
        length = length_in(found["bracketed"] or found["bare"], however_long=True)
        start, rest = row.name[: found.start()], row.name[found.end() :]
        # A length inside a sentence does not count: "We sit for 20 minutes and then talk".
        stands_apart = found["bracketed"] or not start or not rest.strip()[:1].islower()
        if length and length.seconds >= 60 and stands_apart and not ends_a_sentence(start.rstrip(". ") + start[-2:-1]):
            row, before, after = replace(row, seconds=length.midpoint), start, rest
            break
    else:
        if counts_minutes and (numbers := list(_BARE_NUMBER.finditer(row.name))) and int(numbers[-1][0]):
            last = numbers[-1]
            row, before, after = replace(row, seconds=int(last[0]) * 60), before[: last.start()], before[last.end() :]
    if not row.is_timed:
        return row
    before, after = before.lstrip(_SEPARATORS), after.lstrip(_SEPARATORS)
    name, detail = (before, after) if has_words(before) else (after, "")
    if not is_a_name(name.rstrip(_SEPARATORS) if row.seconds else name) and (two := _NAME_THEN_DETAIL.match(name)):
        name, detail = two[1], f"{two[2]} {detail}"
    return replace(row, name=name.rstrip(_SEPARATORS if name is before and row.seconds else " -–—:,"), detail=detail)


def _with_times(row: Row) -> Row:
    found = _OPENING_TIMES.match(row.name) or _CLOSING_TIMES.search(row.name)
    if (
        not found
        or not re.search(r"\d[:.h]\d|[apu]|\dh.*\dh", found[0].lower())
        or (found.start() and not found["ends"])
    ):
        return row
    if not found["ends"] and re.fullmatch(r"[0-4]h\d\d", found["starts"]):  # "1h30" is a length.
        return row
    ends = _minutes(found["ends"]) if found["ends"] else None
    starts = _minutes(found["starts"])
    if ends is not None and 0 <= ends - starts - 720 < 720 and "p" in found["ends"].lower():  # "7:00-7:20 pm"
        starts += 720
    return replace(row, name=(row.name[: found.start()] + row.name[found.end() :]).strip(), starts=starts, ends=ends)


def _minutes(time: str) -> int:
    hours, minutes, *_ = [*map(int, re.findall(r"\d+", time)), 0]
    if half := re.search("[ap]", time.lower()):
        hours = hours % 12 + 12 * (half[0] == "p")
    return hours * 60 + minutes


def is_a_name(words: str) -> bool:
    return has_words(words) and len(words) <= _LONGEST_NAME and (words[-1] == "?" or not ends_a_sentence(words))


def _cells_joined(lines: list[Row]) -> list[Row]:
    """Join the cells of a table that came with each cell on a line of its own."""
    rows: list[Row] = []
    for line in lines:
        last = rows[-1] if rows else Row(0, 0, "")
        names_the_last = last.is_timed and not last.name and line.starts is None and is_a_name(line.name)
        times_the_last = not line.name and line.starts is None and line.seconds and not last.seconds
        if names_the_last or (times_the_last and (last.is_timed or is_a_name(last.name))):
            seconds = last.seconds or line.seconds
            rows[-1] = replace(last, end=line.end, name=last.name or line.name, seconds=seconds)
            rows[-1] = replace(rows[-1], detail=f"{last.detail} {line.detail}".strip())
        else:
            rows.append(line)
    return rows


def _with_lengths(rows: list[Row]) -> list[Row]:
    """Give each row a length from its times. One with only a start lasts until the next. Times may wrap at twelve."""
    if not rows:
        return rows
    has_real_starts = (rows[0].starts or 0) >= _EARLIEST_START
    spans = [
        None if row.starts is None or ends is None else (ends - row.starts) % 720
        for row, following in pairwise([*rows, Row(0, 0, "")])
        for ends in [row.ends if row.ends is not None else following.starts if has_real_starts else None]
    ]
    # From 0:00, "0:00-0:15" counts hours and minutes, and "0:00-2:00" minutes and seconds.
    unit = 1 if rows[0].starts == 0 and median([span for span in spans if span] or [0]) >= 60 else 60
    timed = []
    for row, span in zip(rows, spans, strict=True):
        seconds = span * unit if span and (row.ends is not None or not row.seconds) else row.seconds
        name = re.sub(rf"^{span} | {span}$", "", row.name) if span else row.name
        timed.append(replace(row, name=name, seconds=seconds))
    return timed


def _without_totals(rows: list[Row]) -> list[Row]:
    """Drop rows that give the length of the whole class: a title, or a line such as "Total"."""
    rows = [row for row in rows if not _names_a_total(row.name)]
    if rows and (rows[0].seconds or 0) > bounds.SILENCE_SECONDS:
        return rows[1:]
    if len(rows) < 4:
        return rows
    first, second = rows[:2]
    if first.starts is not None:
        is_title = first.starts == second.starts and (first.seconds or 0) > (second.seconds or 0)
    else:
        parts = sum(row.seconds or 0 for row in rows[1:])
        is_title = max(_SHORTEST_CLASS_SECONDS, 0.9 * parts) <= (first.seconds or 0) <= 1.34 * parts
    return rows[1:] if is_title else rows


def _names_a_total(name: str) -> bool:
    words = set(vocabulary.tokens(name))
    return bool(words & vocabulary.TOTAL_WORDS) and words <= vocabulary.TOTAL_WORDS | vocabulary.COLUMN_WORDS
