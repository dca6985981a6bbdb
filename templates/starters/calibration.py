"""Calibration: fit readings on known amounts, then read the line backwards."""

import numpy as np

from slopewise import udfs
from slopewise.templates.starters.line import LineSheet
from slopewise.templates.starters.page import LEFT, Live, Sample, StarterPage
from slopewise.templates.style import Look

_DIGITS = "[>=1000]#,##0;#,##0.00000"
_MOST_UNKNOWNS = 2_000


def _sample() -> tuple[Sample, Sample, Sample]:
    amounts = np.tile([0.0, 2, 5, 10, 15, 20], 3)
    readings = (0.02 + 0.048 * amounts + np.random.RandomState(3).normal(0, 0.009, len(amounts))).round(3)
    unknowns = np.array([0.137, 0.342, 0.518, 0.774, 1.212])
    return Sample("Known amount", amounts), Sample("Reading", readings), Sample("Unknown's reading", unknowns)


def fill(page: StarterPage) -> None:
    amounts, readings, unknowns = _sample()
    page.paste_area(
        [amounts, readings, unknowns],
        "Columns A and B: each standard's known amount and its reading. "
        f"Column C: the readings of up to {_MOST_UNKNOWNS:,} unknowns.",
    )
    page.steps(
        "On the Data sheet, paste the standards: each known amount and the reading it gave.",
        "Beside them, in column C, paste the readings of your unknown samples.",
        "Read each amount below. Low and High are for a single reading.",
    )
    line = LineSheet(page, amounts, readings)
    page.section("The line", "", "Estimate", "Low", "High")
    line.slope("Reading per unit", _DIGITS)
    line.intercept("Reading at zero", _DIGITS)
    line.closeness("0.00%")
    page.cautions(
        "Trust an amount only between your lowest and highest standard. Dilute a sample above them."
    )
    _unknowns(page, line, unknowns)
    line.chart_and_words("Readings of the standards")


def _unknowns(page: StarterPage, line: LineSheet, unknowns: Sample) -> None:
    """The last section, since it is as long as the list of unknowns."""
    page.section("Unknown samples", "Reading", "Amount", "Low", "High", "Outside data?")
    row = page.row
    number: Look = {"num_format": "[>=1000]#,##0;#,##0.000", "align": "right"}
    looks: list[Look] = [{"align": "left"}, number | {"bold": True}, number, number, {"align": "right"}]
    page.ready_to_grow(looks)
    listed = f"""LET(cells, Data!$C$1:$C${_MOST_UNKNOWNS + 1}, place, SEQUENCE(ROWS(cells)),
        FILTER(cells, IFERROR(cells <> "", TRUE) * ((place > 1) + IFERROR(1 + 0 * cells, 0)), ""))"""
    readings = page.spill(row, LEFT, Live(listed, unknowns.cells[1:]), looks[0])
    found = page.spill(row, LEFT + 1, line.call(udfs.LR_INVERSE, readings), *looks[1:])
    outside = f"""LET(amount, INDEX({found.text}, 0, 1),
        (amount < MIN({line.used_x})) + (amount > MAX({line.used_x})) > 0)"""
    low, high = line.x.values.min(), line.x.values.max()
    page.spill(row, LEFT + 4, Live(outside, [[not low <= x <= high] for x, *_ in found.table]), looks[4])
    line.mark_outside(row, row + _MOST_UNKNOWNS)
