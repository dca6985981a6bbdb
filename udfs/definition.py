"""What makes a function a formula: described arguments, and an Excel error in place of any exception."""

import functools
import gc
import inspect
import sys
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, ParamSpec, TypeAlias

import numpy as np

from slopewise.core.errors import InputError
from slopewise.udfs.results import MAX_TEXT, Spill, Value

Result: TypeAlias = Value | Spill
_Arguments = ParamSpec("_Arguments")


class Help(NamedTuple):
    """An argument's text in the Function Wizard, and how the add-in must hand it over.

    "data" ranges line up with one another, so the add-in cuts them to the used rows alike.
    """

    text: str
    kind: Literal["data", "cells", "value"] = "value"


X = Annotated[
    Any,
    Help(
        "The predictor: one column or several, with or without a header. It comes first, the reverse of "
        "Excel's SLOPE(y, x). A column of text is taken as categories.",
        "data",
    ),
]
Y = Annotated[
    Any,
    Help("The outcome to explain: one column of numbers, or of two texts, on the same rows as x.", "data"),
]
OptionText = Annotated[
    Any,
    Help(
        'Optional text such as "level=90%; log=y". By header: log, curve, category, baseline, interact, lag, '
        "drop, cluster, within, focus. Also model, holdout, level, intercept=no, interval=mean, null, "
        "degree, se=hc3|hac, decimal, dates, totals=skip|keep."
    ),
]
Weights = Annotated[
    Any, Help("Optional weight for each row: higher for a more reliable row, 0 to leave it out.", "data")
]


def _with_short_text(table: Spill) -> Spill:
    """Cut each text that would spoil a spill. Excel counts in UTF-16, where an emoji is two units."""
    for row in table:
        for cell in row:
            if isinstance(cell, str) and len(units := cell.encode("utf-16-le", "replace")) > 2 * MAX_TEXT:
                row[row.index(cell)] = units[: 2 * (MAX_TEXT - 3)].decode("utf-16-le", "ignore") + "..."
    return table


def formula(function: Callable[_Arguments, Result]) -> Callable[_Arguments, Result]:
    """Make a formula. The docstring's first paragraph is its help in Excel; the rest is for the reference."""
    quiet = np.errstate(all="ignore")(function)

    @functools.wraps(function)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Result:
        # A million row lists would set off the cycle collector again and again, tripling the time.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            result = quiet(*args, **kwargs)
        except InputError as error:
            return error.excel_error
        finally:
            if was_collecting:
                gc.enable()
        if not isinstance(result, list):
            return result
        return result[0][0] if len(result) == len(result[0]) == 1 else _with_short_text(result)

    # xlwings is slow to import, so only its own server, which has done so already, gets its markings.
    if xlwings := sys.modules.get("xlwings"):
        # xlwings would read our argument help as converter options.
        guarded.__annotations__ = {}
        for name in inspect.signature(function).parameters:
            guarded = xlwings.arg(name, "raw")(guarded)
        guarded = xlwings.func(guarded)
    return guarded
