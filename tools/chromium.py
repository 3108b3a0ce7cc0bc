"""Find the browser and the fonts that the tests use; run as a script, install what is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The shell is Chromium without its windows. It opens a page in a third of the time.
_SHELL = "chromium-headless-shell"
_FONTS = [
    *(f"DejaVu{face}{style}.ttf" for face in ("Sans", "Serif", "SansMono") for style in ("", "-Bold")),
    *(
        f"Liberation{face}-{style}.ttf"
        for face in ("Sans", "Serif", "Mono")
        for style in ("Regular", "Bold", "Italic", "BoldItalic")
    ),
]


def installed_chromium() -> str | None:
    """Return the browser to launch, or None for Playwright's own."""
    found = (shutil.which(name) for name in (_SHELL, "chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


def font_files() -> list[Path]:
    """Return the files of the tests' fonts, or nothing if any is missing."""
    installed = {path.name: path for path in sorted(Path("/usr/share/fonts").rglob("*.ttf"))}
    return [installed[name] for name in _FONTS] if installed.keys() >= set(_FONTS) else []


def succeeds(*command: str) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def install() -> bool:
    # Debian's package brings its own system libraries, which Playwright's download does not.
    may_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    if not (shutil.which(_SHELL) and font_files()) and may_use_apt and succeeds("apt-get", "update", "-q"):
        succeeds(
            "apt-get", "install", "-qy", "--no-install-recommends", _SHELL, "fonts-liberation", "fonts-dejavu-core"
        )
    return bool(installed_chromium()) or succeeds(sys.executable, "-m", "playwright", "install", "chromium")


if __name__ == "__main__" and not install():
    sys.exit("Could not install a test browser. Install Chromium, or set CHROMIUM to its path.")
