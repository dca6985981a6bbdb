"""The add-in's VBA modules and ribbon, as text. `{{NAME}}` in a source file is filled in here."""

import re
from collections.abc import Mapping
from importlib.resources import files
from xml.sax.saxutils import quoteattr

from slopewise.addin.bridge import protocol
from slopewise.addin.bridge.blocks import ERROR_CODE_BASE
from slopewise.addin.xlam.wrappers import formula_module, generated_module, help_module, literal
from slopewise.core.limits import MAX_DESIGN_CELLS
from slopewise.templates.sheet import markers
from slopewise.templates.starters import STARTERS
from slopewise.templates.xlsx import UNBOUND_PROPERTY
from slopewise.udfs.catalogue import FORMULAS

_HERE = files("slopewise.addin.xlam")
_PROTOCOL_TEXTS = (
    "APP_NAME",
    "ASK_DOCTOR",
    "MAC_SCRIPT",
    "SETTINGS_SECTION",
    "INTERPRETER_SETTING",
    "DLL_FOLDER_SETTING",
    "SERVER_ARGUMENTS",
    "ENTRY_MODULE",
    "RANGE_NAME_PREFIX",
)
_MARKERS = ("SETTINGS_CELL", "NOW_CELL", "THEN_CELL", "MODEL_SHEET_MARK")
_WINDOWS_ONLY = 'getVisible="Slopewise_HasFormulas" '


def vba_modules() -> dict[str, str]:
    """Each module's source under its name, with the line endings that VBA needs."""
    blanks = {
        "DLL_32": protocol.dll_name(32),
        "DLL_64": protocol.dll_name(64),
        "MAX_CELLS_TEXT": f"{MAX_DESIGN_CELLS:,}",
    }
    modules = {
        source.name.partition(".")[0]: _filled(source.read_text("ascii"), blanks)
        for source in (_HERE / "vba").iterdir()
        if source.name.endswith((".bas", ".cls"))
    }
    modules |= {
        "Agreed": _agreed_module(),
        "Formulas": formula_module(FORMULAS),
        "FormulaHelp": help_module(FORMULAS),
    }
    return {name: modules[name].replace("\n", "\r\n") for name in sorted(modules)}


def ribbon_xml() -> str:
    buttons = (
        f'<button id="template_{name}" tag="{name}" label={quoteattr(starter.title)} '
        f"screentip={quoteattr(starter.title)} supertip={quoteattr(starter.description)} "
        f'{_WINDOWS_ONLY * starter.needs_add_in}onAction="Slopewise_Click"/>'
        for name, starter in STARTERS.items()
    )
    return _filled((_HERE / "ribbon.xml").read_text("utf-8"), {"TEMPLATES": "\n".join(buttons)})


def _agreed_module() -> str:
    texts = {name: getattr(protocol, name) for name in _PROTOCOL_TEXTS}
    texts |= {name: getattr(markers, name) for name in _MARKERS}
    texts["UNBOUND_PROPERTY"] = UNBOUND_PROPERTY
    numbers = {
        "ERROR_CODE_BASE": ERROR_CODE_BASE,
        "MAX_CELLS": MAX_DESIGN_CELLS,
        "REPLY_SEPARATOR": ord(protocol.REPLY_SEPARATOR),
    }
    lines = [
        "Option Private Module",
        "",
        *(f"Public Const {name} As String = {literal(text)}" for name, text in texts.items()),
        *(f"Public Const {name} As Long = {number}" for name, number in numbers.items()),
    ]
    return generated_module("Agreed", ": the values that VBA and Python share", lines)


def _filled(source: str, blanks: Mapping[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: blanks[blank[1]], source)
