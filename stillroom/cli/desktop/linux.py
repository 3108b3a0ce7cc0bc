"""The Linux shortcut: a desktop entry, as freedesktop.org specifies it."""

import re
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_data_path

from stillroom.cli.desktop import PNG


def write_shortcut(desktop: Path, command: list[str], data: Path) -> Path:
    """Write the entry to the desktop, and to the applications menu too, since some desktops show no icons."""
    picture = data / "icon.png"
    picture.write_bytes(PNG)
    fields = {
        "Type": "Application",
        "Name": "Stillroom",
        "Comment": "Lead a guided meditation",
        "Exec": " ".join(map(_quoted, command)),
        "Icon": str(picture),
        "Categories": "Education;",
    }
    lines = (f"{name}={value}\n".replace("\\", "\\\\") for name, value in fields.items())
    text = "[Desktop Entry]\n" + "".join(lines)
    for folder in (user_data_path("applications"), desktop):
        folder.mkdir(parents=True, exist_ok=True)
        entry = folder / "stillroom.desktop"
        entry.write_text(text, encoding="utf-8")
        entry.chmod(0o700)
    if gio := shutil.which("gio"):  # Otherwise GNOME asks for "Allow Launching" first.
        subprocess.run([gio, "set", entry, "metadata::trusted", "true"], capture_output=True, check=False)
    return entry


def _quoted(argument: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
