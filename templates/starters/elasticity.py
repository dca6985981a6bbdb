"""Price elasticity: the slope of ln(units) on ln(price), tested against -1."""

import numpy as np

from slopewise.templates.starters.line import LineSheet
from slopewise.templates.starters.page import AMOUNT, Sample, StarterPage


def _sample() -> tuple[Sample, Sample]:
    rng = np.random.RandomState(4)
    price = rng.uniform(3.0, 6.5, 40).round(1) - 0.01
    units = (15_000 * price**-1.6 * np.exp(rng.normal(0, 0.09, 40))).round()
    return Sample("Price", price.round(2), "0.00"), Sample("Units sold", units)


def fill(page: StarterPage) -> None:
    price, units = _sample()
    page.paste_area([price, units], "Column A: the price. Column B: the units sold. Both must be above zero.")
    page.steps(
        "On the Data sheet, paste one product's price and units sold, by week or by store.",
        "Read the elasticity. At -2, a price 1% higher goes with about 2% fewer units.",
        "Type prices in the yellow cells to see the units to expect.",
    )
    line = LineSheet(page, price, units, "log=both; null=-1")
    page.section("The answer", "", "Estimate", "Low", "High")
    line.slope("Elasticity", "0.00")
    line.closeness()
    line.reading(
        -1,
        "Elastic: the whole range is below -1, so a higher price goes with less revenue.",
        "Inelastic: the whole range is above -1, so a higher price goes with more revenue.",
        "The range includes -1, so this data cannot tell which way revenue moves with price.",
    )
    line.what_if("Try a price", ("Price", "Units"), [3.49, 4.49, 5.49, 6.99], AMOUNT)
    page.cautions(
        "Promotions and seasons often move together with price, and their effect then shows up in the "
        "elasticity. To allow for them, add them as columns and use Summary on the Regression tab."
    )
    line.chart_and_words("Units sold against price")
