import math
import time

import pytest

from slopewise.addin.analysis import analyse
from slopewise.addin.tables import OutcomeNeededError, Request
from slopewise.addin.tables.choice import choose_table
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.roles import choose_roles
from slopewise.core.errors import LimitError, NotEnoughDataError, OptionError
from tests.addin.tables.sheets import (
    BASE,
    LABELLED,
    NAMES,
    PAIRS,
    SLOPE,
    WITH_Z,
    beside,
    grid,
    names,
    notes,
    request,
    run,
)

REGIONS = [["Region"], *[["North"]] * 3, *[["South"]] * 3]
WITH_REGION = beside(REGIONS, BASE, gap=0)


def test_of_two_numeric_columns_the_left_is_x_and_names_are_labels():
    analysis = run(beside(REGIONS, LABELLED, gap=0))
    assert (analysis.fit.slope, names(analysis)) == (SLOPE, ["x", "y"])
    assert analysis.fit.data.label(2) == NAMES[2]


def test_more_columns_need_an_outcome():
    with pytest.raises(OutcomeNeededError, match=r'"x", "z" and "y".*--y') as asked:
        run(WITH_Z)
    assert [(each.name, each.letter) for each in asked.value.candidates] == [
        ("x", "A"),
        ("z", "B"),
        ("y", "C"),
    ]


def test_a_candidates_key_chooses_it_even_when_headers_repeat():
    rows = [["v", "v", "B"], *WITH_Z[1:]]
    with pytest.raises(OutcomeNeededError) as asked:
        run(rows)
    for candidate in asked.value.candidates:
        assert names(run(rows, y=candidate.key))[-1] == candidate.name


def test_with_an_outcome_the_other_numeric_columns_are_x():
    assert names(run(beside(REGIONS, WITH_Z, gap=0), y="z")) == ["x", "y", "z"]


def test_with_only_x_the_other_column_is_the_outcome():
    assert names(run(BASE, x="y")) == ["y", "x"]


def test_weights_are_not_a_predictor():
    analysis = run(WITH_Z, weights="z")
    assert names(analysis) == ["x", "y"]
    assert analysis.fit.data.weights.tolist() == [3, 1, 4, 1, 5, 9]


def test_a_column_has_one_role():
    with pytest.raises(OptionError, match="two roles"):
        run(BASE, x="y", y="B")


def test_categories_are_predictors_when_named_ctrl_selected_or_alone():
    assert names(run(WITH_REGION, x=["x", "Region"], y="y")) == ["x", "Region", "y"]
    assert names(run(WITH_REGION, "A1:A7,B1:C7", y="y")) == ["Region", "x", "y"]
    assert names(run([[region, y] for region, _, y in WITH_REGION])) == ["Region", "y"]


def test_row_numbers_under_an_empty_header_are_not_a_predictor():
    analysis = run(beside([[None], *([at] for at in range(6))], BASE, gap=0), y="y")
    assert names(analysis) == ["x", "y"]
    assert "Column A" in notes(analysis)


def test_hidden_columns_are_used_only_when_named():
    assert names(run(WITH_Z, hidden_columns={2})) == ["x", "y"]
    assert names(run(WITH_Z, x="z", y="y", hidden_columns={2})) == ["z", "y"]


def test_a_mostly_empty_column_does_not_take_the_rows_with_it():
    analysis = run(beside(BASE, [["Refund"], [4], [], [2]], gap=0), y="y")
    assert analysis.fit.slope == SLOPE
    assert "mostly empty: Refund" in notes(analysis)


def test_one_column_of_numbers_is_not_enough():
    with pytest.raises(NotEnoughDataError, match="only one column of numbers"):
        run([[name, y] for name, _, y in LABELLED])


def test_a_date_on_the_right_is_still_x():
    assert names(run([["Sales", "Month"], *([y, f"2024-0{x}"] for x, y in BASE[1:])])) == ["Month", "Sales"]


def test_an_empty_column_is_named():
    with pytest.raises(NotEnoughDataError, match='nothing under "y"'):
        run([BASE[0], *([x] for x, _ in BASE[1:])])


def test_a_category_that_was_passed_over_is_mentioned():
    assert "not asked for: Region" in notes(run(WITH_REGION, y="y"))


@pytest.mark.parametrize("log", [math.log, math.log10])
def test_the_outcome_in_logs_is_no_predictor_unless_it_is_named_or_alone(log):
    rows = [["x", "ly", "y"], *([x, round(log(y), 3), y] for x, y in PAIRS)]
    assert names(run(rows, y="y")) == ["x", "y"] and names(run(rows, y="ly")) == ["x", "ly"]
    assert "Not used, being y on another scale: ly." in notes(run(rows, y="y"))
    assert names(run(rows, y="y", x=["x", "ly"])) == ["x", "ly", "y"]
    assert names(run([row[1:] for row in rows], y="y")) == ["ly", "y"]


def test_a_sheet_of_16_000_columns_is_refused_in_time_that_grows_with_its_width():
    def seconds(width):
        rows = [[f"v{at}" for at in range(width + 1)]]
        rows += [[(at * row) % 97 + row / 7 for at in range(width + 1)] for row in range(1, 8)]
        start = time.process_time()
        with pytest.raises(LimitError, match=f"{width:,} terms"):
            run(rows, y="v0")
        return time.process_time() - start

    assert seconds(16_000) < 25 * seconds(2_000)


def with_columns(rows, **columns):
    return beside(list(zip(*([name, *cells] for name, cells in columns.items()), strict=True)), rows, gap=0)


@pytest.mark.parametrize(
    "left",
    [
        [[None], *([at] for at in range(2001, 2007))],
        [[None], [1], [3], [2], [5], [4], [6]],
        [[None], [1], [1.5], [2], [3], [4], [8]],
        [["z", None], *([z, at * at] for at, (_, z, _) in enumerate(WITH_Z[1:]))],
    ],
    ids=["years", "out of order", "fractions", "not the first column"],
)
def test_other_numbers_under_an_empty_header_are_a_predictor(left):
    assert len(names(run(beside(left, BASE, gap=0), y="y"))) == len(left[0]) + 2


def test_with_no_header_at_all_a_count_is_a_predictor():
    assert names(run(WITH_Z[1:], y="C")) == ["Column A", "Column B", "Column C"]


def test_nothing_is_noted_where_every_column_is_used():
    assert notes(run(WITH_Z, y="y")) == notes(run(WITH_REGION)) == ""


def test_of_two_columns_of_categories_neither_is_guessed():
    with pytest.raises(NotEnoughDataError, match='To use "Type" or "Region"'):
        run(with_columns([[region, y] for region, _, y in WITH_REGION], Type="ababab"))


def test_a_column_that_an_option_models_is_predictor_enough():
    rows = [[region, x % 2 if x != "x" else x, y] for region, x, y in WITH_REGION]
    assert names(run(rows, options="category=x")) == ["x", "y"]


def test_beside_a_named_x_two_more_columns_need_an_outcome():
    with pytest.raises(OutcomeNeededError):
        run(WITH_Z, x="x")


def test_a_few_repeated_remarks_are_no_category():
    rows = [["Remark", "y"], *zip([None, "late", "late", "ok", "ok", *[None] * 7], range(12), strict=True)]
    with pytest.raises(NotEnoughDataError, match="only one column of numbers"):
        run(rows)


def test_a_column_formatted_as_dates_is_x_on_either_side():
    assert names(run([[y, x] for x, y in BASE], formats={2: "d mmm yyyy"})) == ["x", "y"]


LEFT = ["No", "Yes", "No", "No", "Yes", "Yes"]


def test_yes_or_no_is_the_outcome_of_a_logistic_model_and_otherwise_a_rival():
    rows = with_columns(BASE, Left=LEFT)
    assert names(run([row[:2] for row in rows], options="model=logistic")) == ["x", "Left"]
    assert 'To predict "Left"' in notes(run(rows))
    with pytest.raises(OutcomeNeededError, match='"Left", "x" and "y"'):
        analyse(grid(rows), Request(can_ask=True))
    assert analyse(grid(WITH_REGION), Request(can_ask=True)).fit.slope == SLOPE


def test_true_and_false_beside_a_number_are_no_rival():
    assert notes(run([["Promo", "y"], *([x % 2 == 1, y] for x, y in PAIRS)])) == ""


def test_with_no_numbers_the_column_of_two_texts_is_the_outcome():
    rows = [["Plan", "Left"], *zip("aabbcc" * 2, LEFT + LEFT[::-1], strict=True)]
    assert names(run(rows)) == ["Plan", "Left"]


def test_two_values_are_too_few_to_show_a_logarithm():
    rows = [["x", "Large", "y"], *([x, x % 2, 1 + 9 * (x % 2)] for x, _ in PAIRS)]
    assert "Large" in names(run(rows, y="y", options="model=linear"))


def test_a_text_file_of_one_column_may_lack_its_separators():
    with pytest.raises(NotEnoughDataError, match="Separate the columns"):
        run([[y] for _, y in BASE], ragged=True)


def test_the_weights_are_among_the_columns_used():
    assert list(map(str, run(WITH_Z, weights="z").used)) == ["A1:A7", "C1:C7", "B1:B7"]


def test_a_dropped_column_may_name_the_rows():
    assert run(LABELLED, x=["x", "Store"], y="y", options="drop=Store").fit.data.label(2) == NAMES[2]


@pytest.mark.parametrize(
    ("name", "cells", "options", "is_clock"),
    [
        ("Week", [3, 1, 2, 6, 5, 4], "lag=x:1", True),
        ("Sent", [f"2024-0{x}-01" for x, _ in PAIRS], "lag=x:1", True),
        ("Stock", [3, 1, 2, 6, 5, 4], "lag=x:1", False),
        ("Week", [3, 1, 2, 6, 5, 4], "", False),
    ],
)
def test_unused_dates_and_periods_time_the_lags(name, cells, options, is_clock):
    asked = request(y="y", x="x", options=options)
    table = choose_table([grid(with_columns(BASE, **{name: cells}))], asked)
    assert [each.name for each in choose_roles(table, Headings(table), asked).clocks] == [name] * is_clock


@pytest.mark.parametrize("header", ["z", "x2"])
def test_a_column_that_an_option_names_need_not_be_chosen(header):
    rows = [["x", header, "y"], *WITH_Z[1:]]
    assert names(run(rows, y="y", x="x", options=f"log={header}")) == ["x", header, "y"]


def test_an_option_that_names_no_column_is_refused_by_the_table():
    with pytest.raises(OptionError, match="table at A1:C7 has no column"):
        run(WITH_Z, y="y", x="x", options="log=Profit")


def test_an_option_may_name_a_predictor_by_its_place():
    assert names(run(WITH_Z, y="y", x="z", options="log=x1")) == ["z", "y"]


def test_an_option_does_not_make_the_weights_a_predictor():
    with pytest.raises(OptionError, match='names "z", but x has no such column'):
        run(WITH_Z, y="y", weights="z", options="log=z")


def test_a_predictor_does_not_name_the_rows():
    rows = with_columns(LABELLED, Sent=[f"2024-0{x}-01" for x, _ in PAIRS])
    assert run(rows, y="y", x="Sent").fit.data.label(2) == NAMES[2]


def test_the_outcome_in_logs_is_known_despite_a_gap_and_decimal_commas():
    logs = [None, *(f"{math.log(y):.4f}".replace(".", ",") for _, y in PAIRS[1:])]
    assert names(run(with_columns(BASE, ly=logs), y="y")) == ["x", "y"]
