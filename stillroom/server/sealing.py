"""Opening what phones and remotes seal with NaCl's box. Their half is static/shared/sealing.js.

An envelope is base64 of the sender's public key, a nonce and the box. A reply is the same without the key.
"""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha512

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.settings import Clock
from stillroom.validation import Message, parse

_GOOD_FOR_MS = 20_000  # A phone gives up on a call after 15 s.
_SIZES = (2_048, 8_192, 32_768, 131_072)


class Call(Message):
    at: int  # The server's time, as the sender knows it.
    method: str = ""
    path: str
    known_version: str = ""
    body: str = ""


@dataclass(frozen=True)
class Opened:
    call: Call
    sender: str  # A remote's public key is always the same. A phone makes a new one for each call.
    _box: Box

    def seal(self, message: object) -> str:
        """Seal a message that only the sender can open. Spaces pad it, so that its size says little."""
        text = json.dumps(message, ensure_ascii=False).encode(errors="replace")
        size = next((size for size in _SIZES if len(text) <= size), len(text) + -len(text) % _SIZES[-1])
        return b64encode(self._box.encrypt(text.ljust(size))).decode()


class Seals:
    """Its key is never stored. So no restart or other process takes a replay, and no stolen disk opens a recording."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._key = PrivateKey.generate()
        self._nonces: set[bytes] = set()
        self._older_nonces: set[bytes] = set()
        self._nonces_since = clock()

    def terms(self) -> dict[str, str | int]:
        """Return what a page needs in order to seal a call."""
        return {"key": b64encode(bytes(self._key.public_key)).decode(), "now": self._clock()}

    def open(self, envelope: str | bytes) -> Opened:
        """Open a call that is fresh, and has not come before. Any other is refused with the present terms."""
        try:
            raw = b64decode(envelope)
            sender, sealed = raw[: PublicKey.SIZE], raw[PublicKey.SIZE :]
            box = Box(self._key, PublicKey(sender))
            call = parse(Call, box.decrypt(sealed))
        except (CryptoError, ValueError, Refusal):
            raise self._seal_again() from None
        if abs(self._clock() - call.at) > _GOOD_FOR_MS or not self._is_first_use(sealed[: Box.NONCE_SIZE]):
            raise self._seal_again()
        return Opened(call, sender.hex(), box)

    def _is_first_use(self, nonce: bytes) -> bool:
        """Remember a nonce for as long as its call could be good. Sets keep no order and no time."""
        if (now := self._clock()) - self._nonces_since > 2 * _GOOD_FOR_MS:
            self._older_nonces, self._nonces, self._nonces_since = self._nonces, set(), now
        is_new = nonce not in self._nonces and nonce not in self._older_nonces
        self._nonces.add(nonce)
        return is_new

    def _seal_again(self) -> Refusal:
        return Refusal("seal_again", _("That call was sealed too long ago, or to an earlier key."), **self.terms())


def public_key_of(remote_key: str) -> str:
    """Return the `sender` of the calls that a remote seals with this key."""
    return bytes(PrivateKey(sha512(remote_key.encode()).digest()[: PrivateKey.SIZE]).public_key).hex()
