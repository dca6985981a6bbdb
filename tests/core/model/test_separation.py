import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy.optimize import linprog

from slopewise.core import InputError, fit
from slopewise.core.checks import diagnose
from slopewise.core.model.separation import SeparationError
from slopewise.core.suggestion import suggest
from slopewise.core.words import explain, headline
from tests.addin.tables.sheets import run
from tests.core.customers import X, customers

TABLE = customers()


def message(x, y, options=""):
    with pytest.raises(SeparationError) as caught:
        fit(x, y, f"model=logistic; {options}")
    return str(caught.value)


def test_a_threshold_in_one_column():
    text = message({"Score": [1, 2, 3, 4, 5, 6]}, {"Won": [0, 0, 0, 1, 1, 1]})
    assert text.startswith(
        "Won is always 1 where Score is 4 or more, and always 0 where Score is 3 or less, so"
    )


def test_a_threshold_with_both_outcomes_on_it():
    assert "always 0 where x is 4 or more, and always 1 where x is 2 or less" in message(
        [1, 2, 3, 3, 4, 5], [1, 1, 0, 1, 0, 0]
    )


def test_a_flag_with_one_outcome():
    y = TABLE.Churn.where(TABLE.Called == 0, "No")
    assert message(TABLE[X], y).startswith("Churn is always No where Called is 1, so")
    assert "add category=Called" in message(TABLE[X], y)


def test_a_level_with_one_outcome():
    text = message(TABLE[X], TABLE.Churn.where(TABLE.Plan != "Annual", "No"))
    assert f'No in all {(TABLE.Plan == "Annual").sum()} rows where Plan is "Annual"' in text
    assert "Merge" in text


def test_a_category_that_restates_the_outcome():
    assert "only restates" in message(TABLE[X].assign(Status=TABLE.Churn), TABLE.Left)


def test_a_combination_names_only_the_columns_in_it():
    y = TABLE.Left.where((TABLE.Plan != "Trial") | (TABLE.Called == 0), 0)
    assert message(TABLE[X], y, "interact=Plan*Called").startswith("From Plan and Called, the model can tell")
    assert message(TABLE[X[:2]], TABLE.Bill > 2 * TABLE.Months).startswith("From Months and Bill,")


def test_a_far_row_on_the_right_side_is_not_separation():
    x = TABLE.Bill.where(TABLE.index != TABLE.Left.idxmax(), 99_999_999)
    rest = TABLE.drop(TABLE.Left.idxmax())
    assert fit(x, TABLE.Churn).slope == pytest.approx(fit(rest.Bill, rest.Churn).slope, rel=1e-8)


def test_a_row_too_far_to_fit_is_named():
    x = TABLE.Bill.where(TABLE.index != TABLE.Left.idxmax(), 4_111_111_111_111)
    assert message(x, TABLE.Churn).startswith(
        f"Row {TABLE.Left.idxmax() + 1} of Bill is 4111111111111, too far"
    )


@pytest.mark.parametrize(
    ("scale", "weights", "options", "cause"),
    [
        (1e-305, None, "", "other units"),
        (1e300, None, "", "other units"),
        (1, np.full(600, 1e307), "weighting=counts", "count more than"),
        (1, np.where(TABLE.Left, 1, 1e-200), "", "a trace of the weight"),
    ],
)
def test_extreme_sizes_are_refused_with_no_warning(scale, weights, options, cause):
    with pytest.raises(InputError, match=cause):
        fit(TABLE.Bill * scale, TABLE.Churn, options, weights=weights)


def test_small_tables_are_refused_just_when_a_linear_program_finds_separation():
    random, verdicts = np.random.default_rng(0), []
    for _ in range(300):
        x = random.integers(0, 4, (random.integers(8, 25), 3)).astype(float)
        y = (x @ random.normal(0, 1, 3) + random.logistic(size=len(x))).argsort().argsort() % len(x) > len(
            x
        ) / 2
        signed = np.column_stack([np.ones(len(x)), x]) * (2 * y - 1)[:, None]
        is_separated = linprog(-signed.sum(axis=0), -signed, np.zeros(len(x)), bounds=(-1, 1)).fun < -1e-7
        try:
            fit(x, y, model="logistic")
        except SeparationError:
            assert is_separated
        else:
            assert not is_separated
        verdicts.append(is_separated)
    assert 50 < sum(verdicts) < 250


LOYAL = TABLE.assign(Churn=TABLE.Churn.where(TABLE.Plan != "Annual", "No"))
TWO_PLANS = LOYAL.assign(Plan=LOYAL.Plan.replace({"Trial": "Monthly"}))


def summary(table, x=X, options=""):
    rows = [list(table), *table.to_numpy().tolist()]
    return run(rows, y="Churn", x=x, options=options).fit


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("table", [LOYAL, TWO_PLANS])
def test_a_summary_leaves_such_a_level_out_and_says_so(table):
    line, annual = summary(table), (table.Plan == "Annual").sum()
    peer = smf.logit("Left ~ Months + Bill + Called + Plan", table.assign(Left=1 * (table.Churn == "Yes")))
    limit = peer.fit(disp=0, maxiter=25).params[["Months", "Bill", "Called"]]
    assert line.slopes[[0, 1, -1]] == pytest.approx(limit.to_numpy(), rel=1e-6)
    assert headline(line).startswith('Churn is always No where Plan is "Annual". In the other rows: ')
    assert f"({annual} rows)" in dict(explain(line))["Never varies"]
    assert [entry.row for entry in line.data.left_out] == (
        np.flatnonzero(table.Plan == "Annual") + 2
    ).tolist()
    assert diagnose(line).verdict.level == "sound"


def test_a_rare_level_makes_no_headline_and_can_uncover_another():
    table = TABLE.assign(Region=np.tile(["East", "West"], 300))
    table.loc[:2, ["Plan", "Region", "Churn"]] = [
        ["Staff", "East", "No"],
        ["Staff", "Isles", "No"],
        ["Trial", "Isles", "Yes"],
    ]
    line = summary(table, [*X, "Region"])
    assert line.n == 597
    assert "always" not in headline(line)
    assert 'always Yes where Region is "Isles" (1 row)' in dict(explain(line))["Never varies"]


@pytest.mark.parametrize(
    ("table", "x", "options"),
    [
        (TWO_PLANS, ["Plan"], ""),
        (TWO_PLANS, X, "focus=Plan"),
        (LOYAL, X, "baseline=Plan:Annual"),
        (LOYAL.assign(Plan=LOYAL.Plan.where(LOYAL.index < 100, LOYAL.Churn)), X, ""),
    ],
)
def test_a_summary_is_still_refused_where_that_would_leave_the_question_unanswered(table, x, options):
    with pytest.raises(SeparationError):
        summary(table, x, options)


def test_the_suggestion_keeps_the_column_that_left_rows_out():
    table = customers(1500, bend=0.004)
    table = table.assign(
        Plan=np.where(table.index < 200, "Annual", "Other"), Churn=table.Churn.where(table.index >= 200, "No")
    )
    assert suggest(summary(table)).text == "curve=Months; model=logistic"


def test_an_unused_column_with_such_a_level_is_still_named():
    assert (
        "Plan is not in the model, and would cut the miss"
        in diagnose(summary(LOYAL.drop(columns="Left"), X[:2])).verdict.text
    )
    table = TABLE.drop(columns=["Left", "Months"]).assign(Age=np.where(TABLE.Months > 30, "Old", "New"))
    table["Near"] = (table.Age == "Old") + np.random.default_rng(0).normal(0, 0.5, 600)
    table.loc[0, "Age"] = "Unknown"
    assert "Age is not in the model, and would change" in diagnose(summary(table, ["Near"])).verdict.text


def test_a_column_that_is_down_to_one_level_is_not_called_redundant():
    found = dict(explain(summary(TWO_PLANS)))
    assert "Redundant" not in found
    assert "In those, Plan is the same in every row, so it gets no figure" in found["Never varies"]
