"""A message id with its values. It becomes words only when it is shown, in the language of whoever reads it."""

import re
from dataclasses import dataclass, replace
from typing import Self

from babel.numbers import format_decimal
from markupsafe import Markup, escape

from stillroom.language.catalogues import catalogue, key_of
from stillroom.language.speaking import current_language, current_locale

_BLANK = re.compile(r"%\((\w+)\)s")


@dataclass(frozen=True)
class Translatable:
    id: str  # The English, with a blank such as %(title)s for each value.
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    count: float = 1
    context: str = ""

    def __str__(self) -> str:
        values = dict(self.values)
        return _BLANK.sub(lambda blank: _written(values[blank[1]]), self._pattern())

    def filled(self, **values: object) -> Self:
        """Return it with more values, or other ones."""
        return replace(self, values=tuple((dict(self.values) | values).items()))

    def for_a_page(self) -> str:
        """Return plain text, unless a value is markup. Then everything else is escaped."""
        values = dict(self.values)
        if not any(isinstance(value, Markup) for value in values.values()):
            return str(self)
        return Markup(_BLANK.sub(lambda blank: escape(_written(values[blank[1]])), escape(self._pattern())))

    def _pattern(self) -> str:
        found = catalogue(current_language()).messages.get(key_of(self.id, self.context))
        if isinstance(found, dict):
            return found.get(current_locale().plural_form(self.count), found["other"])
        return found or (self.id if self.count == 1 else self.plural)


def _(message_id: str, /, **values: object) -> Translatable:
    """A value is text, a number, or another Translatable."""
    return Translatable(message_id, tuple(values.items()))


def ngettext(singular: str, plural: str, count: float, /, **values: object) -> Translatable:
    """The count fills the blank %(num)s."""
    return Translatable(singular, (("num", count), *values.items()), plural, count)


def pgettext(context: str, message_id: str, /, **values: object) -> Translatable:
    """For English that has two meanings, as "Back" has."""
    return Translatable(message_id, tuple(values.items()), context=context)


def _written(value: object) -> str:
    if isinstance(value, int | float):
        return format_decimal(value, locale=current_locale())
    return value if isinstance(value, str) else str(value)
