"""Runs Stillroom with a clock that is ahead by the milliseconds in a file, so that a test can skip through a class."""

import os
from functools import partial
from pathlib import Path

from app import create_app
from stillroom.cli import command_line
from stillroom.settings import system_clock

if __name__ == "__main__":
    ahead = Path(os.environ["CLOCK_IS_AHEAD_BY"])
    command_line(partial(create_app, clock=lambda: system_clock() + int(ahead.read_text())))()
