"""Blank out what is neither speech nor cue: timestamps and SSML's tags. Offsets stay as they were."""

import re
from itertools import pairwise

from stillroom.language.translatable import _
from stillroom.script.reading.lengths import clock_seconds
from stillroom.script.reading.pieces import Remark

_TIMESTAMP = re.compile(
    r"^ {0,8}(?:[-*] )?[*_\\]{0,3}(?P<bracket>[\[(])?(?P<time>\d{1,3}(?::\d\d){1,2})(?: ?[-–] ?\d{1,3}:\d\d)?"
    r"(?(bracket)\\?[\])])[*_]{0,2}(?: ?[-–—:|])?(?= |$)(?= *(?P<words>\S)?)",
    re.MULTILINE,
)
_IS_SSML = re.compile(r"<(?:speak|break)\b", re.IGNORECASE)
_SSML_TAG = re.compile(
    r"<(?:\?xml|/?(?:speak|prosody|emphasis|voice|lang|say-as|sub|phoneme|mark|p|s|\w{1,12}:[\w-]{1,30}))"
    r"(?:\s[^<>]{0,300})?/?>",
    re.IGNORECASE,
)


def is_ssml(text: str) -> bool:
    return bool(_IS_SSML.search(text))


def mask(text: str) -> tuple[str, Remark | None]:
    """Return the text with timestamps and SSML tags blanked, and a remark for the teacher if it had timestamps."""
    if is_ssml(text):
        text = _SSML_TAG.sub(lambda tag: " " * len(tag[0]), text)
    stamps = list(_TIMESTAMP.finditer(text))
    if not _are_timestamps(stamps):
        return text, None
    message = _(
        "Times that open a line, such as %(time)s, are not spoken and are not silences.", time=stamps[0]["time"]
    )
    # The line breaks make each stamped line a paragraph of its own.
    return _TIMESTAMP.sub(lambda stamp: "\n" * len(stamp[0]), text), Remark(stamps[0].start(), message)


def _are_timestamps(stamps: list[re.Match[str]]) -> bool:
    """Return whether the times that open lines are timestamps and not lengths, mainly by whether they keep rising."""
    times = [clock_seconds(stamp["time"]) for stamp in stamps]
    if not times or any(0 < later <= earlier for earlier, later in pairwise(times)):
        return False
    if times[0] == 0:
        return True
    # "7:00 in the morning" is a time of day, and part of its sentence.
    if times[0] >= 60 and all(stamp[0][-1].isdigit() and (stamp["words"] or "").islower() for stamp in stamps):
        return False
    if any(stamp["words"] for stamp in stamps):
        return len(times) > 1 or bool(stamps[0]["bracket"])
    return len(times) > 1 and not stamps[0]["bracket"]
