"""Cost behaviour: the slope is the variable cost and the intercept is the fixed cost."""

import numpy as np

from slopewise.templates.starters.line import LineSheet
from slopewise.templates.starters.page import AMOUNT, Sample, StarterPage


def _sample() -> tuple[Sample, Sample]:
    rng = np.random.RandomState(11)
    hours = rng.uniform(900, 2600, 24).round(-1)
    cost = (18_000 + 12.5 * hours + rng.normal(0, 1400, 24)).round()
    return Sample("Machine hours", hours), Sample("Overhead cost", cost)


def fill(page: StarterPage) -> None:
    activity, cost = _sample()
    page.paste_area(
        [activity, cost], "Column A: the activity, such as hours or units. Column B: the total cost."
    )
    page.steps(
        "On the Data sheet, paste each period's activity and total cost. Leave out any totals row.",
        "Read the cost per unit and the fixed cost. Low and High show how sure they are.",
        "Type planned levels of activity in the yellow cells to get a budget.",
    )
    line = LineSheet(page, activity, cost)
    page.section("The answer", "", "Estimate", "Low", "High")
    line.slope("Variable cost per unit", "[>=1]#,##0.00;0.0000")
    line.intercept("Fixed cost per period", AMOUNT)
    line.closeness()
    line.what_if("Budget", ("Planned activity", "Total cost"), [1200.0, 1800.0, 2400.0, 3000.0], AMOUNT)
    page.cautions(
        "The fixed cost is where the line meets zero activity, which you may never have seen. Use it to "
        "budget within your usual range, not as the cost of standing idle.",
        "If prices rose over these periods, restate the costs in today's money first.",
    )
    line.chart_and_words("Cost against activity", from_zero=True)
