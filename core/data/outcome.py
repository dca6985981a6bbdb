"""An outcome of two values becomes 0 and 1."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slopewise.core.arrays import frozen
from slopewise.core.cells import Column, RowNumbers, Unit, fold, quote
from slopewise.core.cells.kinds import BOOLEANS
from slopewise.core.data.categories import in_order
from slopewise.core.data.names import matching, quoted
from slopewise.core.errors import CellError, NotEnoughDataError, OptionError
from slopewise.core.options import Options

_YES = frozenset({"1", "yes", "y", "true"})
_FEW_TEXTS = 6


def says_yes(level: str) -> bool:
    return fold(level) in _YES


def event_name(outcome: str, level: str) -> str:
    """What counts as 1: "Churn" where that is Yes, and otherwise such as "Status = Won"."""
    return outcome if says_yes(level) else f"{outcome} = {level}"


def code_outcome(
    outcome: Column, x: Sequence[Column], options: Options, rows: RowNumbers, *, is_summary: bool
) -> tuple[Column, tuple[str, ...], Options]:
    """The outcome as numbers, the names of its 0 and 1 if it is logistic, and the options left for x."""
    if not options.baseline:
        return *_coded(outcome, None, options, rows, is_summary), options
    # A column of x has the first claim to a name.
    own = [
        (name, level)
        for name, level in options.baseline
        if fold(name) in ("y", fold(outcome.name)) and not matching(name, [column.name for column in x])
    ]
    if len({fold(level) for _, level in own}) > 1:
        raise OptionError(f"{outcome.name} is given two baselines. Keep one.")
    if own:
        options = replace(options, baseline=tuple(pair for pair in options.baseline if pair not in own))
    return *_coded(outcome, own[0][1] if own else None, options, rows, is_summary), options


def _coded(
    outcome: Column, baseline: str | None, options: Options, rows: RowNumbers, is_summary: bool
) -> tuple[Column, tuple[str, ...]]:
    may_choose = (
        is_summary and options.model == "auto" and not (options.within or options.log_y or options.null)
    )
    must_be_two = outcome.is_category or baseline is not None or options.model == "logistic"
    if not (must_be_two or may_choose) or len(outcome.gaps) == len(outcome.values):
        return outcome, ()
    low, high = float(np.fmin.reduce(outcome.values)), float(np.fmax.reduce(outcome.values))
    has_two = low < high and not ((outcome.values > low) & (outcome.values < high)).any()
    is_flag = has_two and (low, high) == (0, 1)
    if not (must_be_two or is_flag):
        return outcome, ()
    if not has_two:
        raise _not_two_valued(outcome, rows, is_constant=low == high)
    names = tuple(outcome.levels[int(end)] if outcome.levels else f"{end:.15g}" for end in (low, high))
    if baseline is not None and not outcome.is_category and fold(baseline) in BOOLEANS:
        baseline = f"{BOOLEANS[fold(baseline)]:g}"
    classes = in_order(Column(outcome.name, np.arange(2.0), names), baseline).levels
    values = (outcome.values == (high if classes == names else low)).astype(np.float64)
    values[outcome.gaps] = np.nan
    coded = Column(outcome.name, frozen(values), gaps=outcome.gaps, faults=outcome.faults)
    by_default = outcome.is_category or may_choose
    if options.model == "logistic" or (options.model == "auto" and by_default):
        return coded, classes
    name = f"{outcome.name} rate" if says_yes(classes[1]) else f"Share of {classes[1]} in {outcome.name}"
    return coded._replace(name=name, unit=Unit("percent")), ()


def _not_two_valued(outcome: Column, rows: RowNumbers, *, is_constant: bool) -> ValueError:
    values = np.unique(outcome.values[~np.isnan(outcome.values)])
    if outcome.is_category:
        texts = [outcome.levels[int(code)] for code in values]
        row = rows[int(np.argmax(outcome.values == values[0]))]
        found = f" It has {quoted(texts)}." * (1 < len(texts) <= _FEW_TEXTS)
        return CellError(
            f"{outcome.name} holds text ({quote(texts[0])} in row {row}), but must be numbers, "
            f"or just two texts such as Yes and No.{found} Choose another column, or make it one of those."
        )
    if is_constant:
        return NotEnoughDataError(
            f"{outcome.name} is {values[0]:g} in every row. A yes/no outcome needs rows of both kinds."
        )
    return OptionError(
        f"{outcome.name} has {len(values):,} different values, and only an outcome of two, such as 0 and 1, "
        "can be logistic or have a baseline. Give a yes/no column as y, or remove that option."
    )
