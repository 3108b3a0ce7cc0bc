"""Finding out whether an https address leads to this server. Looking up a name blocks, so this runs in the worker."""

import json
import socket
import ssl
from contextlib import closing
from http.client import HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from stillroom.language.translatable import _
from stillroom.server.reach.standing import Standing

PATH = "/reachable"
_PATIENCE_SECONDS = 8
_CAUSES = {
    socket.gaierror: _(
        "Its name cannot be found. A new one can take ten minutes, and this computer needs the internet."
    ),
    ssl.SSLCertVerificationError: _("Its certificate is not one that browsers would trust."),
    ValueError: _("Something answers there, but it is not this Stillroom."),
    Exception: _("Nothing there takes the connection."),
}


def probe(address: str, server_id: str) -> Standing:
    try:
        reply = json.loads(_fetch(address))
        if not isinstance(reply, dict) or reply.get("id") != server_id:
            raise ValueError
    except (OSError, ValueError, HTTPException) as error:
        return Standing("no_answer", detail=next(cause for kind, cause in _CAUSES.items() if isinstance(error, kind)))
    if reply["looks_local"]:
        return Standing(
            "no_answer", detail=_("Its proxy hides that visitors are not you. It must send X-Forwarded-For.")
        )
    return Standing("ready")


def _fetch(address: str) -> bytes:
    import truststore  # The system's own certificates. On a Mac, Python may have none.

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with closing(HTTPSConnection(urlsplit(address).netloc, timeout=_PATIENCE_SECONDS, context=context)) as connection:
        connection.request("GET", PATH)
        return connection.getresponse().read(1000)
