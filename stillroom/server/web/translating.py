"""Choose each page's language, and give templates their translations."""

from datetime import date
from importlib.resources import files

from flask import Flask, g, request
from flask_babel import Babel, format_date

LANGUAGES = ("en", "de", "es", "fr")


def install(app: Flask) -> None:
    translations = str(files("stillroom.language") / "translations")
    Babel(app, default_translation_directories=translations, locale_selector=_language)
    app.jinja_env.globals["language"] = _language
    app.jinja_env.filters["long_date"] = _long_date


def _language() -> str:
    """Return the wall's chosen language, or else the browser's first that we have, ignoring its region."""
    if chosen := g.get("language"):
        return str(chosen)
    wanted = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((language for language in wanted if language in LANGUAGES), "en")


def _long_date(milliseconds: int) -> str:
    return str(format_date(date.fromtimestamp(milliseconds / 1000), "long"))
