"""A table with one line for each period, whose dates are Excel's own."""

import numpy as np

from slopewise.core.cells import Unit
from slopewise.core.report.forecast_tables import IsoDate, PeriodTable
from slopewise.templates import style
from slopewise.templates.numbers import decimals_to_show, display_for
from slopewise.templates.page import Page, write_section
from slopewise.templates.sheet.listing import Listing


@write_section.register
def write_periods(section: PeriodTable, page: Page) -> None:
    fields, rows, _ = section.table
    amounts = page.display(section.outcome, decimals_to_show(section.outcome, section.detail))
    listing = Listing(page)
    for field, cells in zip(fields, zip(*rows, strict=True), strict=True):
        days = [cell.day for cell in cells if isinstance(cell, IsoDate)]
        if len(days) < len(cells) and any(isinstance(cell, str) for cell in cells):
            listing.texts(field.label, [page.brief(str(cell)) for cell in cells].__getitem__)
        elif field.key == "date":
            values = np.array(days or cells, np.float64)
            display = display_for(values, Unit("date") if days else Unit(), page.book.date_1904)
            listing.numbers(field.label, values, display, style.INSET if field is fields[0] else {})
        else:
            listing.numbers(field.label, np.array(cells, np.float64), amounts)
    listing.write(section.title, section.note, len(rows))
