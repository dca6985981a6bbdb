"""Stock beta: the slope of a stock's returns on the market's, tested against 1."""

import numpy as np

from slopewise.templates.starters.line import LineSheet
from slopewise.templates.starters.page import Sample, StarterPage


def _sample() -> tuple[Sample, Sample]:
    rng = np.random.RandomState(8)
    market = rng.normal(0.007, 0.04, 60).round(4)
    stock = (0.001 + 1.35 * market + rng.normal(0, 0.035, 60)).round(4)
    return Sample("Market return", market, "0.00%"), Sample("Stock return", stock, "0.00%")


def fill(page: StarterPage) -> None:
    market, stock = _sample()
    page.paste_area(
        [market, stock],
        "Column A: the market's return. Column B: the stock's, for the same period. Write 2% or 0.02, not 2.",
    )
    page.steps(
        "Turn prices into returns: this period's price divided by the last one's, minus 1.",
        "On the Data sheet, paste the market's returns and the stock's. Sixty months is usual.",
        "Read the beta. At 1.5, the stock moves about 1.5 points for each point the market moves.",
    )
    line = LineSheet(page, market, stock, "null=1; se=hc3")
    page.section("The answer", "", "Estimate", "Low", "High")
    line.slope("Beta", "0.00")
    line.intercept("Alpha per period", "0.00%")
    line.closeness()
    line.reading(
        1,
        "The whole range is below 1: the stock responds less than one for one to the market.",
        "The whole range is above 1: the stock magnifies the market's moves.",
        "The range includes 1: this data cannot tell the stock's beta from the market's.",
    )
    line.what_if("If the market moves", ("Market return", "Stock return"), [-0.2, -0.05, 0.0, 0.05], "0.0%")
    page.cautions(
        "Use prices adjusted for splits and dividends, with the same dates in both columns.",
        "For the CAPM's alpha, take the risk-free return off both columns first.",
        "A beta drifts over time. LR_ROLLING shows how far.",
    )
    line.chart_and_words("The stock against the market")
