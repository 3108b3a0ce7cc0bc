"""An answer as it will be stored."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from participant.redaction.contacts import without_contacts
from participant.redaction.names import find_names
from stillroom.language.phrases import whole_phrases

_LABEL = re.compile(r"(\[(?:name|email|link|handle|phone)\])")


@dataclass(frozen=True)
class Redacted:
    text: str
    names: list[str]  # What was taken for a name, so that the writer can keep it after all.


def redact(text: str, keep: Iterable[str] = (), hide: Sequence[str] = ()) -> Redacted:
    """Contact details always go. A name stays if all its words are in `keep`, and the words in `hide` go."""
    kept = {word for entry in keep for word in entry.casefold().split()}
    text = without_contacts(text)
    names = []
    for start, end in reversed(find_names(text)):
        if not kept.issuperset(text[start:end].casefold().split()):
            names.append(text[start:end])
            text = f"{text[:start]}[name]{text[end:]}"
    # Last, since a hidden word such as "sister" may be what shows that the next one is a name.
    return Redacted(_without(text, hide) if hide else text, list(dict.fromkeys(reversed(names))))


def _without(text: str, words: Sequence[str]) -> str:
    hidden = whole_phrases(words)
    return "".join(part if _LABEL.fullmatch(part) else hidden.sub("[…]", part) for part in _LABEL.split(text))
