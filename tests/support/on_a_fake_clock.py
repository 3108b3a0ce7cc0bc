"""Runs Stillroom with a clock that is ahead by the milliseconds in a file, so that a test can skip through a class."""

import os
from functools import partial
from pathlib import Path

import app
from stillroom.settings import system_clock

if __name__ == "__main__":
    ahead = Path(os.environ["CLOCK_IS_AHEAD_BY"])
    app.create_app = partial(app.create_app, clock=lambda: system_clock() + int(ahead.read_text()))
    app.main()
