"""Email addresses, links, handles and phone numbers, however they are written."""

import re

from participant.redaction.model_files import shipped_lexicon
from participant.redaction.phones import without_phone_numbers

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
    rf"\b(?:https?://|www\.){_PATH}|(?<![\w.@-]){_DOMAIN}"
    rf"(?:(?P<ending>{_ENDINGS})\b(?:[/?]{_PATH})?|(?P<any_ending>[a-z]{{2,12}})/(?=\w){_PATH})",
    re.IGNORECASE,
)
_HANDLE = re.compile(
    r"(?<![\w@])[@＠](?!\d+(?:[:.]\d+)?(?:am|pm)?\b)\w(?:[\w.-]*\w)?(?:@[\w.-]*\w)?|(?<![\w/])/?u/\w{3,}"
)


def without_contacts(text: str) -> str:
    if _SIGN_OF_AN_ADDRESS.search(text):
        text = _EMAIL.sub("[email]", text)
        text = _LINK.sub(lambda found: found[0] if _is_prose(found) else "[link]", text)
        text = _HANDLE.sub("[handle]", text)
    return without_phone_numbers(text)


def _is_prose(link: re.Match[str]) -> bool:
    """Everyday words with no space after a full stop: "in.out/in", "tired.Online"."""
    ending = link["ending"] or ""
    if not (link["any_ending"] or (ending.istitle() and len(ending) > 3)):  # "Example.Com" is still a link.
        return False
    return all(map(_is_everyday, re.split(r"[./,-]+", link[0].lower())))


def _is_everyday(word: str) -> bool:
    if len(word) == 1:
        return word.isdigit()
    traits = shipped_lexicon().traits(word)
    return bool(traits.dictionaries) and traits.frequency > 5 and (traits.english_capitals < 9 or not traits.given_name)
