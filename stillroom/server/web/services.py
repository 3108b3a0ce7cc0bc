"""How a view gets what it works with: the app provides one object of each class, and a view asks for it by class.

To ask, a module must import the class, so import-linter decides who can reach what.
"""

from typing import TypeVar, cast

from flask import Flask, current_app

from stillroom.settings import Clock

_Service = TypeVar("_Service")


def provide(app: Flask, *services: object) -> None:
    """Make each object available under its class, and under that class's bases."""
    provided = app.extensions.setdefault("services", {})
    for service in services:
        provided.update(dict.fromkeys(type(service).__mro__[:-1], service))


def use(kind: type[_Service]) -> _Service:
    return cast(_Service, current_app.extensions["services"][kind])


def current_clock() -> Clock:
    return cast(Clock, current_app.extensions["clock"])
