"""Give each request its browser's language, and give templates and JSON their words in it."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from babel.dates import format_date
from flask import Flask
from flask.json.provider import DefaultJSONProvider
from markupsafe import Markup
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from stillroom.course.classes import ClassDate
from stillroom.language.catalogues import catalogue, languages, own_name
from stillroom.language.speaking import current_language, current_locale, speaking
from stillroom.language.translatable import Translatable, _, ngettext, pgettext
from stillroom.server.web.class_dates import local_start
from stillroom.wording import hour_of


class TranslatingJson(DefaultJSONProvider):
    @staticmethod
    def default(value: Any) -> Any:
        return str(value) if isinstance(value, Translatable) else DefaultJSONProvider.default(value)


def install(app: Flask) -> None:
    for language in languages():
        catalogue(language)  # Reading one takes too long to do while a room is live.
    app.jinja_env.globals.update(
        {function.__name__: _at_once(function) for function in (_, ngettext, pgettext)},
        language=current_language,
        languages={language: own_name(language) for language in languages()},
        browser_words=lambda: catalogue(current_language()).for_browsers,
    )
    app.jinja_env.filters.update(day_and_hour=_day_and_hour, inside=_inside)


def speak_each_browsers_language(app: Flask) -> None:
    """This goes in front of sealed calls, since the request inside one has no headers."""
    inner = app.wsgi_app

    def front(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(browsers_language(environ)):
            return inner(environ, start_response)

    app.wsgi_app = front  # type: ignore[method-assign]


def browsers_language(environ: WSGIEnvironment) -> str:
    """Return the browser's first language that we have, ignoring its region."""
    accepted = parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE"), LanguageAccept)
    wanted = (tag.partition("-")[0].lower() for tag, quality in accepted if quality)
    return next((language for language in wanted if language in languages()), "en")


def _at_once(make: Callable[..., Translatable]) -> Callable[..., str]:
    return lambda *message, **values: make(*message, **values).for_a_page()


def _inside(text: Translatable | str, tag: str, **attributes: str) -> Markup:
    """Return text in an element, to fill a message's blank. No message holds markup itself."""
    written = Markup().join(Markup(' {}="{}"').format(name, value) for name, value in attributes.items())
    return Markup("<{0}{1}>{2}</{0}>").format(tag, written, text)


def _day_and_hour(date: ClassDate) -> str:
    moment = local_start(date)
    return f"{format_date(moment.date(), 'full', current_locale())}, {hour_of(moment)} ({moment:%Z})"
