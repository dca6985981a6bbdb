"""Pay gap: ln(pay) on a group, by itself and then like for like."""

import numpy as np

from slopewise import udfs
from slopewise.templates import style
from slopewise.templates.starters import charts
from slopewise.templates.starters.page import LEFT, Live, Sample, StarterPage, call, figure
from slopewise.templates.starters.several import PIXELS, Several

_STAFF = 240
_PERCENT = '+0.0"%";-0.0"%"'


def _sample() -> list[Sample]:
    rng = np.random.RandomState(8)
    is_woman = rng.uniform(size=_STAFF) < 0.45
    years = rng.uniform(0, 24 - 5 * is_woman).round()
    grade = np.digitize(years / 8 + rng.normal(0, 0.8, _STAFF) - 0.2 * is_woman, [1.1, 2.3])
    logs = 0.011 * years + 0.24 * grade - 0.035 * is_woman + rng.normal(0, 0.07, _STAFF)
    return [
        Sample("Pay", (42_000 * np.exp(logs)).round(-2)),
        Sample("Sex", np.where(is_woman, "Female", "Male")),
        Sample("Years of service", years),
        Sample("Grade", np.array(["Associate", "Manager", "Director"])[grade]),
    ]


def fill(page: StarterPage) -> None:
    samples = _sample()
    page.paste_area(
        samples,
        "Column A: full-time equivalent pay. Column B: the group, as text. From C on: what may fairly "
        "explain pay, in as many columns as you have. Write grades as text, such as G3.",
    )
    page.steps(
        "On the Data sheet, paste each employee's pay and group, then grade, service and so on.",
        "Type the group that the others are compared with.",
        "Read both gaps. Like for like compares people who are alike in the other columns.",
    )
    model = Several(page, samples, "log=y; focus=x1", ("Compare with", "x1", "Male"))
    alone = call(udfs.LR_EFFECTS, Live("Data!$B:$B", samples[1].cells), model.y, model.options)
    raw = page.working("The group alone", alone, PIXELS)
    adjusted = model.working("Like for like", udfs.LR_EFFECTS)

    page.section("The answer", "", "Gap", "Low", "High")
    name, ((value,),) = raw.first("Predictor")
    page.formula(page.row - 1, LEFT, f'IFERROR({name}, "")', value, style.TABLE_HEAD)
    gaps = {"As paid": raw, "Like for like": adjusted}
    charts.draw_bars(page, "The gap in pay", ("Answer", page.row, LEFT), len(gaps), ("", "Gap"), _PERCENT)
    for label, table in gaps.items():
        row = page.label(label)
        for column, heading in enumerate(("Effect", "Low", "High"), LEFT + 1):
            page.spill(row, column, table.first(heading), figure(_PERCENT, bold=heading == "Effect"))
    model.statistics(("R²", "Variation explained (R²)", "0%"), ("Rows used", "Rows used", "#,##0"))
    page.cautions(
        "A small like-for-like gap does not show that pay is fair: if one group is promoted less often, "
        "holding grade equal hides that. Nor does a gap prove its cause, since a column may be missing.",
        "The gaps compare geometric means, so they differ from a statutory mean or median gap.",
    )
    model.effects("Everything that goes with pay, like for like", adjusted, 1, _PERCENT)
    model.words()
