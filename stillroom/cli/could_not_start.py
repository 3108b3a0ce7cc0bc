"""Telling a teacher why Stillroom did not start, when there is no terminal to say it in."""

import html
import tempfile
import webbrowser
from pathlib import Path

from stillroom.language.catalogues import languages
from stillroom.language.speaking import speaking
from stillroom.language.translatable import _

# No server is there to ask for the browser's language. So the file holds them all, and the browser keeps one.
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Stillroom</title>
<body style="max-width: 36rem; margin: 20vh auto; padding: 1rem; background: #faf6ee; font: 1.2rem/1.5 Georgia, serif;
  overflow-wrap: anywhere">
%s
<script>
const versions = [...document.querySelectorAll("main")];
const wanted = [...navigator.languages, "en"].map((tag) => tag.split("-")[0]);
const [hers] = wanted.flatMap((language) => versions.filter(({ lang }) => lang === language));
for (const version of versions) version.hidden = version !== hers;
document.documentElement.lang = hers.lang;
</script>
"""


def show_in_browser(problem: Exception) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="stillroom-", suffix=".html", delete=False) as page:
        page.write(_PAGE % "\n".join(_version(problem, language) for language in languages()))
    webbrowser.open(Path(page.name).as_uri())


def _version(problem: Exception, language: str) -> str:
    with speaking(language):
        heading, why = html.escape(str(_("Stillroom could not start"))), html.escape(str(problem))
    return f'<main lang="{language}"><h1 style="font-weight: normal">{heading}</h1><p>{why}</p></main>'
