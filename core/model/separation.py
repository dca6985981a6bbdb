"""Separation: predictors tell the outcome without fail, so a logistic model has no finite answer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.cells import Column, fold, quote
from slopewise.core.column_options import quoted
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.names import listed
from slopewise.core.errors import DomainError
from slopewise.core.model.specification import Specification, is_flag
from slopewise.core.options import Options

# A term whose part in the separating direction is under this share of the largest is only rounding.
_LEAST_PART = 1e-4
_NO_ANSWER = "so the odds have no finite estimate (separation)."
_NO_ODDS = ", which gives no odds"
_FAR = 1e7
_LEAST_KEPT = 0.25
LARGE_LEVEL = 0.05
"""Left out, this share of the rows may matter more than anything that was fitted."""


class SeparationError(DomainError):
    """The likelihood has no maximum."""


def _pure_levels(data: Dataset) -> Iterator[tuple[Column, int, int, str]]:
    """Each level in which the outcome never varies: its column, code, number of rows and outcome."""
    for column in (column for column in data.predictors if len(column.levels) > 1):
        codes = column.values.astype(np.intp)
        rows, events = np.bincount(codes), np.bincount(codes, data.outcome.values)
        for code in np.flatnonzero((rows > 0) & ((events == 0) | (events == rows))).tolist():
            yield column, code, int(rows[code]), data.classes[bool(events[code])]


def refuse_pure_levels(data: Dataset) -> None:
    """The commonest case, which needs no fit to find."""
    if not (found := list(_pure_levels(data))):
        return
    column, first, rows, outcome = found[0]
    own = {code: count for each, code, count, _ in found if each is column}
    others = [quote(column.levels[code]) for code in own if code != first]
    where = "the one row" if rows == 1 else f"all {rows:,} rows"
    more = f" It never varies for {listed(others)} either." * bool(others)
    mend = "Merge such a level with another, or leave its rows out, or"
    if sum(own.values()) == data.n:
        mend = f"If {column.name} only restates the outcome, or is known only after it,"
    raise SeparationError(
        f"{data.outcome.name} is {outcome} in {where} where {column.name} is "
        f"{quote(column.levels[first])}, {_NO_ANSWER}{more} {mend} add drop={quoted(column.name)}."
    )


def without_pure_levels(data: Dataset, options: Options) -> Dataset:
    """Leave out each level in which the outcome never varies, as a summary does.

    Those rows say nothing of any other coefficient, so the rest of the fit is the limit of the whole one.
    Where too little would be left, the data stays as it is, to be refused with the reason.
    """
    rest, baselines = data, {fold(level) for _, level in options.baseline}
    while found := list(_pure_levels(rest)):
        kept, skipped = np.ones(rest.n, bool), dict(rest.inputs.skipped)
        for column, code, _, outcome in found:
            if fold(column.levels[code]) in baselines:
                return data
            where = f"where {column.name} is {quote(column.levels[code])}"
            reason = f"{data.outcome.name} is always {outcome} {where}{_NO_ODDS}"
            kept &= (others := column.values != code)
            skipped |= dict.fromkeys(rest.positions[~others].tolist(), reason)
        if kept.sum() < _LEAST_KEPT * data.n:
            return data
        rest = replace(rest.only(np.flatnonzero(kept)), inputs=rest.inputs._replace(skipped=skipped))
    asked = [at for name in options.focus for at in data.inputs.roles.find(name, "focus")]
    varies = [np.ptp(column.values) > 0 for column in rest.predictors]
    return rest if any(varies) and all(varies[at] for at in asked) else data


def left_out_levels(data: Dataset) -> Counter[str]:
    """What `without_pure_levels` found, each with its number of rows."""
    reasons = data.inputs.skipped.values()
    return Counter(reason.removesuffix(_NO_ODDS) for reason in reasons if reason.endswith(_NO_ODDS))


def down_to_one_level(data: Dataset) -> list[int]:
    """The places of the categories that no longer vary, now that such levels are left out."""
    places = [at for at, column in enumerate(data.predictors) if len(column.levels) == 1]
    return places if left_out_levels(data) else []


def separation_error(data: Dataset, spec: Specification, parts: Floats) -> SeparationError:
    """`parts` says how far each slope's term moves the log-odds, along the separating direction."""
    for column in data.predictors:
        if not column.is_category and (split := _split(data, column)):
            mend = "add rows"
            if is_flag(column) and len(data.predictors) > 1:
                mend = f"add category={quoted(column.name)}, and a summary will fit the other rows"
            return SeparationError(
                f"{split}, {_NO_ANSWER} If {column.name} restates the outcome, or is known only after it, "
                f"leave it out. Otherwise {mend}, or use model=linear."
            )
    terms = [
        term for term, part in zip(spec.slope_terms, parts, strict=True) if part >= _LEAST_PART * parts.max()
    ]
    places = sorted({variable.predictor for term in terms for variable in term.variables})
    if far := next(filter(None, (_far_row(data, data.predictors[place]) for place in places)), ""):
        return SeparationError(far)
    return SeparationError(
        f"From {listed([data.predictors[place].name for place in places])}, the model can tell "
        f"{data.outcome.name} without fail in some or all rows, {_NO_ANSWER} "
        "Use fewer predictors, curves or interactions, or add rows, or use model=linear."
    )


def _far_row(data: Dataset, column: Column) -> str:
    """Beside such a row the others differ only by rounding, which looks like separation."""
    distances = np.abs(column.values / 2 - np.median(column.values / 2))
    at, usual = int(distances.argmax()), np.median(distances)
    if not 0 < usual < distances[at] / _FAR:
        return ""
    return (
        f"Row {data.rows[at]} of {column.name} is {column.values[at]:.15g}, too far from the other rows for "
        "the odds to be fitted. Correct it, or leave that row out."
    )


def _split(data: Dataset, column: Column) -> str:
    """How a threshold in this column alone tells the outcome. Empty if none does."""
    sides = [column.values[data.outcome.values == code] for code in (0, 1)]
    for below, above in ((0, 1), (1, 0)):
        top, bottom = sides[below].max(), sides[above].min()
        if top > bottom:
            continue
        claims = [
            f"always {data.classes[code]} where {column.name} is {end(beyond):.15g}"
            + onwards * bool(np.ptp(beyond))
            for code, beyond, end, onwards in (
                (above, sides[above][sides[above] > top], np.min, " or more"),
                (below, sides[below][sides[below] < bottom], np.max, " or less"),
            )
            if len(beyond)
        ]
        return f"{data.outcome.name} is {', and '.join(claims)}" if claims else ""
    return ""
