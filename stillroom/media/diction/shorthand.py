"""Writing out numbers, symbols and abbreviations as a person would say them, and dropping what nobody would say."""

import re
import unicodedata
from collections.abc import Callable

_Found = re.Match[str]

_UNITS = {"s": "second", "sec": "second", "min": "minute", "h": "hour", "hr": "hour", "wk": "week"}
_UNITS |= {"cm": "centimetre", "km": "kilometre", "ft": "foot"}
_FRACTIONS = {"1/2": "a half", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter", "3/4": "three quarters"}
_MONEY = {"$": "dollar", "£": "pound", "€": "euro"}
_ABBREVIATIONS = {
    r"e\.g\.?|eg\.": "for example",
    r"i\.e\.?|ie\.": "that is,",
    r"vs\.?": "versus",
    r"approx\.?": "approximately",
    r"esp\.": "especially",
    r"incl\.": "including",
    r"a\.k\.a\.?|aka": "also known as",
    r"w/o": "without",
    r"w/(?= )": "with",
    r"b/c": "because",
    r"s/he": "she or he",
    r"and ?/ ?or": "and or",
    r"no\.(?= ?\d+ [a-z])": "number",
    r"p\.(?= ?\d)": "page",
    r"pp\.(?= ?\d)": "pages",
    r"dr\.": "Doctor",
    r"prof\.": "Professor",
    r"ven\.": "Venerable",
    r"rev\.": "Reverend",
    r"mr\.": "Mister",
    r"mrs\.": "Mrs",
    r"ms\.": "Miz",
    r"st\.(?= (?-i:[A-Z]))": "Saint",
    r"mt\.": "Mount",
}
_SMALL = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen"
_TENS = "twenty|thirty|forty|fifty|sixty"
_NUMBER = r"\d+(?:[.:]\d+)?"
_GOES_ON = r"(?:\.(?= +[a-z(]|,))?"  # An abbreviation's full stop, where the sentence has not ended.
_COUNTS_OF_A_BREATH = re.compile(r" (?:breathing|pattern|rhythm|count|technique|method)\b", re.IGNORECASE)
_TAKEN_TOGETHER = ("in/out", "inhale/exhale", "inhalation/exhalation", "up/down", "rise/fall", "rising/falling")
_PHONE_NUMBER = re.compile(r"(?:\d+-){2,}\d{3,}|\d{3}-\d{3}[1-9]")


def written_out(text: str) -> str:
    text = _without_pictures(text)
    for pattern, said in _RULES:
        text = pattern.sub(said, text)
    return text


def _without_pictures(text: str) -> str:
    """An emoji often stands for a full stop, so it leaves a line break if a capital follows."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅓⅔])", " ", text.replace("ॐ", " om ").replace("´", "'"))
    text = re.sub("[←-⇿➔-➿⟵-⟿⬅-⬍]|<?[-=]+>|<-+", ", ", text)
    text = re.sub(r"(?<!\S)(?:[:;]-?[()DP]|<3)(?![^\s.,!])|ℹ", "☺", text)
    text = "".join(map(_letter_or_picture, text))
    text = re.sub(r"☺[☺ ]*(?=[A-Z][a-z])", "\n", text).replace("☺", " ")
    return unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("’", "'")


def _letter_or_picture(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Me") or "\ufe00" <= character <= "\ufe0f":
        return ""
    # An emoji that is newer than this Python is unassigned.
    return "☺" if category in ("So", "Sk", "Co", "Cn") and character != "°" else character


def _address(found: _Found) -> str:
    return found[1].rstrip("/").replace(".", " dot ").replace("/", " slash ").replace("@", " at ")


def _dashed_numbers(found: _Found) -> str:
    numbers = re.findall(_NUMBER, found[0])
    if _PHONE_NUMBER.fullmatch("-".join(numbers)):
        return ", ".join(map(" ".join, numbers))
    is_range = (
        len(numbers) == 2 and numbers[0] != numbers[1] and not _COUNTS_OF_A_BREATH.match(found.string, found.end())
    )
    return (" to " if is_range else ", ").join(numbers)


def _fraction(found: _Found) -> str:
    whole, fraction = found.groups()
    if fraction in _FRACTIONS:
        return f"{whole} and {_FRACTIONS[fraction]}" if whole else _FRACTIONS[fraction]
    is_score = re.fullmatch(r"\d+/(?:5|10|100)", fraction)
    return f"{whole or ''} {fraction.replace('/', ' out of ' if is_score else ' ')}"


def _amount(number: str, unit: str, *, is_adjective: bool = False) -> str:
    return f"{number} {unit if number == '1' or is_adjective else 'feet' if unit == 'foot' else unit + 's'}"


def _measure(found: _Found) -> str:
    before, number, hyphen, unit = found.groups(default="")
    if unit == "s" and re.fullmatch(r"\d{3}0", number):
        return f"{before}{number[:2]} {_decade(number[2:])}"
    if unit == "s" and re.fullmatch(r"(?:your|my|his|her|their|our|early|late) [1-9]0", before.lower() + number):
        return before + _decade(number)
    is_adjective = hyphen == "-" or before.lower() in ("a ", "an ", "this ")
    return before + _amount(number, _UNITS[unit.lower()], is_adjective=is_adjective)


def _decade(tens: str) -> str:
    names = ("hundreds", "tens", "twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties")
    return (*names, "nineties")[int(tens[0])]


def _alternatives(found: _Found) -> str:
    return found[0].replace("/", " and " if found[0].lower() in _TAKEN_TOGETHER else " or ")


_IN_ORDER: list[tuple[str, str | Callable[[_Found], str]]] = [
    (r"(?<![\w.@-])(?:https?://)?((?:[\w@-]+\.)+(?:com|org|net|edu|gov|uk)\b(?:/[\w/-]*)?)", _address),
    (r"(?-i:\b[A-Z](?:-[A-Z]){2,}\b)", lambda found: found[0].replace("-", ".")),
    (r"_+|\.(?: ?\.)+", "…"),
    *((rf"\b(?:{short})(?!\w)", said) for short, said in _ABBREVIATIONS.items()),
    (rf"\betc\b{_GOES_ON}", "et cetera"),
    (r"(?<=\w)\((e?s)\)", r"\1"),
    (r"\b(\d{1,2})[:.]00(?= ?[ap]\.?m\b)", r"\1"),
    (rf"(?<=\d) ?([ap])\.?m\b(?-i:{_GOES_ON})", lambda found: f" {found[1].upper()}.M"),
    (r"(?<=[\dm])(?<!\w\wm)[-–](?=\d+ [AP]\.M)", " to "),
    (r"([$£€])(\d+(?:[.,]\d+)*)", lambda found: _amount(found[2], _MONEY[found[1]])),
    (rf"(?<![\d.:]){_NUMBER}(?: ?[-‐‒–—−] ?{_NUMBER})+", _dashed_numbers),
    (r"\b(\d{1,2}):00\b", r"\1 o'clock"),
    (rf"\b({_SMALL}|{_TENS})–(?=(?:{_SMALL}|{_TENS})\b)", r"\1 to "),
    (rf"\b({_SMALL})-(?=(?:{_SMALL}|{_TENS}) (?:\w+ )?(?:breaths|times|seconds|minutes|rounds)\b)", r"\1 to "),
    (r"(?<![\d:])(\d):(\d)(?![\d:])", r"\1 to \2"),
    (r"(?<![\d/])(?:(\d+) )?(\d+(?:/\d+)+)", _fraction),
    (r"\ba half (?=an? |of |way)", "half "),
    (
        r"(?<=\w)/(min(?:ute)?|sec(?:ond)?|hour|day|week)\b(?<!night/day)",
        lambda found: f" per {_UNITS.get(found[1], found[1])}",
    ),
    (
        rf"\b((?:an?|this|your|my|his|her|their|our|early|late) )?"
        rf"({_NUMBER})([ -]?)({'|'.join(_UNITS)})s?\b(?-i:{_GOES_ON})",
        _measure,
    ),
    (r"\b(min|sec|hr)s\b", lambda found: f"{_UNITS[found[1].lower()]}s"),
    (r"(?<=\d) ?[x×] ?(?=\d)", " times "),
    (r"\b(\d+) ?[x×](?!\w)|(?<!\w)[x×] ?(\d+)\b", lambda found: _amount(found[1] or found[2], "time")),
    (r"[~≈] ?(?=\d)", " about "),
    (r"#(?=\d)", " number "),
    (r"< ?(?=\d)", " less than "),
    (r"> ?(?=\d)", " more than "),
    (r"(?<![\w/'-])[^\W\d][\w'-]*(?:/[^\W\d][\w'-]*)+", _alternatives),
    (r" [-‐‒−]+ |--+|[/|•·()]", ", "),
    (r"[\[\]{}<>*#~^\\†‡§¶]", " "),
    (r"[^\S\n]+", " "),
    (r" ?,[, ]*(?=[,.!?;:…])| (?=[,.!?;:])", ""),
    (r"(?<=[.!?;:…]),", ""),
]
_RULES = [(re.compile(pattern, re.IGNORECASE), said) for pattern, said in _IN_ORDER]
