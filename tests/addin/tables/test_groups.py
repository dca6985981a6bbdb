import pytest

from slopewise.addin.tables import Area
from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import BASE, NAMES, PAIRS, SLOPE, left_out, notes, run


def table(groups):
    rows = ([group, name, *pair] for group, name, pair in zip(groups, NAMES, PAIRS, strict=True))
    return [["Group", "Store", "x", "y"], *rows]


def coefficients(rows, options=""):
    return run(rows, y="y", x=["x", "Group"], options=options).fit.coefficients.tolist()


@pytest.mark.parametrize("again", [None, '"'])
def test_a_label_written_once_holds_for_its_group(again):
    rows = table(["North", again, again, "South", again, again])
    assert coefficients(rows) == coefficients(table(["North"] * 3 + ["South"] * 3))
    assert "In Group, a value written once" in notes(run(rows, y="y", x="Group"))


def test_a_pivot_table_with_subtotals():
    header, *rows = table(["North", None, None, "South", None, None])
    pivot = [header, *rows[:3], ["North Total", None, 6, 46], *rows[3:], ["South Total", None, 15, 73]]
    assert coefficients(pivot) == coefficients(table(["North"] * 3 + ["South"] * 3))
    assert coefficients([[group, x, y] for group, _, x, y in pivot]) == coefficients(pivot)


def test_a_number_is_never_carried_down():
    with pytest.raises(AmbiguityError, match="Group is filled on only some rows"):
        coefficients(table([2023, None, None, 2024, None, None]))


def test_inner_labels_start_again_in_each_outer_group():
    outer, inner = ["N", None, None, None, "S", None, None, None], ["a", None, "b", None] * 2
    rows = [
        ["Region", "Type", "Size", "y"],
        *zip(outer, inner, "SL" * 4, [3, 1, 4, 1, 5, 9, 2, 6], strict=True),
    ]
    assert run(rows, y="y", x="Type").fit.data.predictors[0].values.tolist() == [0, 0, 1, 1] * 2


PROMO = ["Promo", "Launch", None, None, "Easter", None, None]
WEEKS = ["Week", *(f"Week {x}" for x, _ in PAIRS)]
MONTHS = ["Month", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]
X, Y = zip(*BASE, strict=True)


@pytest.mark.parametrize(
    "columns",
    [
        (PROMO, X, Y),
        (X, PROMO, Y),
        (X, Y, PROMO),
        (PROMO, WEEKS, X, Y),
        (PROMO, MONTHS, X, Y),
        (PROMO, ["Day", "Mon", "Tue", "Wed", "Thu", "Mon", "Tue"], X, Y),
        (X, PROMO, ["Store", *NAMES], Y),
    ],
)
def test_an_event_now_and_then_is_not_carried_down(columns):
    rows = list(zip(*columns, strict=True))
    with pytest.raises(AmbiguityError, match=r'Promo is filled on only some rows.*"None"'):
        run(rows, y="y", x=["x", "Promo"])
    assert run(rows, y="y", x="x").fit.slope == SLOPE


def test_quarters_hold_for_their_months():
    rows = list(zip(["Group", "Q1", None, None, "Q2", None, None], MONTHS, X, Y, strict=True))
    assert coefficients(rows) == coefficients(table(["Q1"] * 3 + ["Q2"] * 3))


@pytest.mark.parametrize(
    "groups", [["a", None, "b", "a", None, "b"], [None, "a", None, "b", None, "c"]], ids=["repeats", "late"]
)
def test_other_gaps_in_categories_stay_gaps(groups):
    filled = [["Group", "y"], *([group, at] for at, group in enumerate(groups * 3))]
    assert run(filled, y="y", x="Group").fit.data.n == 3 * sum(map(bool, groups))


def test_gaps_in_a_column_of_amounts_stay_gaps():
    assert run([["x", "y"], *([x if x % 2 else None, y] for x, y in PAIRS)]).fit.data.n == 3


def test_months_that_start_again_show_a_group():
    rows = list(
        zip(["Group", "N", None, None, "S", None, None], [*MONTHS[:4], *MONTHS[1:4]], X, Y, strict=True)
    )
    assert coefficients(rows) == coefficients(table(["N"] * 3 + ["S"] * 3))


def merged(*addresses):
    return list(map(Area.parse, addresses))


def test_a_ditto_mark_does_not_repeat_a_number():
    assert list(left_out(run([*BASE[:3], ['"', 19], *BASE[4:]]))) == [4]


def test_merged_labels_need_no_inner_labels():
    rows = list(zip(["Group", "N", None, None, "S", None, None], X, Y, strict=True))
    analysis = run(rows, y="y", x=["x", "Group"], merged=merged("A2:A4", "A5:A7"))
    assert analysis.fit.coefficients.tolist() == coefficients(table("NNNSSS"))


@pytest.mark.parametrize("address", ["A1:A2", "F5:G7"], ids=["a title", "an empty box"])
def test_merged_cells_outside_the_table_change_nothing(address):
    assert run([["Sales report"], [], [], *BASE], merged=merged(address)).fit.slope == SLOPE


def test_an_empty_merged_cell_stays_empty():
    rows = [*BASE[:3], [None, 19], [None, 20], *BASE[5:]]
    assert list(left_out(run(rows, merged=merged("A4:A5")))) == [4, 5]


def test_a_column_that_starts_with_a_gap_labels_no_groups():
    assert run(table([None, 5, None, 7, 8, None]), y="y", x="Group").fit.n == 3


def test_dates_that_start_again_show_a_group():
    days = ["Day", *["2024-01-01", "2024-02-01", "2024-03-01"] * 2]
    rows = list(zip(["Group", "N", None, None, "S", None, None], days, X, Y, strict=True))
    assert coefficients(rows) == coefficients(table("NNNSSS"))


def test_an_event_is_not_carried_down_where_no_column_is_full():
    paid_in, paid_out = ["In", 5, 7, None, 9, 4, None], ["Out", None, None, 3, None, None, 8]
    with pytest.raises(AmbiguityError, match="Promo is filled on only some rows"):
        run(list(zip(PROMO, paid_in, paid_out, strict=True)), y="In", x="Promo")


def test_a_table_of_words_alone_has_no_groups():
    rows = [["Plan", "Left"], *zip(["Basic", "Plus"] * 6, ["Yes", "No", "No"] * 4, strict=True)]
    assert run(rows, y="Left", x="Plan").fit.n == 12


def test_empty_rows_in_a_pivot_table_stay_empty():
    rows = [row for each in table(["N", None, None, "S", None, None]) for row in (each, [])]
    assert coefficients(rows) == coefficients(table("NNNSSS"))
    assert not len(run(rows, y="y", x="Group").fit.data.unanswered.rows)


def test_groups_of_two_whose_subtotals_are_all_called_total():
    header, *rows = table(["N", None, "S", None, "E", None])
    north, south, east = (["Total", None, *sums] for sums in ([3, 27], [7, 39], [11, 53]))
    pivot = [header, *rows[:2], north, *rows[2:4], south, *rows[4:], east, ["Grand total", None, 21, 119]]
    assert coefficients(pivot, "totals=skip") == coefficients(table("NNSSEE"))


def test_a_flag_that_comes_back_within_a_group_is_not_carried_down():
    outer, flags = (
        ["Group", "N", None, None, "S", None, None],
        ["Flag", "new", None, "new", "old", None, None],
    )
    rows = list(zip(outer, flags, ["Store", *NAMES], Y, strict=True))
    assert run(rows, y="y", x="Flag").fit.n == 3


def test_an_event_between_two_full_columns_of_labels_is_not_carried_down():
    rows = list(zip(["Store", *NAMES], PROMO, ["Size", *"SLSLSL"], Y, strict=True))
    with pytest.raises(AmbiguityError, match="Promo is filled on only some rows"):
        run(rows, y="y", x="Promo")
