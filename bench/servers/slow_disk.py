"""Stillroom with COMMIT_MS added to each commit, printing when each commit of answers ended."""

import os
import time
from typing import Any

import app
from stillroom.server import engine

blocking_sleep = time.sleep  # Taken before the engine replaces it: a real disk stops the whole server.


def note_answers(connection: Any, _cursor: object, statement: str, *_details: object) -> None:
    if statement.startswith("INSERT INTO box"):
        connection.info["has_answers"] = True


def slow_commit(connection: Any) -> None:
    blocking_sleep(int(os.environ["COMMIT_MS"]) / 1000)
    if connection.info.pop("has_answers", False):
        print(f"committed {time.time() * 1000}", flush=True)


if __name__ == "__main__":
    engine.patch("eventlet")
    from sqlalchemy import Engine, event

    event.listen(Engine, "after_cursor_execute", note_answers)
    event.listen(Engine, "commit", slow_commit)
    app.main()
