"""The Windows shortcut: a .lnk file, written through COM so that it needs neither PowerShell nor pywin32."""

import ctypes
import subprocess
from pathlib import Path
from typing import Any
from uuid import UUID

from stillroom.cli.desktop import ICO

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1
_windows: Any = ctypes  # Untyped, for the parts of ctypes that only Windows has.
# COM finds a method by its place in the interface.
_QUERY_INTERFACE, _SAVE, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 0, 6, 11, 17, 20


def write_shortcut(desktop: Path, command: list[str], data: Path) -> Path:
    picture, target = data / "icon.ico", desktop / "Stillroom.lnk"
    picture.write_bytes(ICO)
    windowless = Path(command[0]).with_name("pythonw.exe")
    link, file = ctypes.c_void_p(), ctypes.c_void_p()

    def call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
        methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p))).contents
        types = [{str: ctypes.c_wchar_p, int: ctypes.c_int}.get(type(each), ctypes.c_void_p) for each in arguments]
        _windows.WINFUNCTYPE(_windows.HRESULT, ctypes.c_void_p, *types)(methods[method])(interface, *arguments)

    _windows.oledll.ole32.CoInitialize(None)
    _windows.oledll.ole32.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK_W, ctypes.byref(link))
    call(link, _SET_PATH, str(windowless) if windowless.exists() else command[0])
    call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
    call(link, _SET_ICON_LOCATION, str(picture), 0)
    call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
    call(file, _SAVE, str(target), 1)
    return target
