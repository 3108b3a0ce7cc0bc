"""Finding a phrase in what people wrote."""

import re
from collections.abc import Iterable

_SPACED_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"
_WORD_EDGE = rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"


def whole_phrases(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of them in any case, spacing or kind of apostrophe, but "Ann" is not in "annoyed"."""
    patterns = (
        r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())
        for phrase in sorted(phrases, key=len, reverse=True)
    )
    return re.compile(f"{_WORD_EDGE}(?:{'|'.join(patterns)}){_WORD_EDGE}", re.IGNORECASE)
