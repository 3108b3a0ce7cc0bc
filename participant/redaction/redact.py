"""An answer as it will be stored."""

from collections.abc import Iterable
from dataclasses import dataclass

from participant.redaction.contacts import without_contacts
from participant.redaction.names import find_names


@dataclass(frozen=True)
class Redacted:
    text: str
    names: list[str]  # What was taken for a name, so that the writer can keep it after all.


def redact(text: str, keep: Iterable[str] = ()) -> Redacted:
    """Contact details always go. A name stays if all its words are in `keep`."""
    kept = {word for entry in keep for word in entry.casefold().split()}
    text = without_contacts(text)
    names = []
    for start, end in reversed(find_names(text)):
        if not kept.issuperset(text[start:end].casefold().split()):
            names.append(text[start:end])
            text = f"{text[:start]}[name]{text[end:]}"
    return Redacted(text, list(dict.fromkeys(reversed(names))))
