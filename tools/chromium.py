"""Find a Chromium for the browser tests; run as a script, install one if there is none."""

import os
import shutil
import subprocess
import sys


def installed_chromium() -> str | None:
    """The browser to launch, or None for Playwright's own."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def install() -> bool:
    # Debian's package brings its own system libraries, which Playwright's download does not.
    may_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    if may_use_apt and succeeds("apt-get", "update", "-q"):
        succeeds("apt-get", "install", "-qy", "chromium")
    return bool(installed_chromium()) or succeeds(sys.executable, "-m", "playwright", "install", "chromium")


if __name__ == "__main__" and not (installed_chromium() or install()):
    sys.exit("Could not install a test browser. Install Chromium, or set CHROMIUM to its path.")
