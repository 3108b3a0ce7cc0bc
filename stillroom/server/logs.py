"""Logging that cannot tie an answer to anything: no times, addresses or exception messages."""

import logging
import traceback
from types import TracebackType

_ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class _CodeOnlyFormatter(logging.Formatter):
    def formatException(self, ei: _ExceptionInfo) -> str:
        """Return only an exception's type and traceback, since its message may quote what someone wrote."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + (kind.__name__ if kind else "")


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_CodeOnlyFormatter("%(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)


def silent_logger() -> logging.Logger:
    """Return a disabled logger, for libraries whose messages name client addresses or socket ids."""
    logger = logging.getLogger("stillroom.silent")
    logger.disabled = True
    return logger
