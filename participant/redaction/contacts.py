"""Email addresses, links, handles and phone numbers, however they are written."""

import re
from itertools import pairwise

# Endings that are also words (.so, .me, .it) are left out, since people skip the space after a full stop.
_ENDINGS = (
    "com|org|net|edu|gov|info|biz|io|co|app|dev|xyz|blog|online|site"
    "|uk|de|fr|nl|ch|ca|au|nz|ie|eu|pl|br|mx|jp|cn|ru|za|tv|ly"
)
_DOMAIN = r"(?:[^\W_][\w-]{0,62}\.){1,6}"
_AT = r"(?: ?[@＠] ?| ?[(\[{] ?at ?[)\]}] ?)"
_DOT = r"(?:\.| (?:dot|punkt|punto|point) | ?[(\[{] ?dot ?[)\]}] ?)"
_PATH = r"""(?:[^\s<>"]*[^\s<>".,;:!?)'’”])?"""
_MAILBOX = r"(?<![\w.+'@-])\w[\w.+'-]{0,63}(?: dot \w{1,30}){0,2}"

# Far quicker than the three patterns below, and absent from most reflections.
_SIGN_OF_AN_ADDRESS = re.compile(r"[@＠/]|\.[\w-]|dot|punkt|punto|point", re.IGNORECASE)
_EMAIL = re.compile(
    rf"{_MAILBOX}(?:[@＠]\w[\w-]*[^\W\d][\w-]*(?:{_DOT}[\w-]+)*"
    rf"|{_AT}[\w-]{{1,63}}(?:{_DOT}[\w-]{{2,63}}){{1,4}}(?<=[^\W\d])"
    rf"| (?:at|arroba) (?:[\w-]{{1,63}}{_DOT}){{1,3}}(?:{_ENDINGS})\b(?!/))",
    re.IGNORECASE,
)
_LINK = re.compile(
    rf"\b(?:https?://|www\.){_PATH}|(?<![\w.@-]){_DOMAIN}(?:(?:{_ENDINGS})\b(?:[/?]{_PATH})?|[a-z]{{2,12}}/(?=\w){_PATH})",
    re.IGNORECASE,
)
_HANDLE = re.compile(
    r"(?<![\w@])[@＠](?!\d+(?:[:.]\d+)?(?:am|pm)?\b)\w(?:[\w.-]*\w)?(?:@[\w.-]*\w)?|(?<![\w/])/?u/\w{3,}"
)
_DIGITS = re.compile(
    r"(?<![A-Za-z\d])(?:[+＋] ?|\(\+?)?\d(?:(?:[ \u00a0\u202f]?[-–‑/()]?[ \u00a0\u202f]?|\.|\) ?\()\d){6,}"
    r"(?![\da-f]*[a-f][\da-f]*\b)"  # Digits that run on into such letters are a reference, not a number to ring.
)
_DIGIT_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_SPOKEN_DIGIT = rf"(?:oh|double|triple|{'|'.join(_DIGIT_WORDS)})"
_SPOKEN_DIGITS = re.compile(rf"\b{_SPOKEN_DIGIT}(?:[ ,-]+{_SPOKEN_DIGIT}){{6,}}\b", re.IGNORECASE)
_YEAR = r"(?:19|20)\d\d"
_DAY = r"[0-3]?\d"
_DATES_AND_TIMES = re.compile(
    rf"(?:(?:{_YEAR}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}(?:[-/.] ?){_DAY}[-/.] ?(?:{_YEAR}|\d\d(?!\.))"
    rf"|{_YEAR}|[0-2]?\d\.[0-5]\d)"
    r"(?: ?[-–/] ?| \(?|$)){1,4}(?:[0-2]?\d)?|\d{1,3}(?:[ .]000){2,}"
)


def without_contacts(text: str) -> str:
    if _SIGN_OF_AN_ADDRESS.search(text):
        text = _HANDLE.sub("[handle]", _LINK.sub("[link]", _EMAIL.sub("[email]", text)))
    text = _DIGITS.sub(lambda found: "[phone]" if _is_phone_number(found[0]) else found[0], text)
    return _SPOKEN_DIGITS.sub(lambda found: found[0] if _counts(_spoken(found[0])) else "[phone]", text)


def _is_phone_number(digits: str) -> bool:
    if digits[0] in "+＋":
        return True
    groups = re.findall(r"\d+", digits)
    return not _DATES_AND_TIMES.fullmatch(digits.lstrip("(")) and not _counts([int(group[:9]) for group in groups])


def _spoken(words: str) -> list[int]:
    return [_DIGIT_WORDS.index(word) if word in _DIGIT_WORDS else 0 for word in re.findall(r"\w+", words.lower())]


def _counts(numbers: list[int]) -> bool:
    """People count breaths: "1 2 3 4 1 2 3 4", "4-7-8 4-7-8"."""
    in_order = sum(abs(later - earlier) == 1 for earlier, later in pairwise(numbers))
    repeats = numbers[: len(numbers) // 2] == numbers[len(numbers) // 2 :]
    return len(numbers) > 3 and max(numbers) <= 21 and (repeats or in_order * 4 >= (len(numbers) - 1) * 3)
