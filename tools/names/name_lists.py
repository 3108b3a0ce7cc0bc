"""Given names and surnames from Faker's locales."""

import pkgutil
from collections import Counter
from functools import cache
from importlib import import_module

import faker.providers.person

from participant.redaction.words import split


@cache
def listed(kind: str) -> Counter[str]:
    """How many locales list each name. `kind` is "first" or "last"."""
    locales = Counter[str]()
    for locale in pkgutil.iter_modules(faker.providers.person.__path__):
        provider = import_module(f"faker.providers.person.{locale.name}").Provider
        lists = [names for title, names in vars(provider).items() if f"{kind}_" in title and "names" in title]
        names = {name for names in lists if isinstance(names, list | tuple | dict | set) for name in names}
        words = {word.text for name in names if isinstance(name, str) for word in split(name)}
        locales.update(sorted(word for word in words if len(word) > 1 and word[0].isupper()))
    return locales
