"""How to join a room, as shown to the people in it."""

from dataclasses import dataclass

import segno
from flask import request
from markupsafe import Markup

from stillroom.addresses import is_this_computer_only, join_addresses
from stillroom.settings import Settings


@dataclass(frozen=True)
class WayIn:
    address: str
    path: str

    @property
    def url(self) -> str:
        return self.address + self.path

    @property
    def typed(self) -> str:
        return self.address.partition("://")[2]

    @property
    def reaches_phones(self) -> bool:
        return not is_this_computer_only(self.address)

    @property
    def qr(self) -> Markup:
        code = segno.make(self.url, error="m", micro=False)
        return Markup(code.svg_inline(omitsize=True, border=3, svgclass="qr", lineclass=None, title=self.url))


def ways_in(settings: Settings, path: str) -> list[WayIn]:
    """Best first. An address that already brought a browser here over the network is known to work."""
    here = request.host_url.rstrip("/")
    known = [] if settings.public_url or is_this_computer_only(here) else [here]
    return [WayIn(address, path) for address in dict.fromkeys([*known, *join_addresses(settings)])]


def chosen_way_in(settings: Settings, path: str, address: str | None) -> WayIn:
    """The address that the facilitator picked, if it is one of this computer's."""
    ways = ways_in(settings, path)
    return next((way for way in ways if way.address == address), ways[0])
