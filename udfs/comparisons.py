"""The formulas that fit several models: other forms, each group, or each moving window."""

from typing import Annotated, Any

import numpy as np

from slopewise.core.analyses.comparison import compare_forms
from slopewise.core.analyses.models import NamedFit, check_count, compare_models
from slopewise.core.data.groups import read_groups
from slopewise.core.data.ranges import one_series
from slopewise.core.errors import DIV0, NA, InputError
from slopewise.core.limits import paced
from slopewise.core.model import Fit
from slopewise.core.model.subfits import fit_groups, fit_windows
from slopewise.core.report.models import models_table
from slopewise.core.suggestion import check_searchable, suggest
from slopewise.udfs.definition import Help, OptionText, Result, Weights, X, Y, formula
from slopewise.udfs.inputs import fit_of, option_texts, read_count, read_data, read_options
from slopewise.udfs.results import Spill, beside_input, numbers, rectangle, spill, with_errors, with_header

Groups = Annotated[Any, Help("Each row's group, as text or numbers, on the same rows as x and y.", "data")]
Models = Annotated[
    Any,
    Help(
        "A cell of options text for each model, such as log=y or drop=Price. A blank is the plain model.",
        "cells",
    ),
]
Window = Annotated[Any, Help("How many rows each fit uses, such as 36.")]


@formula
def LR_COMPARE(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """A line, curves and log forms, best first, by how well each predicts rows it did not see. x comes first.

    Each row is held out in turn. The error is the root mean square of those misses, in y's own units, so
    the forms compare fairly. The Options column is ready to pass to the other formulas.
    """
    chosen = read_options(options)
    table: Spill = [["Form", "Options", "Out-of-sample error", "Out-of-sample R²", "Note"]]
    for form in compare_forms(read_data(x, y, chosen, weights).data, chosen):
        figures = numbers([form.error, form.r_squared], NA if form.obstacle else DIV0)
        table.append([form.name, form.options, *figures, str(form.obstacle or "")])
    return rectangle(table)


@formula
def LR_MODELS(x: X, y: Y, models: Models, options: OptionText = None, weights: Weights = None) -> Result:
    """Several models side by side: their coefficients, fit and out-of-sample miss. x comes first, then y.

    All are fitted to the rows that every one can use, and `options` applies to them all. The miss is in y's
    own units, so it compares fairly where R² does not. A model that cannot be fitted has the reason in its
    column.
    """
    shared, texts = read_options(options), option_texts(models, "models")
    check_count(len(texts))
    given = []
    for text in paced(texts, "Compare fewer models."):
        try:
            fit: Fit | InputError = fit_of(x, y, f"{shared};{text}", weights)
        except InputError as obstacle:
            fit = obstacle
        given.append(NamedFit(text or "(no options)", fit))
    comparison = compare_models(given)
    notes = [str(model.fit) * isinstance(model.fit, InputError) for model in comparison.models]
    return spill(models_table(comparison), NA) + [["Note", *notes]] * any(notes)


@formula
def LR_BY(x: X, y: Y, groups: Groups, options: OptionText = None, weights: Weights = None) -> Result:
    """One fit for each group: its slope, SE, p, intercept, R² and rows. x comes first, then y.

    Groups are listed in the order first met. A row with no group is left out, and a group that is too small
    gives #DIV/0! in its own row.
    """
    chosen = read_options(options)
    data, layout = read_data(x, y, chosen, weights, groups=groups)
    cells = one_series(groups, "groups", layout.length, layout.across)
    found = read_groups(cells[layout.first :], data)
    headings, figures = fit_groups(found.data, chosen, found.members)
    rows = with_errors(figures, np.full(len(figures), DIV0))
    return [
        ["Group", *headings],
        *([n, *row] for n, row in zip(found.names, rows, strict=True)),
    ]


@formula
def LR_ROLLING(x: X, y: Y, window: Window, options: OptionText = None, weights: Weights = None) -> Result:
    """One fit for each moving window: its slope, SE, p, intercept, R² and rows. x comes first, then y.

    Each fit stands on its window's last row, so the table lines up with the data; rows before the first full
    window give #N/A. Put it beside the header row, or one row above data that has no header. A window counts
    usable rows.
    """
    chosen = read_options(options)
    data, layout = read_data(x, y, chosen, weights)
    length = read_count(window, "window")
    headings, figures = fit_windows(data, chosen, length)
    return with_header(
        beside_input(figures, data.positions[length - 1 :], layout, headings), layout, headings
    )


@formula
def LR_SUGGEST(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """Options for a model that predicts better, or empty text if this one is as good. x comes first.

    It tries logs, curves, interactions, codes as categories, lags and leaving columns out, and judges each on
    rows that the fit has not seen. The text includes your other options, so any formula can take it. A model
    of more than 120 terms gives #NUM!.
    """
    fit = fit_of(x, y, options, weights)
    check_searchable(fit)
    suggestion = suggest(fit)
    return suggestion.text if suggestion else ""
