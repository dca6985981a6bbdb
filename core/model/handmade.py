"""Columns that are the product or the square of others, and so cannot change by themselves."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, unit_rows
from slopewise.core.model.least_squares import LeastSquares
from slopewise.core.model.terms import Level, Number, Product, Term, Variable

# A product is often stored rounded.
_TOLERANCE = 1e-4
_LEAST_ROWS = 6
_PROBES = 16


class Handmade(NamedTuple):
    """The column is `factor` times the term, whose own variables are not handmade."""

    term: Term
    factor: float

    @property
    def text(self) -> str:
        return self.term.text + f" * {self.factor:.4g}" * (self.factor != 1)


@np.errstate(all="ignore")
def find_handmade(fit: LeastSquares) -> dict[int, Handmade]:
    """By the predictor's place. A multiple counts too, such as Age squared over 100."""
    variables = _candidates(fit)
    if fit.n < _LEAST_ROWS or len(variables) < 2:
        return {}
    x, found = fit.x, dict[int, tuple[Variable, Variable, float]]()
    products_on = lru_cache(maxsize=1)(partial(_products, variables, x))
    # Of two columns that each follow from the other, the later one was made from the earlier.
    for place in reversed([variable.predictor for variable in variables if isinstance(variable, Number)]):
        # The angle between the target and every product is found on a few rows, and the closest tried on all.
        target, filled = x[place], np.flatnonzero(x[place])
        rows = (*filled[:: len(filled) // _PROBES + 1].tolist(), *range(0, fit.n, fit.n // _PROBES + 1))
        columns, least = products_on(rows)
        overlaps = (columns * unit_rows(target[None, rows])) @ columns.T
        for pair in np.flatnonzero(np.abs(overlaps) >= least).tolist():
            left, right = (variables[at] for at in divmod(pair, len(variables)))
            is_free = not (_needs(left, place, found) or _needs(right, place, found))
            if is_free and (factor := _factor(target, left.column(x), right.column(x))) is not None:
                found[place] = left, right, factor
                break

    def in_full(variable: Variable) -> Handmade:
        if variable.predictor not in found:
            return Handmade(variable, 1.0)
        left, right = map(in_full, found[variable.predictor][:2])
        return Handmade(
            Product(left.term, right.term), found[variable.predictor][2] * left.factor * right.factor
        )

    return {variable.predictor: in_full(variable) for variable in variables if variable.predictor in found}


def _candidates(fit: LeastSquares) -> list[Variable]:
    """Each column of numbers as it was typed, and each level, if it varies and does not repeat others."""
    variables: list[Variable] = []
    for place, variable in fit.spec.main_effects.items():
        column = fit.data.predictors[variable.predictor]
        # A column that units absorb can still be part of a product that they do not.
        if (fit.units or not fit.redundant[place]) and column.values.min() < column.values.max():
            if (
                isinstance(variable, Level)
                and variable.code == 1
                and variable.predictor != fit.spec.without_baseline
            ):
                variables.append(Level(f"{column.name}: {column.levels[0]}", variable.predictor, 0))
            variables.append(variable if column.is_category else Number(column.name, variable.predictor))
    return variables


def _needs(variable: Variable, place: int, found: dict[int, tuple[Variable, Variable, float]]) -> bool:
    parts = found[variable.predictor][:2] if variable.predictor in found else ()
    return variable.predictor == place or any(_needs(part, place, found) for part in parts)


def _products(variables: list[Variable], x: list[Floats], rows: tuple[int, ...]) -> tuple[Floats, Floats]:
    """The variables on these rows and, for each pair once, its product's least overlap with a unit target."""
    at = np.array(rows)
    few = [column[at] for column in x]
    columns = np.array([variable.column(few) for variable in variables])
    columns /= np.abs(columns).max(axis=1, keepdims=True)
    squares = np.triu(columns**2 @ (columns**2).T)
    return columns, np.where(squares > 0, np.sqrt((1 - 4 * _TOLERANCE**2) * squares), np.inf)


def _factor(target: Floats, first: Floats, second: Floats) -> float | None:
    """The multiple of their product that the target is, if it is one and the product is neither of them."""
    product, filled = first * second, target != 0
    factor = float(np.median(target[filled] / product[filled]))
    factor = 1.0 if abs(factor - 1) < _TOLERANCE else factor
    slack = _TOLERANCE * (np.abs(target) + np.median(np.abs(target[filled])))
    is_new = not (np.array_equal(product, first) or np.array_equal(product, second))
    return factor if is_new and (np.abs(target - factor * product) <= slack).all() else None
