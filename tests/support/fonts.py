"""The only fonts that the tests' browser and LibreOffice may see, so that layout is the same on every machine."""

import atexit
import os
import tempfile
from functools import cache
from pathlib import Path

from tests.support.services import not_installed
from tools.chromium import font_files

_ALIASES = {
    "DejaVu Serif": ["serif"],
    "DejaVu Sans": ["sans-serif", "sans", "system-ui"],
    "DejaVu Sans Mono": ["monospace"],
    "Liberation Serif": ["Times New Roman", "Times"],
    "Liberation Sans": ["Arial", "Helvetica"],
    "Liberation Mono": ["Courier New"],
}


def with_fixed_fonts():
    """Return an environment in which a program finds Liberation and DejaVu, and no other font."""
    return {**os.environ, "FONTCONFIG_FILE": str(Path(_folder().name, "fonts.conf"))}


@cache
def _folder():
    fonts = font_files() or not_installed("Liberation or DejaVu, the tests' fonts,")
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    for font in fonts:
        Path(folder.name, font.name).symlink_to(font)
    aliases = "".join(
        f"<alias binding='same'><family>{name}</family><prefer><family>{font}</family></prefer></alias>"
        for font, names in _ALIASES.items()
        for name in names
    )
    default = "<match><edit name='family' mode='append_last'><string>DejaVu Sans</string></edit></match>"
    # As desktops have it. Full hinting would move the letters of a PDF.
    hinting = "<match><edit name='hintstyle' mode='append'><const>hintslight</const></edit></match>"
    places = f"<dir>{folder.name}</dir><cachedir>{folder.name}/cache</cachedir>"
    Path(folder.name, "fonts.conf").write_text(f"<fontconfig>{places}{aliases}{default}{hinting}</fontconfig>")
    return folder
