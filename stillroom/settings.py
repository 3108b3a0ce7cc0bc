"""What a server is started with, and where its files are."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from stillroom.language.translatable import _

DEFAULT_PORT = 8108
SESSION_COOKIE_PREFIX = "stillroom-"

# The time in Unix milliseconds. Everything takes a clock, so that tests can hand it a fake one.
Clock = Callable[[], int]

_PACKAGE = Path(__file__).parent
# A wheel carries static/ and templates/ inside the package; a clone has them beside it.
WEB_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


@dataclass(frozen=True, kw_only=True)
class Settings:
    data: Path
    host: str = "0.0.0.0"
    port: int = DEFAULT_PORT
    public_url: str | None = None
    key: str | None = None
    database: str | None = None
    redis: str | None = None
    trust_proxy: bool = False
    anywhere: bool = False
    demo: bool = False
    engine: str = "threading"

    @property
    def is_hosted(self) -> bool:
        """Whether it was started as a server on the internet, and not on a teacher's laptop."""
        return self.trust_proxy or (self.public_url or "").startswith("https:")


class CannotStart(Exception):
    """Carries one sentence that tells a teacher what to do. One that the desktop icon can meet is a Translatable."""


def require_extra(extra: str, module: str, needed_for: str) -> None:
    if not find_spec(module):
        raise CannotStart(
            _(
                '%(feature)s needs an extra: install ".[%(extra)s]" as you installed Stillroom, '
                "or start with make run EXTRAS=%(extra)s.",
                feature=needed_for,
                extra=extra,
            )
        )


def system_clock() -> int:
    return time.time_ns() // 1_000_000
