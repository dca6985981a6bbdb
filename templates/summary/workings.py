"""The calculator's hidden formulas: `Fit.predict_at`, step by step, in functions that Excel 2010 has.

Constants stay in cells, because Excel keeps only 15 digits of a number typed in a formula.
"""

from collections.abc import Mapping, Sequence
from functools import singledispatch
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.model import Fit
from slopewise.core.model.terms import Centred, Intercept, Level, Log, Number, Product, Term
from slopewise.templates.page import Page, Stash
from slopewise.templates.runs import Formulas, Numbers, Texts


class Entry(NamedTuple):
    """A cell that the user types in."""

    row: int
    address: str
    offset: int
    """Added to a date, to make it a 1900 day number."""


class Workings:
    """Parts of formulas. Those for numbers fail or are text while an input is unusable."""

    def __init__(self, page: Page, fit: Fit, entries: Mapping[int, Entry], x: Floats) -> None:
        """`x` is what the entries hold at first, which is inside the data. A handmade column has no entry."""
        columns = fit.data.x_columns[: len(x)]
        self.levels = {
            place: page.stash(len(column.levels), Texts(column.levels.__getitem__))
            for place, column in enumerate(columns)
            if column.is_category
        }
        """The choices for each predictor that is a category."""
        self.values = values = _values(page, fit, entries, self.levels, x)
        """Each predictor as a number; empty text where its input is unusable."""
        low, high = (_constants(page, [end(column.values) for column in columns]) for end in (np.min, np.max))
        beyond = [
            f"IF(ISNUMBER({values.cell(at)}),IF(OR({values.cell(at)}<{low.cell(at)},"
            f"{values.cell(at)}>{high.cell(at)}),1,0),0)"
            for at in range(len(columns))
        ]
        self.outside = _formulas(page, beyond, np.zeros(len(columns)))
        """1 for each predictor that is outside the data's range."""
        *unit_shifts, unit_level, unit_variance = _unit_parts(page, fit, values)
        basis, form = _basis(page, fit, values, unit_shifts, x), fit.centred

        def times_basis(matrix: Floats) -> str:
            return f"MMULT({_matrix(page, matrix)},{basis})"

        figures = [form.constant, fit.t_multiplier, fit.residual_se, fit.typical_miss, fit.most_leverage]
        constant, t, residual_se, miss, leverage = map(_constants(page, figures).cell, range(len(figures)))
        distance = spread = f"SUMPRODUCT({times_basis(form.whitener)}^2)"
        if fit.covariance.is_robust and fit.residual_se > 0:
            spread = f"SUMPRODUCT({times_basis(fit.spread_factor / fit.residual_se)}^2)"
        # Spreads are in units of the residual SE, whose square could overflow.
        new_row = f"({miss}/{residual_se})^2" if fit.residual_se > 0 else "0"
        unusual = f"{distance}>{leverage}"
        if fit.redundant.any():
            unusual = f"OR({unusual},SUMPRODUCT((ABS({times_basis(fit.aliases)})>1)*1)>0)"
        self.unusual = unusual if len(fit.data.predictors) > 1 else "FALSE"
        """Whether no row of the data has a combination like this."""
        self.line = f"{constant}{unit_level}+SUMPRODUCT({times_basis(form.coefficients[:, None])})"
        self.margin = f"{t}*{residual_se}*SQRT({spread}{unit_variance}+{new_row})"
        self.mean_margin = f"{t}*{residual_se}*SQRT({spread}{unit_variance})"


def _constants(page: Page, values: Floats | Sequence[float]) -> Stash:
    return page.stash(len(values), Numbers(np.asarray(values)))


def _formulas(page: Page, texts: Sequence[str], results: Floats) -> Stash:
    return page.stash(len(texts), Formulas(texts, results.tolist()))


def _matrix(page: Page, matrix: Floats) -> Stash:
    """The transpose, ready to multiply the basis."""
    return page.stash(matrix.shape[1], *map(Numbers, matrix))


def _number(entry: Entry, logged: bool) -> str:
    value = f"{entry.address}+{entry.offset}"
    usable = f'IF({value}>0,{value},"")' if logged else value
    return f'IF(OR(ISNUMBER({entry.address}),ISLOGICAL({entry.address})),{usable},"")'


def _category(address: str, levels: Stash, codes: Stash) -> str:
    # MATCH would read * and ? as wildcards.
    same = f"EXACT(LOWER({levels}),LOWER(TRIM({address})))"
    return f'IFERROR(IF(SUMPRODUCT({same}*1)=1,SUMPRODUCT({same}*{codes}),""),"")'


def _values(
    page: Page, fit: Fit, entries: Mapping[int, Entry], levels: Mapping[int, Stash], x: Floats
) -> Stash:
    readings = ["0"] * len(x)
    for place, entry in entries.items():
        if place in levels:
            codes = _constants(page, np.arange(levels[place].rows, dtype=np.float64))
            readings[place] = _category(entry.address, levels[place], codes)
        else:
            readings[place] = _number(entry, place in fit.spec.logged)
    if not fit.handmade:
        return _formulas(page, readings, x)
    typed = _formulas(page, readings, np.where([place in entries for place in range(len(x))], x, 0.0))
    readings = list(map(typed.cell, range(len(x))))
    for place, (term, factor) in fit.handmade.items():
        readings[place] = _if_usable(term, typed, page, f"*{_constants(page, [factor])}")
    return _formulas(page, readings, x)


def _unit_parts(page: Page, fit: Fit, values: Stash) -> list[str]:
    """What the chosen units add to each term's shift, to the prediction, and to its variance."""
    parts = [""] * (len(fit.spec.terms) + 2)
    if not fit.units:
        return parts
    absorption = fit.units.absorption
    overall = absorption.variance([])
    parts[-1] = f"+{_constants(page, np.array([overall]))}"
    for at, place in enumerate(range(len(fit.data.predictors), values.rows)):
        table = np.column_stack([fit.units.tables[at], 1 / absorption.totals[at] - overall])
        stash = _matrix(page, table.T)
        parts = [f"{part}+INDEX({stash},{values.cell(place)}+1,{n})" for n, part in enumerate(parts, start=1)]
    return parts


def _if_usable(term: Term, values: Stash, page: Page, then: str) -> str:
    """The term's expression and what follows it, or empty text while one of its inputs is unusable."""
    cells = dict.fromkeys(values.cell(variable.predictor) for variable in term.variables)
    usable = "*".join(["1", *(f"ISNUMBER({cell})" for cell in cells)])
    return f'IFERROR(IF({usable}=1,{expression(term, values, page)}{then},""),"")'


def _basis(page: Page, fit: Fit, values: Stash, unit_shifts: Sequence[str], x: Floats) -> Stash:
    shifts = _constants(page, fit.centred.shifts)
    texts = [
        _if_usable(term, values, page, f"-({shifts.cell(place)}{unit_shifts[place]})")
        for place, term in enumerate(fit.spec.terms)
    ]
    return _formulas(page, texts, fit.at(x[None, :]).basis[0])


@singledispatch
def expression(term: Term, values: Stash, page: Page) -> str:
    """`Term.column`, from the cells that hold the predictors' values."""
    raise TypeError(f"A {type(term).__name__} has no Excel expression.")


@expression.register
def _(term: Intercept, values: Stash, page: Page) -> str:
    return "1"


@expression.register
def _(term: Number, values: Stash, page: Page) -> str:
    return values.cell(term.predictor)


@expression.register
def _(term: Log, values: Stash, page: Page) -> str:
    return f"LN({values.cell(term.predictor)})"


@expression.register
def _(term: Level, values: Stash, page: Page) -> str:
    return f"IF({values.cell(term.predictor)}={term.code},1,0)"


@expression.register
def _(term: Centred, values: Stash, page: Page) -> str:
    constants = _constants(page, [term.centre, term.scale])
    return f"(({expression(term.variable, values, page)}-{constants.cell(0)})/{constants.cell(1)})"


@expression.register
def _(term: Product, values: Stash, page: Page) -> str:
    return f"{expression(term.left, values, page)}*{expression(term.right, values, page)}"
