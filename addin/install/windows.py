"""Windows: the add-in goes in Excel's XLSTART folder, and Python's whereabouts in the user's registry."""

import os
import site
import struct
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from slopewise.addin.bridge import protocol
from slopewise.addin.install import dll, registry, shared
from slopewise.addin.install.defender import check_defender
from slopewise.addin.install.shared import REINSTALL, InstallCheck, check_interpreter, remove_file, require
from slopewise.core.errors import FileError

_SETTINGS_KEY = rf"{protocol.APP_KEY}\{protocol.SETTINGS_SECTION}"
_EXCEL_KEYS = (r"Software\Microsoft\Office\16.0\Excel", r"Software\Policies\Microsoft\Office\16.0\Excel")
_TRIAL = "from slopewise.addin.bridge.server import load; load()"
_TRUST_CENTER = "File > Options > Trust Center > Trust Center Settings"
_BLOCKING_SETTINGS = (
    ("Security", "disablealladdins", "Add-ins > Disable all Application Add-ins"),
    ("Security", "requireaddinsig", "Add-ins > Require Application Add-ins to be signed"),
    (
        r"Security\Trusted Locations",
        "alllocationsdisabled",
        "Trusted Locations > Disable all Trusted Locations",
    ),
)


def install() -> Path:
    if "windowsapps" in sys.base_prefix.lower():
        raise FileError(
            "This Python is from the Microsoft Store, which hides the files and settings that it writes from "
            "Excel. Nothing was installed. Set Slopewise up again with the installer from python.org."
        )
    # pythonw has no console window.
    windowless = Path(sys.executable).with_name("pythonw.exe")
    interpreter = _readable_by_vba(windowless if windowless.is_file() else Path(sys.executable))
    folders = [Path(sys.prefix), Path(site.getuserbase())]
    dll_folder = _readable_by_vba(next((each for each in folders if not _check_dlls(each).mend), folders[0]))
    require(_check_dlls(dll_folder))
    require(check_interpreter(interpreter, _TRIAL))
    path = _addin_path()
    shared.place_addin(path)
    if _download_mark(path).exists():
        remove_file(_download_mark(path))
    settings = {protocol.INTERPRETER_SETTING: str(interpreter), protocol.DLL_FOLDER_SETTING: str(dll_folder)}
    registry.write_key(_SETTINGS_KEY, settings)
    return path


def uninstall() -> bool:
    return any(
        [
            remove_file(_addin_path()),
            registry.delete_key(_SETTINGS_KEY),
            registry.delete_key(protocol.APP_KEY),
        ]
    )


def examine() -> Iterator[InstallCheck]:
    path = _addin_path()
    yield shared.check_addin(path)
    if _download_mark(path).exists():
        yield InstallCheck("Windows has blocked the add-in, as a file from another computer.", REINSTALL)
    yield from _check_excel()

    settings = registry.read_key(_SETTINGS_KEY)
    if not {protocol.INTERPRETER_SETTING, protocol.DLL_FOLDER_SETTING} <= settings.keys():
        yield InstallCheck("The add-in has not been told where Python is.", REINSTALL)
        return
    interpreter = Path(settings[protocol.INTERPRETER_SETTING])
    dll_folder = Path(settings[protocol.DLL_FOLDER_SETTING])
    yield (python := check_interpreter(interpreter, _TRIAL))
    if not interpreter.is_file():
        return
    yield from check_defender(interpreter.resolve())
    if not interpreter.parent.samefile(Path(sys.executable).parent):
        yield InstallCheck(shared.ANOTHER_COPY, REINSTALL)
    yield (dlls := _check_dlls(dll_folder))
    if not python.mend and not dlls.mend:
        yield _check_round_trip(interpreter, dll_folder)


def _addin_path() -> Path:
    """Excel loads and trusts XLSTART, and links to it in a way that also works for other users."""
    return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", protocol.ADDIN_FILE)


def _download_mark(path: Path) -> Path:
    return Path(f"{path}:Zone.Identifier")


def _readable_by_vba(path: Path) -> Path:
    """VBA and the DLL pass paths in the system's code page, and the DLL takes `$(` for a macro."""

    def survives(text: str) -> bool:
        return "$(" not in text and text.encode("mbcs", "replace").decode("mbcs") == text

    if survives(str(path)):
        return path
    short = import_module("win32api").GetShortPathName(str(path))
    if survives(short):
        return Path(short)
    raise FileError(
        f"Excel cannot start Python from {path}, because of a character in that path. Nothing was installed. "
        r"Set Slopewise up again in a folder with a plain name, such as C:\Slopewise."
    )


def _check_dlls(folder: Path) -> InstallCheck:
    """Both are needed: Excel may be 32-bit or 64-bit, whatever Python is."""
    missing = [name for name in map(protocol.dll_name, (32, 64)) if not (folder / name).is_file()]
    if not missing:
        return InstallCheck(f"xlwings and its DLLs are in step, in {folder}.")
    others = ", ".join(sorted(each.name for each in folder.glob("xlwings*.dll"))) or "none"
    return InstallCheck(
        f"xlwings and its DLL are out of step: {folder} lacks {' and '.join(missing)}. It has: {others}.",
        f"Antivirus software may have removed it. {shared.REPAIR_PYTHON}",
    )


def _check_excel() -> Iterator[InstallCheck]:
    for excel in _EXCEL_KEYS:
        for key, name, label in _BLOCKING_SETTINGS:
            if any(
                found.lower() == name and on for found, on in registry.read_key(rf"{excel}\{key}").items()
            ):
                mend = "Ask your IT team." if "Policies" in excel else f"Clear it in {_TRUST_CENTER}."
                text = f"An Excel setting stops the add-in from loading: {label}."
                yield InstallCheck(text, f"{mend} {shared.WITHOUT_ADD_IN}")
    disabled = registry.read_key(rf"{_EXCEL_KEYS[0]}\Resiliency\DisabledItems").values()
    name_bytes = protocol.ADDIN_FILE.lower().encode("utf-16-le")
    if any(isinstance(item, bytes) and name_bytes in item.lower() for item in disabled):
        yield InstallCheck(
            "Excel disabled the add-in after a crash.",
            "Enable it in File > Options > Add-ins > Manage: Disabled Items.",
        )


def _check_round_trip(interpreter: Path, dll_folder: Path) -> InstallCheck:
    library = dll_folder / protocol.dll_name(8 * struct.calcsize("P"))
    command = dll.server_command(interpreter)
    blocks = [dll.com_column("x", bytes(3), (1.0, 2.0, 3.0)), dll.com_column("y", bytes(3), (2.0, 4.0, 7.0))]
    mend = "Antivirus software may be stopping Python or the DLL. Allow them, or ask your IT team."
    try:
        server = dll.activate(library, command, dll.START)
        try:
            arguments = dll.com_array(["LR_SLOPE", False, dll.com_array(blocks)])
            slope = server.CallUDF(protocol.ENTRY_MODULE, "formula", arguments)
        finally:
            dll.activate(library, command, dll.STOP)
    except (OSError, import_module("pywintypes").com_error) as error:
        return InstallCheck(f"A test formula could not reach Python: {error}", mend)
    if not isinstance(slope, float) or round(slope, 9) != 2.5:
        return InstallCheck(f"A test formula gave {slope!r} instead of 2.5.", REINSTALL)
    return InstallCheck("A test formula went through the DLL to Python, and came back right.")
