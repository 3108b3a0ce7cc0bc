"""Words that are spelt alike and said differently, told apart by their neighbours.

A pattern is matched against the word's clause, in lower case, with `_` in the word's place. The first that fits gives
the sound, and an empty one always fits. If none does, the voice's own guess stands.
"""

import re

_OWNER = r"(?:a|an|the|this|that|your|my|our|their|his|her|its|each|every|any|some|no)"
_OBJECT = r"(?:a|an|the|this|these|those|your|my|our|their|his|her|its|each|any|both|all|it|them|me|us|\w+sel(?:f|ves))"
_DOER = r"(?:i|you|we|they|can|could|will|would|may|might|must|should|don't|cannot|can't|let's|please|gently|slowly)"
_IS = r"(?:am|is|are|was|were|be|been|being|\w+'(?:m|re)|it's|feels?|feeling|felt|stays?|staying|remains?|remaining)"
_DEGREE = r"(?:so|too|very|quite|as|how|more|really|deeply|perfectly|simply)"
_HAS = r"(?:have|has|had|having|\w+'ve|was|were|been|be|is)(?: (?:just|already|ever|never|not|once|all|you))?"
_OPENING = r"^(?:(?:and|then|now|or|just|simply|gently|slowly|softly) )*"
_NOT_A_NOUN = r"(?<!\bthe )(?<!\ba )(?<!\ban )(?<!\byour )(?<!\bof )(?<!\bno )"
_IS_A_VERB = rf"\b{_DOER} _|{_NOT_A_NOUN}_ {_OBJECT}\b"
_APPROACH = r"(?:come|came|coming|get|grow|sit|stand|lean|mov)\w*"
_HOLD = r"(?:hold|held|keep|kept|bring|draw|pull|hug|gather)\w*"

_SOUNDS: dict[str, list[tuple[str, str]]] = {
    "close": [
        (rf"\b(?:to|towards?) a _(?! \w+(?:ion|end|ive|ne))|\bthe _(?: of|$)|\b{_DOER} _(?! to\b|$)", "klˈəʊz"),
        (rf"{_NOT_A_NOUN}_ (?:your|the|both|my|our|their|them|it)\b", "klˈəʊz"),
        (rf"\b{_HOLD} (?:(?!and|then|let|to)\w+ ){{0,3}}_", "klˈəʊs"),
        (r"\b(?:eyes|eyelids|lids|lips|mouth|to) (?:\w+ly )?_(?! together| friend| family)", "klˈəʊz"),
        (
            rf"\b(?:{_IS}|{_DEGREE}|an?|the|your|my|our|in|of|up|{_APPROACH}) _",
            "klˈəʊs",
        ),
        (
            r"_ (?:to|together|enough|at hand|attention|friends?|family|contact|look|relatives?"
            r"|by$|or far|and (?:far|dear|warm|safe|near))\b",
            "klˈəʊs",
        ),
        ("", "klˈəʊz"),
    ],
    "use": [
        (r"\b(?:a|the|its|no|of|in|any|much|good|for|with|make|makes|making|your|their|our) _|_ of\b", "jˈuːs"),
        ("", "jˈuːz"),
    ],
    "live": [
        (
            r"\b(?:a|the|go|goes|going|is|are) _|_ (?:class|session|music|stream|wire|recording|online|event)\w*$",
            "lˈaɪv",
        ),
        ("", "lˈɪv"),
    ],
    "lives": [
        (r"\bwhere (?:the|this|that|your) \w+ _$", "lˈɪvz"),
        (r"\b(?:our|their|your|the|whose|of|many|all|other|past|own|daily|busy|these|those|\w+'s|\w+s') _", "lˈaɪvz"),
        (
            r"\b(?:he|she|it|who|that|which|still|\w+(?:one|body|thing)) _|_ (?:in|inside|within|on|here|there)\b",
            "lˈɪvz",
        ),
    ],
    "read": [
        (rf"\b{_HAS} _|\b(?:he|she|once|recently) _|\byesterday\b.* _|_ .*\b(?:yesterday|ago|last \w+)$", "ɹˈɛd"),
        ("", "ɹˈiːd"),
    ],
    "wind": [
        (
            rf"\b{_OWNER} (?:(?!to|will|can|mind|body|day|path|breath|thoughts)\w+ )?_(?! down$)|\b(?:like|of|as) _",
            "wˈɪnd",
        ),
        (rf"_ (?:down|up|back|{_OBJECT})\b|\b(?:{_DOER}|to|it) _", "wˈaɪnd"),
    ],
    "winds": [
        (r"\b(?:the|of|\w+ strong|cold|warm|worldly) _", "wˈɪndz"),
        (r"_ (?:down|up|its)\b|\b(?:it|that|which|path|road|river|stream|trail|track) _", "wˈaɪndz"),
    ],
    "wound": [
        (rf"\b(?:{_OWNER}|old|deep|open) _", "wˈuːnd"),
        (rf"_ (?:up|down|tight\w*|a?round|its)\b|\b(?:tightly|{_IS}|{_HAS}) _", "wˈaʊnd"),
    ],
    "tear": [
        (r"\bwear and _", "tˈeə"),
        (rf"\b(?:{_OWNER}|single|one) _", "tˈiə"),
        (r"\beyes\b.* _ up|\b(?:you|i) (?:\w+ )?_ up$", "tˈiəɹ"),
        (rf"_ (?:{_OBJECT}|you|up|down|off|out|open|apart|away|at)\b|\b(?:{_DOER}|to) _", "tˈeə"),
    ],
    "tears": [
        (r"_ (?:(?:you|me|us|it|them) (?:apart|down|up|open)|at (?:you|your|the heart))\b", "tˈeəz"),
        ("", "tˈiəz"),
    ],
    "bow": [
        (
            r"_ (?:pose|and arrow|string|tie)\b"
            r"|\b(?:like a|archer's|violin|drawn|(?:draw|tie|string)\w* (?:in )?(?:a|the)) _",
            "bˈəʊ",
        ),
        ("", "bˈaʊ"),
    ],
    "bows": [(r"_ and arrows", "bˈəʊz"), ("", "bˈaʊz")],
    "bowed": [("", "bˈaʊd")],
    "minute": [
        (r"(?:\d|\b(?:one|two|three|five|ten|fifteen|twenty|thirty|last|(?:take|after|for) a)) _", "mˈɪnɪt"),
        (
            r"\b(?:most|so|however|how|very) _(?! by)|_ (?:detail|sensation|movement|change|shift|adjustment|particle"
            r"|vibration|difference|amount|muscle)s?\b",
            "maɪnjˈuːt",
        ),
    ],
    "content": [
        (rf"\b(?:{_OWNER}|mental|emotional|of) _|_ of\b", "kˈɒntɛnt"),
        (rf"\b(?:{_IS}|{_DEGREE}|and) _|_ (?:with|to|and|just|simply)\b|^_$", "kəntˈɛnt"),
    ],
    "present": [
        (r"_ (?:itself|themselves)\b", "pɹɪzˈɛnt"),
        (r"\b(?:you|fully|stay|be) _(?! (?:a|an|the|your|it)\b)", "pɹˈɛzənt"),
    ],
    "presents": [(r"_ (?:itself|you|us|an?)\b", "pɹɪzˈɛnts")],
    "lead": [(r"\b(?:like|of|heavy as|into|with) _(?:$| weights?)|_ weights?\b", "lˈɛd"), ("", "lˈiːd")],
    "contract": [(rf"\b{_OWNER} _", "kˈɒntɹakt"), ("", "kəntɹˈakt")],
    "contracts": [(rf"\b{_OWNER} _", "kˈɒntɹakts"), ("", "kəntɹˈakts")],
    "separate": [
        (rf"\b{_IS} (?:not )?_", "sˈɛpɹət"),
        (rf"{_IS_A_VERB}|\b(?:to|lips|teeth|fingers|clouds) _", "sˈɛpəɹˌeɪt"),
    ],
    "alternate": [
        (r"_ (?:nostril|days)", "ɔːltˈɜːnət"),
        (rf"{_IS_A_VERB}|_ between|\bto _|{_OPENING}_", "ˈɔːltənˌeɪt"),
    ],
    "object": [(rf"\b{_DOER} _", "əbdʒˈɛkt"), ("", "ˈɒbdʒɛkt")],
    "resume": [("", "ɹɪzjˈuːm")],
    "console": [(rf"\b{_OWNER} _", "kˈɒnsəʊl"), ("", "kənsˈəʊl")],
    "excuse": [(_IS_A_VERB, "ɛkskjˈuːz")],
    "project": [(rf"{_IS_A_VERB}|_ onto", "pɹədʒˈɛkt")],
    "record": [(rf"{_IS_A_VERB}|{_OPENING}_ (?:what|how)", "ɹɪkˈɔːd")],
    "permit": [(_IS_A_VERB, "pəmˈɪt")],
    "progress": [(rf"\b{_DOER} _|{_OPENING}_ (?:to|through|up|down)\b", "pɹəɡɹˈɛs")],
    "perfect": [(rf"\b(?:to|{_DOER}) _ {_OBJECT}\b", "pəfˈɛkt"), ("", "pˈɜːfɛkt")],
    "increase": [(rf"{_IS_A_VERB}|{_OPENING}_", "ɪŋkɹˈiːs")],
    "mouth": [(r"\b(?:silently|quietly|can|may|or) _ (?:the|these|them)\b", "mˈaʊð")],
}
_PATTERNS = {word: [(re.compile(pattern), sound) for pattern, sound in rules] for word, rules in _SOUNDS.items()}
_NEIGHBOURS = 8


def sound_between(before: str, word: str, after: str) -> str | None:
    """Return the phonemes of a lower-case word, given the text on each side of it, or None if there is no rule."""
    if word not in _PATTERNS:
        return None
    earlier = re.findall(r"[\w']+", before.rpartition(",")[2].lower())[-_NEIGHBOURS:]
    later = re.findall(r"[\w']+", after.partition(",")[0].lower())[:_NEIGHBOURS]
    clause = " ".join([*earlier, "_", *later])
    return next((sound for pattern, sound in _PATTERNS[word] if pattern.search(clause)), None)
