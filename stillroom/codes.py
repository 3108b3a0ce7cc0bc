"""Room codes, and the other random names that Stillroom hands out."""

import hashlib
import re
import secrets
import unicodedata

# Without 0, O, 1, I and L, which are misread from across a room.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidy_code(typed: str) -> str:
    """Forgive case, spaces, dashes, the wide letters of East Asian keyboards, and a whole pasted link."""
    if link := re.search(r"(?:/r/|[?&]code=)(\w+)", typed[:1000], re.IGNORECASE):
        typed = link[1]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:64]))).upper()


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """What is stored in place of a random secret."""
    return hashlib.sha256(secret.encode()).hexdigest()
