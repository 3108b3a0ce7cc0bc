"""Phone numbers, as against sums, dates and counted breaths."""

import re
import unicodedata
from itertools import count, pairwise

import phonenumbers
from phonenumbers import PhoneNumber

# Nothing says where a writer is. These countries write their numbers with no leading 0, so one can look like a sum.
_REGIONS = ("US", "ES", "PT", "IT", "PL", "CZ", "DK", "NO", "CL", "PE", "SG", "HK")
_CALLING_CODES = [phonenumbers.country_code_for_region(region) for region in _REGIONS]
_FEWEST_DIGITS = 7
_MOST_DIGITS = 15
# Asking the library is slow. In a text with more long numbers than this, the rest go unasked.
_MOST_LOOKUPS = 12

_DIGITS = re.compile(
    r"(?<![A-Za-z\d])(?P<number>(?:[+＋] ?|\(\+?)?\d(?:(?:[ \u00a0\u202f]?[-–‑/()]?[ \u00a0\u202f]?|\.|\) ?\()\d){6,}+)"
    r"(?P<reference>[a-f][\da-f]*+\b)?"  # Digits that run on into such letters are not a number to ring.
)
_DIGIT_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_SPOKEN_DIGIT = rf"(?:oh|double|triple|{'|'.join(_DIGIT_WORDS)})"
_SPOKEN_DIGITS = re.compile(rf"\b{_SPOKEN_DIGIT}(?:[ ,-]+{_SPOKEN_DIGIT}){{6,}}\b", re.IGNORECASE)
_YEAR = r"(?:19|20)\d\d"
_DAY = r"[0-3]?\d"
_DATES_AND_TIMES = re.compile(
    rf"(?:(?:{_YEAR}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}(?:[-/.] ?){_DAY}[-/.] ?(?:{_YEAR}|\d\d(?!\.))"
    rf"|{_YEAR}|[0-2]?\d\.[0-5]\d)"
    r"(?: ?[-–/] ?| \(?|$)){1,4}(?:[0-2]?\d)?"
)
_WHOLE_AMOUNT = r"[1-9](?:\d*|\d{0,2}(?:[ .\u00a0\u202f]\d{3})+)"
_AMOUNT = re.compile(_WHOLE_AMOUNT)
_PRICE_OR_RANGE = re.compile(rf"{_WHOLE_AMOUNT}(?:\.\d\d?|(?<=00) ?[-–] ?{_WHOLE_AMOUNT}(?<=00))")
_CURRENCY_BEFORE = re.compile(r"(?:[$£€¥₹]|\b(?:usd|eur|gbp|chf|rs)) ?$", re.IGNORECASE)
_CURRENCY_AFTER = re.compile(
    r" ?(?:[$£€¥₹](?!\d)|(?:usd|eur|gbp|chf|euros?|dollars?|pounds|pesos|rupees)\b)", re.IGNORECASE
)


def load_numbering_plans() -> None:
    """The library reads a country's plan, and compiles its patterns, when it first meets a number that fits."""
    for region in _REGIONS:
        for kind in phonenumbers.supported_types_for_region(region):
            phonenumbers.example_number_for_type(region, kind)
    for length in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        for digit in "123456789":
            _is_in_use(digit * length)


def without_phone_numbers(text: str) -> str:
    lookups = count(1)

    def replaced(found: re.Match[str]) -> str:
        number = _without_last_group(found["number"]) if found["reference"] else found["number"]
        written = _in_ascii(number).lstrip("(")
        digits = re.sub(r"\D", "", written)
        if len(digits) < _FEWEST_DIGITS or _is_something_else(written):
            return found[0]
        if _AMOUNT.fullmatch(written) and (
            _is_plainly_a_sum(digits, found) or (next(lookups) <= _MOST_LOOKUPS and not _could_be_dialled(digits))
        ):
            return found[0]
        return "[phone]" + found[0][len(number) :]

    text = _DIGITS.sub(replaced, text)
    return _SPOKEN_DIGITS.sub(lambda found: found[0] if _counts(_spoken(found[0])) else "[phone]", text)


def _without_last_group(number: str) -> str:
    groups = list(re.finditer(r"\d+", number))
    return number[: groups[-2].end()] if len(groups) > 1 else ""


def _in_ascii(number: str) -> str:
    return number if number.isascii() else "".join(str(unicodedata.decimal(sign, sign)) for sign in number)


def _is_something_else(written: str) -> bool:
    if written[0] in "+＋":
        return False
    groups = [int(group[:9]) for group in re.findall(r"\d+", written)]
    return bool(_DATES_AND_TIMES.fullmatch(written) or _PRICE_OR_RANGE.fullmatch(written)) or _counts(groups)


def _is_plainly_a_sum(digits: str, found: re.Match[str]) -> bool:
    before = _CURRENCY_BEFORE.search(found.string, max(0, found.start() - 4), found.start())
    is_round = digits.endswith("000" if len(digits) < 10 else "00000")
    return bool(before or _CURRENCY_AFTER.match(found.string, found.end())) or is_round


def _could_be_dialled(digits: str) -> bool:
    """Ten digits or more are seldom a sum, and may be a number from anywhere that has lost its 0 or its +."""
    return (len(digits) >= 10 and not digits.endswith("000")) or (len(digits) <= _MOST_DIGITS and _is_in_use(digits))


def _is_in_use(digits: str) -> bool:
    # Seven digits are a whole number only on a few old lines, and far more often a sum.
    numbers = (PhoneNumber(code, int(digits)) for code in _CALLING_CODES)
    return len(digits) > _FEWEST_DIGITS and any(map(phonenumbers.is_valid_number, numbers))


def _spoken(words: str) -> list[int]:
    return [_DIGIT_WORDS.index(word) if word in _DIGIT_WORDS else 0 for word in re.findall(r"\w+", words.lower())]


def _counts(numbers: list[int]) -> bool:
    """People count breaths: "1 2 3 4 1 2 3 4", "4-7-8 4-7-8"."""
    in_order = sum(abs(later - earlier) == 1 for earlier, later in pairwise(numbers))
    rounds = (length for length in range(1, len(numbers) // 2 + 1) if len(numbers) % length == 0)
    repeats = any(numbers[length:] == numbers[:-length] for length in rounds)
    return len(numbers) > 3 and max(numbers) <= 21 and (repeats or in_order * 4 >= (len(numbers) - 1) * 3)
