"""From a formula's arguments to a fit. Formulas on the same cells share one fit and its statistics."""

from collections import deque
from typing import Any

from slopewise.core.cells import Kind, kind_of, read_column
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.ranges import RangeData, RangeLayout, as_rectangle, read_ranges
from slopewise.core.errors import CellError, LinearOnlyError, OptionError, error_name, is_error_code
from slopewise.core.model import Fit, fit_model
from slopewise.core.options import Options, parse_options

_MOST_FITS = 8
_MOST_CELLS = 5_000_000
_recent: deque[tuple[object, Fit, int]] = deque(maxlen=_MOST_FITS)


def _refuse_error(cell: object, name: str) -> None:
    if is_error_code(cell):
        raise CellError(f"{name} is {error_name(cell)}. Mend the cell that it comes from.", cell)


def _flat_cells(value: Any) -> list[Any]:
    return [cell for series in as_rectangle(value).series(across=True) for cell in series]


def read_options(options: Any) -> Options:
    """Options are text, or a range with one or more in each cell."""
    if options is None or isinstance(options, str):
        return parse_options(options or "")
    return parse_options(";".join(option_texts(options, "options")))


def option_texts(value: Any, name: str) -> list[str]:
    """One for each cell. A blank is empty text."""
    cells = ["" if cell is None else cell for cell in _flat_cells(value)]
    for cell in cells:
        _refuse_error(cell, name)
        if not isinstance(cell, str):
            raise OptionError(f'{name} must be text such as "level=90%; log=y". Weights come after it.')
    return cells


def read_number(value: Any, name: str) -> float:
    cells = _flat_cells(value)
    if len(cells) != 1:
        raise OptionError(f"{name} must be one number, not a range of {len(cells):,} cells.")
    _refuse_error(cells[0], name)
    column = read_column(cells, name)
    if column.is_category or len(column.gaps):
        raise OptionError(f"{name} must be a number.")
    return float(column.values[0])


def read_count(value: Any, name: str) -> int:
    number = read_number(value, name)
    if number < 1 or number % 1:
        raise OptionError(f"{name} must be a whole number, 1 or more, but it is {number:g}.")
    return int(number)


def read_data(
    x: Any, y: Any, options: Options, weights: Any, x_name: str = "x", groups: Any = None
) -> RangeData:
    if isinstance(weights, str) and kind_of(weights) is Kind.BLANK:
        weights = None
    return read_ranges(x, y, weights, options, x_name=x_name, groups=groups)


def fitted(x: Any, y: Any, options: Any, weights: Any) -> tuple[Fit, RangeLayout]:
    chosen = read_options(options)
    data, layout = read_data(x, y, chosen, weights)
    return _shared_fit(data, chosen), layout


def fit_of(x: Any, y: Any, options: Any, weights: Any) -> Fit:
    return fitted(x, y, options, weights)[0]


def linear_fit_of(x: Any, y: Any, options: Any, weights: Any) -> Fit:
    fit = fit_of(x, y, options, weights)
    if fit.is_logistic:
        raise LinearOnlyError("This formula")
    return fit


def _shared_fit(data: Dataset, options: Options) -> Fit:
    # The cells are read afresh and compared in full on every call, so no answer can be stale.
    fingerprint = (data.n, data.outcome.values.item(-1), data.predictors[0].values.item(-1))
    for kept, fit, _ in tuple(_recent):
        if kept == fingerprint and fit.options == options and fit.data.equals(data):
            return fit
    fit = fit_model(data, options)
    _recent.appendleft((fingerprint, fit, len(data.inputs.rows) * len(fit.spec.terms)))
    while sum([cells for _, _, cells in tuple(_recent)]) > _MOST_CELLS:
        _recent.pop()
    return fit
