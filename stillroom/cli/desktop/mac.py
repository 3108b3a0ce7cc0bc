"""The macOS shortcut: an application bundle whose program is a short shell script."""

import plistlib
import shlex
from pathlib import Path

from stillroom.cli.desktop import ICNS

_INFO = {
    "CFBundleName": "Stillroom",
    "CFBundleIdentifier": "local.stillroom",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": "Stillroom",
    "CFBundleIconFile": "Stillroom.icns",
    "LSUIElement": True,
    # Without this, Apple silicon takes a script for an Intel program, and asks for Rosetta.
    "LSArchitecturePriority": ["arm64", "x86_64"],
    "NSLocalNetworkUsageDescription": "Phones in the room connect to Stillroom over the Wi-Fi.",
}


def write_shortcut(desktop: Path, command: list[str], _data: Path) -> Path:
    bundle = desktop / "Stillroom.app"
    # The script ends at once, because macOS does not start an application again while it is running.
    script = f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n"
    contents = {
        "Info.plist": plistlib.dumps(_INFO),
        "Resources/Stillroom.icns": ICNS,
        "MacOS/Stillroom": script.encode(),
    }
    for name, content in contents.items():
        file = bundle / "Contents" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    (bundle / "Contents" / "MacOS" / "Stillroom").chmod(0o700)
    return bundle
