import pytest

from slopewise.addin.tables import Area
from slopewise.addin.tables.grid import ExcelTable
from slopewise.core.errors import AmbiguityError, NotEnoughDataError
from tests.addin.tables.sheets import BASE, LABELLED, NAMES, PAIRS, SLOPE, WITH_Z, Y, Z, beside, names, run

OTHER = [["Hours", "Cost"], *([hours, 50 + hours**2] for hours in range(1, 7))]


def test_a_table_away_from_a1():
    analysis = run([["Title"], [], *([None, None, *row] for row in BASE)], top=4, left=2)
    assert (analysis.fit.slope, analysis.source.address) == (SLOPE, "D6:E12")
    assert analysis.fit.data.rows.tolist() == list(range(7, 13))


@pytest.mark.parametrize(
    "side",
    [
        [["Notes"], ["Checked by finance"]],
        [[], [], ["Slope", 3.11], ["R squared", 0.97]],
        [["Setting", "Value"], ["Tax", 0.2], ["Growth", 0.1], ["Rate", 0.3]],
    ],
)
@pytest.mark.parametrize("gap", [1, 4])
def test_notes_and_workings_beside_the_table(side, gap):
    assert run(beside(BASE, side, gap)).fit.slope == SLOPE
    assert run(beside(side, BASE, gap)).fit.slope == SLOPE


def test_workings_that_touch_the_table_are_not_predictors():
    analysis = run(beside(BASE, [[], ["Slope", 3.11], ["R squared", 0.97]], gap=0))
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_a_lower_table_beside_does_not_cut_this_one():
    rows = beside(BASE, [[], [], [], *OTHER])
    assert run(rows, y="y").fit.slope == SLOPE
    assert run(rows, y="Cost").source.address == "D4:E10"


@pytest.mark.parametrize("table", [BASE, LABELLED])
def test_empty_columns_inside_a_table(table):
    analysis = run([[cell for each in row for cell in (each, None)] for row in table])
    assert (analysis.fit.slope, names(analysis)) == (SLOPE, ["x", "y"])


def test_a_lone_column_past_an_empty_one_belongs_to_the_table():
    assert names(run([[x, z, None, y] for x, z, y in WITH_Z], y="y")) == ["x", "z", "y"]


def test_two_tables_whose_rows_line_up_may_be_one():
    rows = beside(BASE, OTHER)
    with pytest.raises(AmbiguityError, match="A1:B7, or A1:E7"):
        run(rows, y="y")
    assert run(rows, x="x", y="y").fit.slope == SLOPE
    assert run(rows, x="Hours", y="y").fit.slope == SLOPE


@pytest.mark.parametrize(("sheet", "called"), [("Ledger", "Ledger"), ("", "The file")])
def test_a_sheet_of_countless_blocks_is_refused(sheet, called):
    with pytest.raises(AmbiguityError, match=f"^{called} has .* separate blocks"):
        run([row for at in range(400) for row in ([f"a{at}", f"b{at}"], [1, 2], [2, 3], [])], sheet=sheet)


def listed(address, *, has_header=True, has_totals=False):
    return [ExcelTable(Area.parse(address), has_header, has_totals)]


def test_an_excel_table_may_hide_its_header():
    assert run(PAIRS, excel_tables=listed("A1:B6", has_header=False)).fit.n == 6


@pytest.mark.parametrize("select", ["", "A2:B9"])
@pytest.mark.parametrize("under", [[], [[]], [["North"]]], ids=str)
def test_numbers_that_head_an_excel_table_are_never_a_row(select, under):
    analysis = run(
        [["Year", 2024], ["10", "20"], *under, *PAIRS], select, x="10", y="20", excel_tables=listed("A2:B9")
    )
    assert (analysis.fit.slope, analysis.fit.n) == (SLOPE, 6)


def test_a_header_of_numbers_alone_is_too_little():
    with pytest.raises(NotEnoughDataError):
        run([["10", "20"]], excel_tables=listed("A1:B2"))
    with pytest.raises(NotEnoughDataError):
        run([[2023, 2024], *PAIRS], "A1:B1")


def test_a_lone_value_under_a_header_starts_its_table():
    assert names(run([BASE[0], [0], [], *PAIRS])) == ["x", "y"]


def test_rows_typed_under_an_excel_table_belong_to_it():
    assert run(BASE, excel_tables=listed("A1:B5")).fit.n == 6


def test_a_range_may_run_on_past_an_excel_tables_totals_row():
    rows, tables = [*BASE, [21, 119], [7, 31]], listed("A1:B8", has_totals=True)
    assert run(rows, excel_tables=tables).fit.n == 6
    assert run(rows, "A1:B9", options="totals=certain", excel_tables=tables).fit.n == 7


WIDE = [["Region" if row is LABELLED[0] else "North", *row] for row in LABELLED]
JUST_X, JUST_Z, JUST_Y = ([[cell] for cell in column] for column in zip(*WITH_Z, strict=True))


@pytest.mark.parametrize(
    ("left", "right", "address"),
    [
        ([*JUST_X, [7]], JUST_Y, "A1:C8"),
        (JUST_X, [row[1:] for row in WITH_Z], "A1:D7"),
        (BASE, JUST_Z, "A1:D7"),
        (WIDE, JUST_Z, "A1:F7"),
        ([row[:2] for row in WIDE], BASE, "A1:E7"),
        ([row[:1] for row in LABELLED], WITH_Z, "A1:E7"),
    ],
    ids=["future x", "a lone x", "a lone z", "a wide table", "labels", "labels of a wide table"],
)
def test_what_stands_past_an_empty_column(left, right, address):
    assert run(beside(left, right), y="y").source.address == address


def test_a_header_with_nothing_under_it_is_no_half_of_the_table():
    rows = beside([["Type", "y"], *zip("NS" * 3, Y, strict=True)], [["Notes"]])
    assert run(rows, y="y").source.address == "A1:B7"


def test_a_spaced_column_that_the_total_leaves_empty_belongs_to_the_table():
    rows = beside([*LABELLED, ["Total", 21, 119]], JUST_Z)
    assert names(run(rows, x="z", y="y")) == ["z", "y"]


def test_a_lone_date_above_bare_numbers_is_a_title():
    assert run([["2024-07-01"], [], *PAIRS]).source.address == "A3:B8"


@pytest.mark.parametrize("table", [BASE, PAIRS])
def test_numbers_just_above_an_excel_table_are_its_title(table):
    analysis = run([[5, 0.2], *table], excel_tables=listed("A2:B8", has_header=table is BASE))
    assert (analysis.fit.slope, analysis.fit.n) == (SLOPE, 6)


def test_a_spaced_x_may_run_on_far_past_y():
    analysis = run(beside([*JUST_X, *([x] for x in range(7, 13))], JUST_Y))
    assert (analysis.fit.slope, len(analysis.fit.data.unanswered.rows)) == (SLOPE, 6)


def test_a_list_beside_that_runs_on_is_no_column_of_the_table():
    assert names(run(beside(BASE, [*JUST_Z, [2], [6]]), y="y")) == ["x", "y"]


def test_lists_side_by_side_under_the_same_names_are_not_x_and_y():
    with pytest.raises(NotEnoughDataError, match="only one column of numbers"):
        run(
            beside(
                [["Store", "Sales"], *zip(NAMES, Y, strict=True)],
                [["Store", "Sales"], *zip("uvwxyz", Z, strict=True)],
            )
        )


def test_months_may_head_columns_past_an_empty_one():
    rows = [["Store", "Jan 2024", "Feb 2024"], *LABELLED[1:]]
    assert run([[name, None, x, None, y] for name, x, y in rows]).fit.slope == SLOPE
