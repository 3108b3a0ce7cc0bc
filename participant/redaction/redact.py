"""An answer as it will be stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from participant.redaction.contacts import without_contacts
from participant.redaction.names import shipped_tagger
from participant.redaction.phones import load_numbering_plans
from participant.redaction.words import LABEL
from stillroom import bounds
from stillroom.language.phrases import replace_phrases


@dataclass(frozen=True)
class Redacted:
    text: str
    names: list[str]  # What was taken for a name, so that the writer can keep it after all.


@cache
def prepare_redaction() -> None:
    """Loads all that `redact` needs, so that no answer holds up a room."""
    shipped_tagger()
    load_numbering_plans()


def redact(text: str, keep: Iterable[str] = (), hide: Sequence[str] = ()) -> Redacted:
    """Contact details always go. A name stays if all its words are in `keep`, and the words in `hide` go."""
    kept = {word for entry in keep for word in entry.casefold().split()}
    text = without_contacts(text)
    names, pieces, done = [], [], 0
    for start, end in shipped_tagger().find_names(text):
        if not kept.issuperset(text[start:end].casefold().split()):
            names.append(text[start:end])
            pieces += [text[done:start], "[name]"]
            done = end
    text = "".join(pieces) + text[done:]
    # Last, since a hidden word such as "sister" may be what shows that the next one is a name.
    return Redacted(_without(text, hide) if hide else text, list(dict.fromkeys(names)))


def ordinary_words(text: str, names: Sequence[str]) -> list[str]:
    """Return those names in a short text that are everyday English words, and hardly anyone's given name."""
    is_short = len(text) <= bounds.WORD_CHARACTERS
    return [name for name in names if is_short and all(map(shipped_tagger().is_ordinary, name.casefold().split()))]


def _without(text: str, words: Sequence[str]) -> str:
    # Each label stands aside as a NUL, which no answer or hidden word holds.
    labels = LABEL.findall(text)
    first, *rest = replace_phrases(LABEL.sub("\0", text.replace("\0", "")), words, "[…]").split("\0")
    return first + "".join(label + part for label, part in zip(labels, rest, strict=False))
