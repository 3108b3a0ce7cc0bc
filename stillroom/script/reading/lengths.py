"""Finding a length of time, or a range, among a phrase's symbols."""

import re

from stillroom.script.pace import Length
from stillroom.script.reading.vocabulary import LANGUAGES, tokens

_SECONDS_IN = {"MS": 0.001, "SEC": 1, "MIN": 60, "HOUR": 3600}
_FRACTIONS = {"HALF": 0.5, "QUARTER": 0.25}

# Each piece ends in a space, so that they join without cutting a symbol in two.
_NUMBER = r"(?:\d+(?:\.\d+)? |A )"
_AND_A_HALF = r"(?:AND (?:A )?HALF )"
_AMOUNT = rf"(?:{_NUMBER}?(?:HALF |QUARTER |PLUS [\d.]+ )(?:A )?|{_NUMBER}{_AND_A_HALF}?)"
_PART = rf"(?:{_AMOUNT}(?:MS|SEC|MIN|HOUR) )"
_CLOCK = r"(?:\d+(?::\d\d){1,2} (?:MIN |SEC )?)"
_LENGTH = rf"(?:{_CLOCK}|{_PART}(?:(?:AND )?{_PART}|{_AND_A_HALF}|(?<=MIN )\d\d? (?!TIMES|BELL|\?))?)"
_SPAN = re.compile(
    rf"(?<!\S)(?:BETWEEN (?P<least>{_CLOCK}|{_PART}|{_AMOUNT})AND (?P<most>{_LENGTH})"
    rf"|(?P<first>{_LENGTH}|{_AMOUNT})(?:TO |- )(?P<last>{_LENGTH})"
    rf"|(?P<only>{_LENGTH})(?:TO (?P<more>\d+ ))?)"
)
_MINUTES_AFTER_HOURS = re.compile(r"(?<=\dh)(\d\d)$")  # "1h30"
_UNIT_AND_A_HALF = re.compile(r"(?:^|(?<=SILENCE ))MIN AND HALF")  # "minuto y medio"
# "30-second", "demi-minute" and "one-and-a-half" have hyphens that do not make a range.
_JOINING_HYPHEN = re.compile(r"- (?=MS|SEC|MIN|HOUR|AND|HALF|QUARTER|TO)|(?<=AND )- |(?<=TO )- |(?<=HALF )- ")


def take_length(symbols: str) -> tuple[Length | None, list[str]]:
    """The first length, and the symbols that are left without it."""
    symbols = _JOINING_HYPHEN.sub("", symbols + " ")
    symbols = _UNIT_AND_A_HALF.sub(r"A \g<0>", symbols)
    span = _SPAN.search(symbols)
    if not span:
        return None, symbols.split()
    sides = [side.split() for side in span.groups() if side]
    # In "1-2 min" and "a minute or two", one side borrows the other's unit.
    unit = next((symbol for side in sides for symbol in side if symbol in _SECONDS_IN), "SEC")
    least, *most = sorted({rounded(_seconds(side, unit)) for side in sides})
    return Length(least, *most), (symbols[: span.start()] + symbols[span.end() :]).split()


def length_in(sentence: str, *, however_long: bool = False) -> Length | None:
    """A length that is mentioned in ordinary speech."""
    words = tokens(_MINUTES_AFTER_HOURS.sub(r" \1 min", sentence))
    lengths = (take_length(language.symbols(words))[0] for language in LANGUAGES)
    return next((length for length in lengths if length and (however_long or length.is_usable)), None)


def rounded(seconds: float) -> float:
    """To the millisecond, and whole seconds as integers."""
    seconds = round(seconds, 3)
    return int(seconds) if seconds == int(seconds) else seconds


def clock_seconds(clock: str) -> int:
    return sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))


def _seconds(symbols: list[str], borrowed_unit: str) -> float:
    if ":" in symbols[0]:
        return clock_seconds(symbols[0])
    total, unit = 0.0, ""
    amount: list[str] = []
    for symbol in symbols:
        if symbol in _SECONDS_IN:
            total, unit, amount = total + _amount(amount) * _SECONDS_IN[symbol], symbol, []
        else:
            amount.append(symbol)
    if not amount:
        return total
    # What trails a unit is half of it ("a minute and a half") or seconds ("1 min 30").
    trailing_unit = borrowed_unit if not unit else unit if "HALF" in amount else "SEC"
    return total + _amount(amount) * _SECONDS_IN[trailing_unit]


def _amount(symbols: list[str]) -> float:
    numbers = [float(symbol) for symbol in symbols if symbol[0].isdigit()]
    fraction = next((_FRACTIONS[symbol] for symbol in symbols if symbol in _FRACTIONS), None)
    if fraction is None:
        return sum(numbers) if numbers else 1
    if "AND" in symbols:
        return sum(numbers) + (symbols[0] == "A") + fraction
    return (sum(numbers) or 1) * fraction
