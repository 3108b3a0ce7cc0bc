"""Which pages may open a socket, and which forwarded headers are trusted."""

import logging
from wsgiref.types import WSGIEnvironment

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface
from werkzeug.middleware.proxy_fix import ProxyFix

from stillroom.settings import Settings


class OwnOrigin:
    """Allows sockets only from our own pages. Engine.IO's check would believe forwarded headers from anyone."""

    def __init__(self, public_url: str | None) -> None:
        self._public_url = public_url
        self._has_warned = False

    def __call__(self, origin: str | None, environ: WSGIEnvironment) -> bool:
        host = environ.get("HTTP_HOST")
        if origin is None or origin in (self._public_url, f"http://{host}", f"https://{host}"):
            return True
        if not self._has_warned:
            self._has_warned = True
            logging.getLogger(__name__).warning(
                "A page at another address was refused a connection. If Stillroom is behind a proxy, "
                "set --public-url (STILLROOM_PUBLIC_URL) to the address that people open, with its port."
            )
        return False


class _SecureOverHttps(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def fit_behind_proxy(app: Flask, settings: Settings) -> None:
    """Set up secure cookies and forwarded headers. Call it after Socket.IO is attached, so that sockets get them."""
    app.jinja_env.globals["public_url"] = settings.public_url
    app.session_interface = _SecureOverHttps()
    if settings.trust_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1)  # type: ignore[method-assign]
