"""Committing items that arrive together in one transaction, since each commit blocks the server on the disk."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from stillroom.language.translatable import _
from stillroom.refusal import Refusal

Item = TypeVar("Item")
# Long enough for the server to look at its sockets, so that a Next never queues behind a second commit.
_GATHER_SECONDS = 0.001


@dataclass
class _Batch(Generic[Item]):
    items: list[Item] = field(default_factory=list)
    refusals: list[Refusal | None] = field(default_factory=list)
    done: threading.Event = field(default_factory=threading.Event)


class Batches(Generic[Item]):
    def __init__(self, commit: Callable[[list[Item]], list[Refusal | None]]) -> None:
        self._commit = commit
        self._gathering: _Batch[Item] = _Batch()
        self._joining = threading.Lock()
        self._committing = threading.Lock()

    def submit(self, item: Item) -> None:
        """Return once the item is committed, or raise its Refusal. The first caller commits the whole batch."""
        with self._joining:
            batch, position = self._gathering, len(self._gathering.items)
            batch.items.append(item)
        if position == 0:
            self._lead(batch)
        batch.done.wait()
        if refusal := batch.refusals[position]:
            raise Refusal(refusal.error, refusal.message)

    def _lead(self, batch: _Batch[Item]) -> None:
        with self._committing:
            time.sleep(_GATHER_SECONDS)
            with self._joining:
                self._gathering = _Batch()
            batch.refusals = [Refusal("server_error", _("That could not be saved. Please try again."))] * len(
                batch.items
            )
            try:
                batch.refusals = self._commit(batch.items)
            except Refusal as refusal:
                batch.refusals = [refusal] * len(batch.items)
            finally:
                batch.done.set()
