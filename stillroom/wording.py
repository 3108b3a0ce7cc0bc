"""Lengths, dates and counts in words, for templates."""

from collections.abc import Callable
from datetime import datetime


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


def day(milliseconds: int) -> str:
    moment = datetime.fromtimestamp(milliseconds / 1000)
    return f"{moment.day} {moment:%B %Y}"


FILTERS: dict[str, Callable[..., str]] = {
    "duration": duration,
    "clock_time": clock_time,
    "about": about,
    "counted": counted,
    "day": day,
}
