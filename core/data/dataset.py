"""Columns become a clean data set: the rows that can be used, and why the others cannot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices, frozen
from slopewise.core.cells import Cells, Column, RowNumbers, cell_text, quote
from slopewise.core.column_options import quoted
from slopewise.core.data.categories import in_order, recoded
from slopewise.core.data.outcome import code_outcome
from slopewise.core.data.roles import PredictorRoles, assign_roles
from slopewise.core.errors import CellError, DomainError, NotEnoughDataError, OptionError, error_name
from slopewise.core.limits import check_size
from slopewise.core.options import Options

_DEFAULTS = Options()


class LeftOut(NamedTuple):
    row: int
    reason: str
    faulty: bool = False
    """The row holds an error or stray text, which the user probably did not intend."""


class Unanswered(NamedTuple):
    """Rows that have every predictor but no outcome yet."""

    rows: Indices
    labels: list[str]
    x: Floats
    """One row each, ready for `Fit.predict_at`. NaN for a category that the fit never met."""


class Inputs(NamedTuple):
    """The columns as they were read, unusable rows and all."""

    roles: PredictorRoles
    outcome: Column
    weights: Column | None
    rows: RowNumbers
    labels: Cells | None = None
    set_aside: tuple[LeftOut, ...] = ()
    skipped: Mapping[int, str] = {}
    """Why rows that are not data were emptied, by position."""
    classes: tuple[str, ...] = ()
    given_outcome: Column | None = None
    """As it was read, before two values became 0 and 1."""
    others: tuple[Column, ...] = ()
    """The table's columns that are neither x nor y, which only a summary sees."""

    @property
    def x(self) -> tuple[Column, ...]:
        """As it was given, without any of `others` that lags took for their periods."""
        others = set(map(id, self.others))
        return tuple(column for column in self.roles.as_read if id(column) not in others)

    @property
    def predictors(self) -> tuple[Column, ...]:
        return self.roles.predictors

    @property
    def x_columns(self) -> tuple[Column, ...]:
        return (*self.predictors, *(self.roles.x[place] for place in self.roles.within))

    @property
    def numbers(self) -> tuple[Column, ...]:
        """The columns that cannot be text."""
        return (self.outcome, self.weights) if self.weights else (self.outcome,)

    @property
    def columns(self) -> tuple[Column, ...]:
        """Those in which a row needs a value."""
        roles = self.roles
        return (*roles.predictors, *[roles.x[place] for place in roles.units], *self.numbers)

    def label(self, position: int) -> str:
        """A label may be a tuple, where it takes two columns to tell the rows apart."""
        cells = None if self.labels is None else self.labels[position]
        return ", ".join(filter(None, map(cell_text, cells if isinstance(cells, tuple) else [cells])))


@dataclass(eq=False)
class Dataset:
    """The rows that are fitted. Build one with `assemble`."""

    predictors: tuple[Column, ...]
    outcome: Column
    weights: Floats | None
    inputs: Inputs
    _kept: Indices | None = None
    within: tuple[Column, ...] = ()
    """Categories whose levels each have an intercept of their own."""
    cluster: Column | None = None
    """A category whose rows are not independent of one another."""
    held_out: "Dataset | None" = None
    """The last usable rows, which the option `holdout` keeps from the fit."""

    @property
    def x_columns(self) -> tuple[Column, ...]:
        """What a prediction is made from."""
        return (*self.predictors, *self.within)

    @property
    def classes(self) -> tuple[str, ...]:
        """What the outcome's 0 and 1 stand for. Empty unless the model is logistic."""
        return self.inputs.classes

    @property
    def n(self) -> int:
        return len(self.outcome.values)

    @cached_property
    def positions(self) -> Indices:
        """Where each used row stands among the input rows."""
        return frozen(np.arange(self.n) if self._kept is None else self._kept)

    @cached_property
    def rows(self) -> Indices:
        """The source row number of each used row."""
        return frozen(self._input_rows[self.positions])

    @cached_property
    def _input_rows(self) -> Indices:
        rows = self.inputs.rows
        if isinstance(rows, range):
            return np.arange(rows.start, rows.stop, rows.step)
        return np.asarray(rows, dtype=np.intp)

    @cached_property
    def _unused(self) -> Indices:
        used = np.append(self.positions, self.held_out.positions) if self.held_out else self.positions
        return np.delete(np.arange(len(self.inputs.rows)), used)

    def label(self, index: int) -> str:
        """The label of a used row; empty if the data has none."""
        return self.inputs.label(int(self.positions[index]))

    @cached_property
    def left_out(self) -> tuple[LeftOut, ...]:
        """Each row that was not used, in source order. Empty rows after the data do not count."""
        last = max([*map(_last_filled, self.inputs.columns), *self.inputs.skipped])
        listed = [_why_left_out(self.inputs, at) for at in self._unused[self._unused <= last].tolist()]
        return tuple(sorted({each.row: each for each in (*listed, *self.inputs.set_aside)}.values()))

    @cached_property
    def unanswered(self) -> Unanswered:
        given = self.inputs
        waiting = np.setdiff1d(given.outcome.gaps, np.fromiter(given.outcome.faults, np.intp))
        for column in given.x_columns:
            waiting = np.setdiff1d(waiting, column.gaps)
        x = self.as_x([column.values[waiting] for column in given.x_columns])
        return Unanswered(self._input_rows[waiting], [given.label(at) for at in waiting.tolist()], x)

    def as_x(self, columns: Sequence[Floats]) -> Floats:
        """Values of the first so many of `inputs.x_columns`, laid out for `Fit.predict_at`."""
        return np.column_stack(list(map(recoded, columns, self.inputs.x_columns, self.x_columns)))

    def subset(self, indices: Indices) -> "Dataset":
        """Some of the used rows, with the same source row numbers and the same category levels."""
        return self._with(indices, lambda column: column._replace(values=column.values[indices]))

    def only(self, indices: Indices) -> "Dataset":
        """Some of the used rows, as a data set of their own: it has only the levels that they have."""
        return self._with(indices, lambda column: column.take(indices))

    def _with(self, indices: Indices, some: Callable[[Column], Column]) -> "Dataset":
        return Dataset(
            tuple(map(some, self.predictors)),
            some(self.outcome),
            None if self.weights is None else self.weights[indices],
            self.inputs,
            self.positions[indices],
            tuple(map(some, self.within)),
            self.cluster and some(self.cluster),
            self.held_out,
        )

    def equals(self, other: "Dataset") -> bool:
        """Whether two data sets from formulas with the same options were read from the same cells."""
        mine, theirs = self.inputs, other.inputs
        return (
            mine.rows == theirs.rows
            and (mine.skipped, mine.classes) == (theirs.skipped, theirs.classes)
            and (len(mine.roles.x), len(mine.numbers)) == (len(theirs.roles.x), len(theirs.numbers))
            and all(
                map(Column.equals, mine.roles.as_read + mine.numbers, theirs.roles.as_read + theirs.numbers)
            )
        )


def assemble(
    predictors: Sequence[Column],
    outcome: Column,
    *,
    options: Options = _DEFAULTS,
    weights: Column | None = None,
    rows: RowNumbers | None = None,
    labels: Cells | None = None,
    set_aside: Sequence[LeftOut] = (),
    skipped: Mapping[int, str] | None = None,
    others: Sequence[Column] = (),
    strict: bool = True,
) -> Dataset:
    """Give columns of equal length the roles that the options say, and leave out each row that has a gap.

    With `strict`, as for a formula, an error value or stray text raises. Without it, as for a summary, that
    row is left out too. `set_aside` are rows that the caller has removed or emptied, with its reasons.
    `skipped` gives the reason for each position that is to be left out whatever it holds.
    """
    count = len(outcome.values)
    check_size(count, len(predictors))
    rows = range(1, count + 1) if rows is None else rows
    if skipped:
        outcome, *predictors = (column.without(list(skipped)) for column in (outcome, *predictors))
        weights = weights and weights.without(list(skipped))
    given = outcome
    outcome, classes, options = code_outcome(given, predictors, options, rows, is_summary=not strict)
    roles = assign_roles(predictors, outcome, options, skipped or (), others)
    inputs = Inputs(
        roles, outcome, weights, rows, labels, tuple(set_aside), skipped or {}, classes, given, tuple(others)
    )
    for column in (outcome, *roles.x):
        if len(column.gaps) or column.levels:
            break
    else:
        if count and not (weights or options.baseline or roles.timeline or options.holdout):
            return Dataset(roles.predictors, outcome, None, inputs)
    _refuse_text(inputs, strict)
    data = _usable_rows(inputs, options)
    return _holding_out(data, options.holdout) if options.holdout else data


def _holding_out(data: Dataset, holdout: float) -> Dataset:
    count = int(holdout) or max(round(holdout * data.n), 1)
    if count >= data.n:
        raise NotEnoughDataError(
            f"The option holdout takes {count:,} rows, and the data has {data.n:,}. Hold out fewer."
        )
    fitted, held = np.split(np.arange(data.n), [data.n - count])
    return replace(data.only(fitted), held_out=data.only(held))


def reassemble(data: Dataset, options: Options, added: Sequence[Column] = ()) -> Dataset:
    """The same cells under other options, with any `added` columns at the end of x."""
    given = data.inputs
    if options.model == "auto":
        options = replace(options, model="logistic" if data.classes else "linear")
    return assemble(
        (*given.x, *added),
        given.given_outcome or given.outcome,
        options=options,
        weights=given.weights,
        rows=given.rows,
        labels=given.labels,
        set_aside=given.set_aside,
        skipped=given.skipped,
        others=[column for column in given.others if all(column is not each for each in added)],
        strict=False,
    )


def _usable_rows(inputs: Inputs, options: Options) -> Dataset:
    roles, outcome, weights, rows, *_ = inputs
    gaps, count = [column.gaps for column in inputs.columns if len(column.gaps)], len(rows)
    if weights is not None:
        _refuse_negative(weights, rows)
        gaps.append(np.flatnonzero(weights.values == 0))
    kept = np.delete(np.arange(count), np.concatenate(gaps)) if gaps else None
    if not (count if kept is None else len(kept)):
        raise NotEnoughDataError(_why_no_rows(inputs))

    def used(column: Column) -> Column:
        return column if kept is None else column.take(kept)

    baselines = _baselines(roles, options, outcome.name)
    units = {place: in_order(used(roles.x[place])) for place in roles.units}
    return Dataset(
        tuple([in_order(used(column), baselines.get(at)) for at, column in enumerate(roles.predictors)]),
        used(outcome),
        used(weights).values if weights else None,
        inputs,
        kept,
        tuple([units[place] for place in roles.within]),
        None if roles.cluster is None else units[roles.cluster],
    )


def _baselines(roles: PredictorRoles, options: Options, outcome: str) -> dict[int, str]:
    baselines: dict[int, str] = {}
    for name, level in options.baseline:
        for place in roles.find(name, "baseline", outcome):
            column = roles.predictors[place]
            if not column.is_category:
                raise OptionError(
                    f"{column.name} is numbers, so it has no baseline. Add category={quoted(name)}."
                )
            if baselines.setdefault(place, level) != level:
                raise OptionError(f"{column.name} is given two baselines. Keep one.")
    return baselines


def fault_error(column: Column, position: int, row: int) -> CellError:
    """The error that a formula gives for a faulty cell."""
    fault = column.faults[position]
    if isinstance(fault, str):
        mend = "Replace it with a number, or clear the cell to leave the row out."
        if np.isnan(column.values[:position]).all():
            mend += " If it is a heading, start the ranges at one header row that has text in every column."
        elif np.isnan(column.values[position:]).all():
            mend += " If it is a total or a note, end the ranges above it."
        return CellError(f"Row {row} of {column.name} holds the text {quote(fault)} among numbers. {mend}")
    return CellError(
        f"Row {row} of {column.name} holds {error_name(fault)}. "
        "Mend that cell, or clear it to leave the row out.",
        fault,
    )


def _refuse_text(inputs: Inputs, strict: bool) -> None:
    for column in inputs.numbers:
        if column.is_category:
            row = inputs.rows[int(np.argmax(column.values == 0))]
            raise CellError(
                f"{column.name} holds text ({quote(column.levels[0])} in row {row}), but must be numbers. "
                "Choose a column of numbers."
            )
    lagged = [inputs.roles.x[place] for place, lag in inputs.roles.sources if lag]
    faulty = [column for column in (*inputs.columns, *lagged) if column.faults]
    if strict and faulty:
        # An error value outranks stray text, as it does in Excel's own formulas.
        _, position, place = min(
            (isinstance(fault, str), position, place)
            for place, column in enumerate(faulty)
            for position, fault in column.faults.items()
        )
        raise fault_error(faulty[place], position, int(inputs.rows[position]))
    for column in inputs.predictors:
        words = sum(isinstance(fault, str) for fault in column.faults.values())
        if words > len(column.values) - len(column.gaps) > 0:
            row = inputs.rows[int(np.argmax(~np.isnan(column.values)))]
            raise CellError(
                f"{column.name} is mostly text, but row {row} holds a number. "
                f"To use it as categories, add category={quoted(column.name)}. "
                "Otherwise make every entry a number."
            )


def _refuse_negative(weights: Column, rows: RowNumbers) -> None:
    negative = np.flatnonzero(weights.values < 0)
    if len(negative):
        raise DomainError(
            f"Row {rows[int(negative[0])]} of {weights.name} is negative. "
            "A weight must be above zero, or zero to leave the row out."
        )


def _last_filled(column: Column) -> int:
    return max([*np.flatnonzero(~np.isnan(column.values))[-1:].tolist(), *column.faults], default=-1)


def _why_no_rows(inputs: Inputs) -> str:
    for column in inputs.columns:
        if len(column.gaps) == len(column.values):
            if any(
                column is c and lag
                for c, (_, lag) in zip(inputs.predictors, inputs.roles.sources, strict=True)
            ):
                return f"No row has a value for {column.name}. Use a shorter lag, or add earlier periods."
            return f"{column.name} holds no numbers. Check that the range covers the data."
    names = " and ".join(column.name for column in inputs.columns)
    return f"No row has a usable value for all of {names}. Check that the columns line up."


def _why_left_out(inputs: Inputs, position: int) -> LeftOut:
    row = int(inputs.rows[position])
    if position in inputs.skipped:
        return LeftOut(row, inputs.skipped[position])
    for column in inputs.columns:
        if (fault := column.faults.get(position)) is not None:
            held = f"the text {quote(fault)}" if isinstance(fault, str) else error_name(fault)
            return LeftOut(row, f"{column.name} holds {held}", faulty=True)
    empty = [column.name for column in inputs.columns if np.isnan(column.values[position])]
    if not empty:
        return LeftOut(row, "its weight is zero")
    return LeftOut(row, f"no value for {', '.join(empty)}")
