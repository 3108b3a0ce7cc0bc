"""The ways in which a caller shows who it is. A teacher's key and cookie count only where nobody could read them."""

import hmac
from dataclasses import dataclass

from flask import current_app, session

from facilitator.access import Access
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.arrival import is_private
from stillroom.server.web.services import use
from stillroom.store.teacher.keys import Facilitators, Link, Remotes


@dataclass(frozen=True)
class Key:
    """A teacher's key or a remote's, as a program sends it."""

    key: str
    is_private: bool

    def access(self) -> Access:
        if self.is_private and (link := use(Facilitators).link_of(self.key)):
            return Access(link.owner)
        if room_id := use(Remotes).room_of(self.key):
            return Access(only_room=room_id)
        raise _not_signed_in() if self.is_private else _not_private()


@dataclass(frozen=True)
class Cookie:
    """It names a teacher, with a mark that stops fitting when her link is replaced or removed."""

    owner: str
    mark: str

    def access(self) -> Access:
        link = use(Facilitators).current_link(self.owner)
        if not link or self.mark != _mark_of(link):
            raise _not_signed_in()
        return Access(self.owner)


@dataclass(frozen=True)
class Sealed:
    """The public key with which a remote sealed its call."""

    public_key: str

    def access(self) -> Access:
        if not (room_id := use(Remotes).room_sealed_by(self.public_key)):
            raise Refusal("not_signed_in", _("This remote was revoked, or its room has ended."))
        return Access(only_room=room_id)


Credential = Key | Cookie | Sealed


def credential_in(key: str | None) -> Credential:
    """Return the key if this request gave one, or else its cookie."""
    if key:
        return Key(key, is_private())
    _require_private()
    if "key" in session:  # A browser may still hold the cookie of an earlier release, which had the key in it.
        sign_in_with(session.pop("key"))
    return Cookie(session.get("teacher", ""), session.get("mark", ""))


def sign_in_with(key: str) -> None:
    _require_private()
    if not (link := use(Facilitators).link_of(key)):
        raise _not_signed_in()
    session.pop("key", None)
    session.update(teacher=link.owner, mark=_mark_of(link))
    session.permanent = True


def _require_private() -> None:
    if not is_private():
        if session:
            session.clear()  # So that the browser stops sending it in clear.
        raise _not_private()


def _mark_of(link: Link) -> str:
    return hmac.new(current_app.config["SECRET_KEY"].encode(), link.key_hash.encode(), "sha256").hexdigest()[:32]


def _not_signed_in() -> Refusal:
    return Refusal(
        "not_signed_in", _("Open the console link that Stillroom printed when it started, or that you were given.")
    )


def _not_private() -> Refusal:
    return Refusal(
        "not_signed_in",
        _(
            "A teacher’s key is taken only over https, or on the computer that runs Stillroom. "
            "From here, use a remote’s."
        ),
    )
