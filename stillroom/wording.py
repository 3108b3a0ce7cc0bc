"""Lengths, sizes and counts in words, for messages and templates."""

from stillroom import bounds


def duration(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    if not minutes:
        return f"{rest:g} s"
    return f"{minutes:g} min {rest:g} s" if rest else f"{minutes:g} min"


def clock_time(milliseconds: int) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}:{seconds:02}"


def about(milliseconds: int) -> str:
    return counted(max(1, round(milliseconds / 60_000)), "minute")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def megabytes(size: int) -> str:
    return f"{size / bounds.MEGABYTE:g} MB"


def percent_of(part: int, whole: int) -> str:
    """A half always rounds up. Python's `round` would take it to the even number."""
    return f"{(200 * part + whole) // (2 * whole)}%"
