"""The answer's ranges: against statsmodels where it has them, and a quick slice of benchmarks/trust."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from benchmarks.trust.simulated import SLOPE, TROUBLED, WELL_BEHAVED, Draw, carried, dates, panel
from slopewise.core import InputError, fit
from slopewise.core.cells import Column
from slopewise.core.checks import diagnose
from slopewise.core.data.structure import Grouping, is_sorted_by_outcome
from slopewise.core.model.allowances import CarryOver, RepeatedUnits, UnevenSpread
from slopewise.core.model.answer import answer_fit, mean_range
from slopewise.core.words import explain, headline
from slopewise.udfs import LR_CI, LR_EFFECTS
from tests.addin.command_line import report_json
from tests.addin.tables.sheets import run


def seeded(seed=0):
    return np.random.default_rng(seed)


def reasons(line):
    return " ".join(allowance.reason for allowance in answer_fit(line).allowances)


def coverage(lines):
    ranges = np.array([answer_fit(line).confidence_intervals[1] for line in lines])
    return np.mean((ranges[:, 0] <= SLOPE) & (ranges[:, 1] >= SLOPE))


@pytest.mark.parametrize("kind", TROUBLED)
def test_ranges_hold_under_trouble(kind):
    rng = seeded()
    assert coverage(TROUBLED[kind](rng, 100).fit() for _ in range(150)) >= 0.9


@pytest.mark.parametrize("kind", WELL_BEHAVED)
def test_well_behaved_data_keeps_the_textbook_range(kind):
    rng = seeded()
    assert np.mean([bool(reasons(WELL_BEHAVED[kind](rng, 40).fit())) for _ in range(300)]) <= 0.08


@pytest.mark.parametrize("skew", [0, 0.7])
def test_ranges_hold_for_a_shuffled_panel_of_ten(skew):
    rng = seeded()
    assert coverage(panel(rng, 10, 12, skew=skew).fit(order=rng.permutation(120)) for _ in range(200)) >= 0.92


def test_uneven_spread_gets_hc3_on_effective_degrees_of_freedom():
    x, misses, _ = TROUBLED["spread in proportion to a skewed x"](seeded(), 200)
    peer = sm.OLS(x + misses, sm.add_constant(x)).fit(cov_type="HC3")
    shares = (x - x.mean()) ** 2 / ((x - x.mean()) ** 2).sum()
    margin = peer.bse[1] * stats.t.ppf(0.975, 1 / (shares @ shares) - 2)
    _, (_, _, effect, low, high, _) = LR_EFFECTS(x, x + misses)
    assert [effect - low, high - effect] == pytest.approx([margin, margin], rel=1e-9)
    textbook = sm.OLS(x + misses, sm.add_constant(x)).fit().conf_int()[1]
    assert LR_CI(x, x + misses) == [pytest.approx(textbook, rel=1e-9)]


def bell(count):
    return seeded().permutation(stats.norm.ppf((np.arange(count) + 0.5) / count))


def widening(x, misses):
    line = fit(x, x + misses, "totals=keep")
    return np.ptp(answer_fit(line).confidence_intervals[1]) / np.ptp(line.confidence_intervals[1])


def test_each_sign_of_uneven_spread_counts_by_itself():
    x, misses = seeded(1).normal(size=40), bell(40)
    by_distance, by_size = np.argsort(np.argsort(np.abs(x - x.mean()))), misses[np.argsort(np.abs(misses))]
    assert widening(x, misses) == 1
    assert widening(x, by_size[by_distance]) > 1.1
    assert widening(x[:20], np.exp(bell(20))) > 1.1
    assert widening(np.append(x, 7), np.append(misses, 0)) > 1.1


def test_a_bend_is_a_sign_too():
    x = np.linspace(-1, 1, 100)
    for bend in (0, 1.2):
        line = fit(x, x + bend * x * x + bell(100))
        assert UnevenSpread(line).variances(line.orthonormal_design.T[1:]).variances.any() == bool(bend)


def test_a_far_row_that_happens_to_fit_never_narrows_the_error():
    x, misses = np.append(bell(40), 30), np.append(seeded(1).normal(size=40), 0)
    misses[-1] = np.polyval(np.polyfit(x[:-1], misses[:-1], 1), 30)
    line = fit(x, x + misses, "totals=keep")
    assert answer_fit(line).estimates.errors[1] == pytest.approx(line.standard_errors[1], rel=1e-9)
    assert widening(x, misses) > 2


@pytest.mark.parametrize(("periods", "own_levels"), [(20, False), (20, True), (10, True)])
def test_a_unit_gets_the_error_of_leaving_out_one_at_a_time(periods, own_levels):
    draw = panel(seeded(), 12, periods, lasting=1.8, skew=0.5)
    firms, y = draw.others[0].values, draw.x + draw.misses
    line = fit({"x": draw.x, "Firm": firms}, y, "category=Firm" if own_levels else "drop=Firm")
    design = np.column_stack([draw.x, firms[:, None] == np.arange(12) if own_levels else np.ones(len(y))])
    slopes = [np.linalg.lstsq(design[firms != f], y[firms != f])[0][0] for f in range(12)]
    jackknife = np.linalg.norm(np.array(slopes) - line.slopes[0])
    assert answer_fit(line).estimates.errors[1] == pytest.approx(jackknife, rel=1e-8)


def unit_allowance(x, misses, firms):
    line = Draw(x, misses, (Column("Firm", firms * 1.0),)).fit()
    pulls = line.orthonormal_design.T[1:]
    return RepeatedUnits(line, Grouping("Firm", firms)).variances(pulls)


def test_a_few_units_with_a_level_of_x_leave_few_degrees_of_freedom():
    rng, firms = seeded(), np.repeat(np.arange(30), 20)
    x, misses = np.tile(bell(20), 30), rng.normal(size=30)[firms] + rng.normal(size=600)
    assert unit_allowance(x, misses, firms).df == pytest.approx([28])
    assert unit_allowance(x + (firms < 3), misses, firms).df < 6


def test_each_sign_of_units_counts_by_itself():
    rng, firms = seeded(), np.repeat(np.arange(40), 8)
    x, noise, (level, tilt) = np.tile(bell(8), 40), rng.normal(size=320), rng.normal(size=(2, 40))[:, firms]
    assert unit_allowance(x, tilt * x + noise, firms).variances > 2
    assert unit_allowance(x, level + noise, firms).variances == 1
    assert unit_allowance(x, noise, firms).variances == 0
    # Uneven rows are no sign that a firm's rows are alike.
    assert unit_allowance(x, noise * x * x, firms).variances == 0


def test_any_unused_code_with_a_row_for_each_year_is_a_unit():
    draw = panel(seeded(), 15, 8)
    firms, years = draw.others
    line = draw._replace(others=(firms._replace(name="fi"), years)).fit(order=seeded().permutation(120)[:90])
    assert "one fi being alike" in reasons(line)


def test_the_order_of_a_dated_table_changes_no_range():
    for draw in (panel(seeded(), 12, 10), TROUBLED["carry-over of 0.9"](seeded(), 120)):
        ranges = [
            answer_fit(draw.fit(order=order)).confidence_intervals[1]
            for order in (slice(None), seeded().permutation(120))
        ]
        assert ranges[0] == pytest.approx(ranges[1], rel=1e-9)
        assert np.ptp(ranges[0]) > 1.3 * np.ptp(draw.fit().confidence_intervals[1])


def test_rows_alone_can_show_runs_or_a_stacked_panel():
    assert "from one row to the next" in reasons(Draw(*carried(seeded(), (200, 2), 0.8).T).fit())
    assert "12 apart" in reasons(panel(seeded(), 12, 15)._replace(others=()).fit())


def test_sorting_by_the_outcome_or_down_a_bend_is_not_carry_over():
    x, noise = seeded().normal(size=(2, 200))
    order = np.argsort(x + noise)
    assert not reasons(fit(x[order], (x + noise)[order]))
    x = np.linspace(0, 4, 200)
    assert "carry" not in reasons(fit(x, x * x + noise))


def test_a_few_units_carry_over_within_each():
    draw = panel(seeded(), 3, 80, lasting=1.8)
    assert "from one Year to the next" in reasons(draw.fit(order=seeded().permutation(240)))


@pytest.mark.parametrize(
    ("name", "even", "text", "is_unit"),
    [("Store ID", 0, 0, True), ("Batch", 1, 0, True), ("Batch", 0, 1, True), ("Age", 0, 0, False)],
)
def test_a_unit_is_named_so_or_is_text_or_has_equal_counts(name, even, text, is_unit):
    rng = seeded()
    codes = np.arange(300) % 20 if even else rng.integers(20, size=300)
    column = Column(name, codes.astype(float), tuple(map(str, range(20))) * text)
    x, misses = rng.normal(size=(2, 20))[:, codes] + rng.normal(size=(2, 300))
    assert (f"one {name} being alike" in reasons(Draw(x, misses, (column,)).fit())) == is_unit


def test_two_values_and_some_blanks_are_not_ten_units():
    rng, codes = seeded(), np.arange(300) % 2
    sex = Column("Sex", np.where(np.arange(300) < 12, np.nan, codes), ("Female", "Male"))
    assert "Sex" not in reasons(Draw(*(rng.normal(size=(2, 300)) + 2 * codes), (sex,)).fit())


def test_an_amount_that_is_mostly_zero_is_no_unit():
    rng, amounts = seeded(), np.maximum(np.arange(300.0) - 250, 0)
    x, misses = rng.normal(size=(2, 300)) + 2 * (amounts > 0)
    assert "Spend" not in reasons(
        Draw(x, misses, (Column("Spend", amounts),)).fit(order=rng.permutation(300))
    )


def test_rows_of_one_date_are_alike():
    rng = seeded()
    days = rng.integers(40, size=400)
    x, misses = rng.normal(size=(2, 40))[:, days] + rng.normal(size=(2, 400))
    assert "one Date being alike" in reasons(Draw(x, misses, (dates(days),)).fit())


def test_units_with_terms_of_their_own_are_still_compared():
    draw = panel(seeded(3), 12, 20, lasting=1.8)
    firms, years = (column.values for column in draw.others)
    line = fit({"x": draw.x, "Firm": firms, "Year": years}, draw.x + draw.misses, "category=Firm; drop=Year")
    ratios = np.ptp(answer_fit(line).confidence_intervals, axis=1) / np.ptp(line.confidence_intervals, axis=1)
    assert ratios[1] > 1.3
    assert ratios[2:].max() < 8


def test_chosen_standard_errors_stand():
    x, misses, _ = TROUBLED["spread in proportion to a skewed x"](seeded(), 200)
    assert LR_EFFECTS(x, x + misses, "se=hc3")[1][3:5] == LR_CI(x, x + misses, "se=hc3")[0]


def test_the_joint_test_agrees_with_one_slope_and_holds_for_several():
    line = answer_fit(panel(seeded(), 12, 10).fit(slope=0.3))
    assert line.f_p_value == pytest.approx(line.p_values[1], rel=1e-9)
    rng, linked = seeded(), []
    for _ in range(150):
        draw = panel(rng, 12, 10)
        x = np.array([draw.x, panel(rng, 12, 10).x, rng.normal(size=120)])
        linked.append(answer_fit(draw._replace(x=x).fit(slope=0)).f_p_value < 0.05)
    assert np.mean(linked) <= 0.08


def test_the_sentences_use_the_range_and_say_why():
    rng = seeded()
    lines = [TROUBLED["random walks"](rng, 150).fit(slope=0) for _ in range(100)]
    assert np.mean([line.p_values[1] < 0.05 for line in lines]) > 0.6
    assert np.mean(["does not show a clear" in headline(line) for line in lines]) >= 0.9
    assert "carry over from one Date to the next" in dict(explain(lines[0]))["Ranges"]


def test_a_summary_uses_columns_that_are_not_fitted(tmp_path):
    draw = panel(seeded(), 12, 10)
    table = pd.DataFrame({c.name: c.values for c in draw.others} | {"x": draw.x, "y": draw.x + draw.misses})
    table.sample(frac=1, random_state=0).to_csv(tmp_path / "panel.csv", index=False)
    result = report_json(tmp_path / "panel.csv", "--y", "y", "--x", "x")
    (effect,), term = result["effects"], result["terms"][1]
    assert [effect["low"], effect["high"]] == pytest.approx(answer_fit(draw.fit()).confidence_intervals[1])
    assert [term["low"], term["high"]] == pytest.approx(draw.fit().confidence_intervals[1])


def test_a_selection_still_sees_the_columns_beside_it():
    draw = panel(seeded(), 12, 10)
    columns = (draw.others[0].values, draw.x, np.ones(120), draw.x + draw.misses)
    rows = [
        ["Firm", "x", "Other", "y", None, "Far"],
        *([*row, None, 1] for row in np.array(columns).T.tolist()),
    ]
    line = run(rows, "B1:B121,D1:D121").fit
    assert [column.name for column in line.data.inputs.others] == ["Firm", "Other"]
    assert "one Firm being alike" in reasons(line)


def test_an_unused_column_that_cannot_be_read_is_passed_over():
    rows = [["Day", "x", "y"], *([f"{day}/{day + 1}/2024", day, day % 3] for day in (1, 2, 4, 7, 9))]
    with pytest.raises(InputError):
        run(rows, y="y", x="Day")
    assert run(rows, y="y", x="x").fit.data.inputs.others == ()


def test_two_years_are_no_series():
    draw = Draw(*carried(seeded(), (200, 2), 0.8).T, (Column("Year", np.repeat([2020.0, 2021.0], 100)),))
    assert "from one row to the next" in reasons(draw.fit())


def test_the_range_for_the_line_holds_too():
    rng, held, at = seeded(), [], np.array([[1.0]])
    for _ in range(150):
        low, high = mean_range(panel(rng, 20, 10).fit(), at)
        held.append(low[0] <= SLOPE <= high[0])
    assert np.mean(held) >= 0.9


def in_groups(y, x, order, **others):
    return Draw(x, y, tuple(Column(name, values) for name, values in others.items())).fit(0, order)


@pytest.mark.parametrize("key", ["Region", "Year"])
@pytest.mark.parametrize("way", [1, -1])
def test_sorting_by_a_group_and_then_by_the_outcome_changes_no_range(key, way):
    rng = seeded(1)
    x, group, kind = rng.uniform(size=300), 2000.0 + rng.integers(6, size=300), rng.integers(2, size=300) / 1
    y = x + rng.normal(size=300)
    for keys in ([], [group], [kind, group]):
        line = in_groups(y, x, np.lexsort([way * y, *keys]), Kind=kind, **{key: group})
        assert not reasons(line)
        assert "Independence" not in [c.name for c in diagnose(line).checks if c.status == "Warning"]


def test_cases_written_out_from_a_table_of_counts_are_not_runs():
    sex, lived = (np.repeat(each, [30, 70, 80, 20]) for each in ([*"FFMM"], ["No", "Yes"] * 2))
    assert not reasons(fit({"Sex": sex}, {"Lived": lived}))
    order = np.argsort(lived, kind="stable")
    assert not reasons(fit({"Sex": sex[order], "Ship": np.ones(200)}, {"Lived": lived[order]}))


def test_an_outcome_that_rises_in_groups_need_not_be_sorted_by_it():
    age, x = np.tile(np.arange(50.0), 3), seeded().normal(size=150)
    y, tree = np.sqrt(age) + np.repeat([0, 3, 1], 50), np.repeat([1.0, 2, 3], 50)
    assert is_sorted_by_outcome(in_groups(y, x, slice(None), Tree=tree).data)
    # In the order of a predictor; in groups that come back; and in groups too small to tell.
    assert not is_sorted_by_outcome(in_groups(y, age, slice(None), Tree=tree).data)
    assert not is_sorted_by_outcome(in_groups(y, x, slice(None), Tree=tree % 2).data)
    assert not is_sorted_by_outcome(in_groups(y, x, slice(None), Tree=np.arange(150.0) // 2).data)


@pytest.mark.parametrize("memory", [0.5, 0.99, 1.0])
def test_a_long_series_of_awkward_length_gets_the_range_of_an_exact_transform(monkeypatch, memory):
    x, misses = carried(seeded(), (20_011, 2), memory).T
    columns = np.column_stack([x, np.arange(len(x))])

    def errors():
        line = fit(columns, x + misses)
        assert "carry over" in reasons(line)
        return answer_fit(line).estimates.errors

    padded = errors()
    monkeypatch.setattr(CarryOver, "_LONG", len(x))
    assert padded == pytest.approx(errors(), rel=0.02)


def test_a_slope_is_widened_once_however_often_it_is_asked_for(monkeypatch):
    rng = seeded()
    x = rng.lognormal(size=(300, 4))
    answer = answer_fit(fit(x, x[:, 0] * rng.normal(size=300), "intercept=no"))
    assert answer.allowances
    monkeypatch.setattr(UnevenSpread, "variances", None)
    assert answer.joint_p([2]) == pytest.approx(answer.p_values[2], rel=1e-12)


def test_joint_tests_together_equal_those_made_one_by_one():
    rng = seeded()
    x = rng.lognormal(size=(300, 6))
    x[:, 5] = x[:, 0]
    y, groups = x[:, 0] * rng.normal(size=300), [[1, 2], [6], [3], [3, 4, 5, 6], [2, 5]]
    assert reasons(fit(x, y))
    alone = [answer_fit(fit(x, y)).joint_p(places) for places in groups]
    assert answer_fit(fit(x, y)).joint_p_values(groups) == pytest.approx(alone, rel=1e-9, nan_ok=True)
