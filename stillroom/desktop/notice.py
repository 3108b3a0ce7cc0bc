"""Telling a teacher why Stillroom did not start, when there is no terminal to say it in."""

import html
import tempfile
import webbrowser
from pathlib import Path

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Stillroom</title>
<body style="max-width: 36rem; margin: 20vh auto; padding: 1rem; background: #faf6ee; font: 1.2rem/1.5 Georgia, serif">
<h1 style="font-weight: normal">Stillroom could not start</h1>
<p>{}</p>
"""


def show_in_browser(problem: str) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="stillroom-", suffix=".html", delete=False) as page:
        page.write(_PAGE.format(html.escape(problem)))
    webbrowser.open(Path(page.name).as_uri())
