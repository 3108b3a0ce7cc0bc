"""Putting an icon on the desktop that opens the console."""

import json
import os
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_desktop_path

from stillroom.cli.desktop import linux, mac, windows
from stillroom.settings import CannotStart
from stillroom.store.database import data_folder

_WRITERS = {"win32": windows.write_shortcut, "darwin": mac.write_shortcut}
_LIBRARY_OF_EXTRA = {"meaning": "tokenizers", "voice": "piper"}


def make_shortcut(data: Path, options: list[str]) -> Path:
    """Put an icon on the desktop that runs `stillroom open` with `options`, and return its path.

    On systems that need the icon's picture as a separate file, it is kept in `data`.
    """
    data_folder.prepare(data)
    command = [str(_lasting_python()), "-P", "-m", "app", "open", *options]
    desktop = user_desktop_path()
    try:
        desktop.mkdir(parents=True, exist_ok=True)
        return _WRITERS.get(sys.platform, linux.write_shortcut)(desktop, command, data)
    except OSError as error:
        raise CannotStart(f"Stillroom cannot put its icon in {desktop} ({error.strerror}).") from None


def _lasting_python() -> Path:
    """Return a Python that the icon can rely on. Under uvx, first have uv install a permanent copy.

    uvx runs from a cache that may be emptied, and needs the internet to refill it.
    """
    uv = os.environ.get("UV")
    if not uv or not Path(sys.prefix).resolve().is_relative_to(Path(_output(uv, "cache", "dir")).resolve()):
        return Path(sys.executable)
    origin = json.loads(distribution("stillroom").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        raise CannotStart("Install Stillroom with uv tool install, and then make its shortcut.")
    if checkout := origin.get("vcs_info"):
        origin["url"] = f"{checkout['vcs']}+{origin['url']}@{checkout['commit_id']}"
    extras = ",".join(extra for extra, library in _LIBRARY_OF_EXTRA.items() if find_spec(library))
    wanted = f"stillroom{f'[{extras}]' if extras else ''} @ {origin['url']}"
    python = "{}.{}".format(*sys.version_info)
    _output(uv, "tool", "install", "--force", "--reinstall-package", "stillroom", "--python", python, wanted)
    return Path(_output(uv, "tool", "dir"), "stillroom", Path(sys.executable).relative_to(sys.prefix))


def _output(*command: str) -> str:
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if finished.returncode:
        raise CannotStart(f"uv could not install a lasting copy of Stillroom for the icon:\n{finished.stderr.strip()}")
    return finished.stdout.strip()
