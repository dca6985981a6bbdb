"""The same model on parts of the data: one fit for each group, or for each moving window."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.data.dataset import Dataset
from slopewise.core.distributions import two_sided_p
from slopewise.core.errors import InputError, NotEnoughDataError, OptionError
from slopewise.core.limits import paced
from slopewise.core.model.design import pose_problem
from slopewise.core.model.logistic import fit_model
from slopewise.core.model.specification import Specification, specify
from slopewise.core.model.terms import INTERCEPT, Variable
from slopewise.core.options import Options
from slopewise.core.solver import Problem, solve_float64
from slopewise.core.solver.batch import Batch, solve_groups, solve_windows

_ONE_BY_ONE = (
    "With a yes/no outcome, a curve, an interaction, robust errors or overlapping predictors, each part is "
    "fitted by itself. Use fewer rows, or a plain line."
)


class Subfits(NamedTuple):
    """A table with one row for each part. NaN where a part cannot give that figure."""

    headings: list[str]
    figures: Floats


def fit_groups(data: Dataset, options: Options, groups: Indices) -> Subfits:
    """`groups` numbers each used row's group from 0, with no number skipped."""
    counts = np.bincount(groups)
    starts = np.cumsum(counts) - counts
    data = data.subset(np.argsort(groups, kind="stable"))
    spec = specify(data, options)
    batch = solve_groups(_pose_for_parts(data, spec), starts, counts)
    return _tabulate(data, options, spec, batch, starts, counts)


def fit_windows(data: Dataset, options: Options, window: int) -> Subfits:
    """One fit for each run of `window` used rows, in the order of their last rows."""
    spec = specify(data, options)
    if window < len(spec.terms):
        raise OptionError(f"A window of {window} is too short. It needs at least {len(spec.terms)} rows.")
    if window > data.n:
        raise NotEnoughDataError(
            f"The window is {window:,} rows, but the data has {data.n:,}. Use a shorter one."
        )
    starts = np.arange(data.n - window + 1)
    batch = solve_windows(_pose_for_parts(data, spec), window)
    return _tabulate(data, options, spec, batch, starts, np.full(len(starts), window))


def _pose_for_parts(data: Dataset, spec: Specification) -> Problem:
    """A term that is redundant in the whole is so in every part. As zeros, it leaves none unsolved."""
    problem = pose_problem(data, spec)
    if problem.expansion or not 1 < len(problem.columns) < data.n:
        return problem
    redundant = np.isnan(solve_float64(problem).coefficients[spec.slope_places])
    pairs = zip(problem.columns, redundant, strict=True)
    return problem._replace(columns=[np.zeros(data.n) if repeats else column for column, repeats in pairs])


def _tabulate(
    data: Dataset, options: Options, spec: Specification, batch: Batch, starts: Indices, counts: Indices
) -> Subfits:
    terms, places = spec.slope_terms, spec.slope_places
    coefficients, errors, df, r_squared, unsolved = batch
    df = df.astype(np.float64)
    is_plain = (
        all(isinstance(term, Variable) for term in terms)
        and options.se == "classic"
        and not (data.cluster or data.classes)
    )
    # Curves need the solver's extra precision, and robust errors need each part's own residuals.
    separate = (unsolved | (not is_plain)) & (counts >= len(spec.terms))
    failed = separate | (counts < len(spec.terms)) | np.isnan(coefficients[:, places]).all(axis=1)
    coefficients[failed] = errors[failed] = r_squared[failed] = np.nan
    for part in paced(np.flatnonzero(separate).tolist(), _ONE_BY_ONE, counts[separate].tolist()):
        with suppress(InputError):
            fit = fit_model(data.subset(np.arange(starts[part], starts[part] + counts[part])), options, spec)
            coefficients[part], errors[part] = fit.coefficients, fit.standard_errors[places]
            df[part], r_squared[part] = fit.covariance.df(fit), fit.r_squared
    _blank_without_baseline(coefficients, data, spec, starts, counts)
    slopes = coefficients[:, places]
    errors[np.isnan(slopes)] = np.nan
    with np.errstate(all="ignore"):
        p = two_sided_p((slopes - options.null) / errors, df[:, None])
    per_term = np.stack([slopes, errors, p], axis=-1).reshape(len(starts), -1)
    owners = [""] if len(terms) == 1 else [f" of {term.name}" for term in terms]
    headings = [f"{figure}{owner}" for owner in owners for figure in ("Slope", "SE", "p")]
    return Subfits(
        [
            *headings,
            *[INTERCEPT.name] * spec.has_intercept,
            f"R²{spec.r_squared_kind}",
            "Rows",
        ],
        np.column_stack([per_term, coefficients[:, : places.start], r_squared, counts]),
    )


def _blank_without_baseline(
    coefficients: Floats, data: Dataset, spec: Specification, starts: Indices, counts: Indices
) -> None:
    """Take out the coefficients that a part would measure from another baseline than the rest."""
    owners = [frozenset(variable.predictor for variable in term.variables) for term in spec.terms]
    for place, column in enumerate(data.predictors):
        if column.is_category:
            met = np.append(0, np.cumsum(column.values == 0))
            # A term holds at the baseline of each category that it interacts with, the intercept at them all.
            shifted = {own for own in owners if place in own}
            adrift = [any(own <= other for other in shifted) for own in owners]
            coefficients[np.ix_(met[starts + counts] == met[starts], adrift)] = np.nan
