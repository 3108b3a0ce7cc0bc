"""The desktop icon: its picture in each system's form. Windows and macOS both take a PNG in a short wrapper."""

import struct
from importlib.resources import files

PNG = (files("stillroom.cli.desktop") / "icon.png").read_bytes()  # static/icon.svg, at 256 by 256.

# One picture; a width and height of 0 mean 256.
ICO = struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(PNG), 22) + PNG

ICNS = struct.pack(">4sI4sI", b"icns", len(PNG) + 16, b"ic08", len(PNG) + 8) + PNG
