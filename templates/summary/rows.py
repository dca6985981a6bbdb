"""The rows that were fitted, and predictions for those that have no outcome yet."""

import numpy as np

from slopewise.core.cells import Column
from slopewise.core.report.regression import FittedRows
from slopewise.core.report.regression_tables import PredictedRows
from slopewise.templates import style
from slopewise.templates.page import LONGEST_NAME, Page, write_section
from slopewise.templates.sheet.listing import Listing
from slopewise.templates.style import shorten
from slopewise.templates.summary.estimates import estimate_display, residual_display
from slopewise.templates.summary.sample import MOST_ROWS

# More rows than this start a new page.
_FEW_ROWS = 15
_FLAG = {**style.WARNING, "shrink": True}


@write_section.register
def write_rows(section: FittedRows, page: Page) -> None:
    fit, flags, data = section.fit, section.flags, section.fit.data
    note = f"Residual is {data.outcome.name} minus Fitted."
    if data.classes:
        no, yes = data.classes
        note = f"Fitted is {fit.response.name}. Residual is 100% for {yes} or 0% for {no}, minus Fitted."
    listed = np.arange(fit.n)
    if fit.n > MOST_ROWS and not section.all_rows:
        listed = np.array(sorted(flags), dtype=np.intp)
        found = f"{len(listed):,} of the {fit.n:,}" if flags else f"none of the {fit.n:,}"
        note = (
            f"Past {MOST_ROWS:,} rows only the flagged ones are listed: {found}. "
            "To list them all, ask for all rows when you make the summary."
        )
    if not len(listed):
        page.heading(section.title, note)
        return
    listing = Listing(page)
    listing.row_numbers(data.rows[listed])
    if data.inputs.labels is not None:
        listing.texts("Label", lambda at: shorten(data.label(listed[at]), LONGEST_NAME))
    clusters = [data.cluster] if data.cluster and not any(data.cluster is c for c in data.within) else []
    outcome = Column(data.outcome.name, data.outcome.values, data.classes, data.outcome.unit)
    weights = [data.inputs.weights.take(data.positions)] if data.inputs.weights else []
    for column in (*clusters, *data.x_columns, outcome, *weights):
        listing.data(column, column.values[listed])
    listing.numbers("Fitted", fit.fitted[listed], estimate_display(page, fit))
    listing.numbers("Residual", fit.residuals[listed], residual_display(fit))
    flag_at = dict(zip(np.searchsorted(listed, list(flags)).tolist(), flags.values(), strict=True))
    listing.texts("Flag", flag_at.get, _FLAG)
    if len(listed) > _FEW_ROWS:
        page.breaks.append(page.row)
    listing.write(section.title, note, len(listed))


@write_section.register
def write_predictions(section: PredictedRows, page: Page) -> None:
    fit, waiting = section.fit, section.fit.data.unanswered
    if not len(waiting.rows):
        return
    _, values, low, high, outside = np.array(section.table.rows, np.float64).T
    listing, display = Listing(page), estimate_display(page, fit)
    listing.row_numbers(waiting.rows)
    if any(waiting.labels):
        listing.texts("Label", lambda at: shorten(waiting.labels[at], LONGEST_NAME))
    for column, cells in zip(fit.data.x_columns, waiting.x.T, strict=True):
        listing.data(column, cells)
    listing.numbers("Probability" if fit.is_logistic else "Prediction", values, display)
    if fit.df_residual:
        listing.numbers("Low", low, display)
        listing.numbers("High", high, display)
    flags = np.select([~np.isfinite(values), outside > 0], ["No prediction", "Extrapolation"], "").tolist()
    listing.texts("Flag", flags.__getitem__, _FLAG)
    listing.write(section.title, section.note, len(values), share=0.5)
