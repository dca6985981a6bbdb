"""A specification and its data become the solver's problem."""

from decimal import localcontext
from functools import cache
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, row_norms
from slopewise.core.data.dataset import Dataset
from slopewise.core.model.absorption import Absorption
from slopewise.core.model.specification import Specification
from slopewise.core.model.terms import Exact, Term, Variable
from slopewise.core.solver import Problem
from slopewise.core.solver.precise import CONTEXT


class UnitLevels(NamedTuple):
    """What `within` took out. Each table has a column for each slope's term, and then one for the outcome."""

    absorption: Absorption
    means: Floats
    tables: list[Floats]
    """For each category, a row for each level: its distance from `means`. NaN for a level with no rows."""


def absorb(problem: Problem, data: Dataset) -> tuple[Problem, UnitLevels]:
    absorption, columns = Absorption(data.within, data.weights), [*problem.columns, problem.y]
    left, effects = zip(*absorption.partial_out(columns), strict=True)
    means, tables = np.zeros(len(columns)), []
    for total, effect in zip(absorption.totals, zip(*effects, strict=True), strict=True):
        table = np.column_stack(effect)
        middle = np.average(table, axis=0, weights=total)
        means += middle
        tables.append(np.where(total[:, None] > 0, table - middle, np.nan))
    root = 1.0 if data.weights is None else np.sqrt(data.weights)
    sizes = np.array([row_norms((column * root)[None])[0] for column in columns])
    absorbed = problem._replace(columns=left[:-1], y=left[-1], tails=(), stored_norms=sizes)
    return absorbed, UnitLevels(absorption, means, tables)


def pose_problem(data: Dataset, spec: Specification) -> Problem:
    x, terms = [column.values for column in data.predictors], spec.slope_terms
    y = spec.link.of_outcome(data)
    columns = [term.stored_column(x) for term in terms if isinstance(term, Variable)]
    if len(columns) == len(terms):
        return Problem(columns, y, data.weights, spec.has_intercept)
    return _with_products(x, y, data.weights, spec)


def _with_products(x: list[Floats], y: Floats, weights: Floats | None, spec: Specification) -> Problem:
    # Each column goes with its rounding error, since rounded powers would cap a curve's digits.
    @cache
    def exact(term: Term) -> Exact:
        return term.exact_column(x, exact)

    columns, tails = zip(*map(exact, spec.slope_terms), strict=True)
    exact.cache_clear()
    place_of = {term.variables: place for place, term in enumerate(spec.terms)}
    with localcontext(CONTEXT):
        expansion = [
            (place_of[variables], place, factor)
            for place, term in enumerate(spec.terms)
            for variables, factor in term.expanded().items()
            # With no intercept to take it, a constant goes to the units' own levels.
            if factor and (variables or () in place_of)
        ]
    return Problem(columns, y, weights, spec.has_intercept, tails, expansion)
