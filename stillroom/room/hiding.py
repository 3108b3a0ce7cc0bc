"""The one change that a released answer's words may still take: having more of them hidden."""

import re
from collections.abc import Sequence

from stillroom.language.phrases import replace_phrases

_MARK = re.compile(r"(\[…\]|\[name\]|█+)")


def with_more_hidden(stored: str, sent: str, hidden: Sequence[str]) -> str | None:
    """Return what to store if `sent` is the stored text with the same or fewer words in sight, or else None."""
    if _only_hides(sent, of=stored):
        return sent
    # The phone does not know what the teacher has blacked out, and must not bring that back.
    if "█" in stored and _only_hides(both := replace_phrases(stored, hidden, "[…]"), of=sent):
        return both
    return None


def _only_hides(text: str, *, of: str) -> bool:
    """Return whether `text` is `of`, with a mark in place of some of it. A pattern could take exponential time."""
    first, *rest = _MARK.split(text)[::2]
    if not rest or not (of.startswith(first) and of.endswith(rest[-1])):
        return text == of
    done = len(first)
    for piece in rest[:-1]:
        if (found := of.find(piece, done + 1)) < 0:
            return False
        done = found + len(piece)
    return done < len(of) - len(rest[-1])
