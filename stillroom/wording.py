"""Lengths, sizes, figures and dates, as the reader's language writes them."""

from collections.abc import Iterable
from datetime import datetime

from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from stillroom import bounds
from stillroom.language.speaking import current_locale
from stillroom.language.translatable import Translatable, _, ngettext


def duration(seconds: float) -> Translatable:
    minutes, rest = divmod(seconds, 60)
    if not minutes:
        return _("%(seconds)s s", seconds=rest)
    if not rest:
        return _("%(minutes)s min", minutes=minutes)
    return _("%(minutes)s min %(seconds)s s", minutes=minutes, seconds=rest)


def clock_time(milliseconds: int) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}:{seconds:02}"


def about(milliseconds: int) -> Translatable:
    return ngettext("%(num)s minute", "%(num)s minutes", max(1, round(milliseconds / 60_000)))


def hours_and_minutes(milliseconds: int) -> Translatable:
    hours, minutes = divmod(max(1, round(milliseconds / 60_000)), 60)
    if hours < 2:
        return _("%(minutes)s min", minutes=hours * 60 + minutes)
    if not minutes:
        return _("%(hours)s h", hours=hours)
    return _("%(hours)s h %(minutes)s min", hours=hours, minutes=minutes)


def megabytes(size: int) -> Translatable:
    return _("%(size)s MB", size=max(round(size / bounds.MEGABYTE, 1), 0.1))


# The rest give text at once, in the language in force.


def figure(number: float, *, signed: bool = False) -> str:
    """To two places at most, with a true minus sign."""
    rounded = round(number, 2)
    sign = "−" if rounded < 0 else "+" if signed and rounded else ""
    return sign + format_decimal(abs(rounded), locale=current_locale())


def percent_of(part: int, whole: int) -> str:
    """A half always rounds up. Python's `round` would take it to the even number."""
    return format_percent((200 * part + whole) // (2 * whole) / 100, locale=current_locale())


def listed(items: Iterable[object]) -> str:
    return format_list([str(item) for item in items], locale=current_locale())


def day(milliseconds: int) -> str:
    return format_date(datetime.fromtimestamp(milliseconds / 1000), "long", locale=current_locale())


def day_and_time(milliseconds: int) -> str:
    return f"{day(milliseconds)}, {hour_of(datetime.fromtimestamp(milliseconds / 1000))}"


def hour_of(moment: datetime) -> str:
    return format_time(moment.time(), "short", locale=current_locale())


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
