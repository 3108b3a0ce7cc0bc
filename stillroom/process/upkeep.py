"""Work that is repeated in the background. None of it moves a script on: the clock alone does that."""

import logging
import time
from collections.abc import Callable, Iterable
from typing import NoReturn

from stillroom.refusal import Refusal

Chore = Callable[[], None]
_INTERVAL_SECONDS = 1


def repeat(chores: Iterable[Chore]) -> NoReturn:
    while True:
        time.sleep(_INTERVAL_SECONDS)
        for chore in chores:
            try:
                chore()
            except Refusal:
                continue  # The database is out of reach, which its users are being told.
            except Exception:
                logging.getLogger(__name__).exception("A background task failed and will be tried again.")
