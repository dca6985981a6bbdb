import pytest

from tests.addin.tables.sheets import LABELLED, run

X = [1, 2, 3, 5, 8, 9, 11, 14]
Y = [12, 15, 19, 20, 26, 27, 35, 37]
MEMBER = ["No", "Yes"] * 4


@pytest.mark.parametrize(
    ("others", "label"),
    [
        ({"Member": MEMBER}, ""),
        ({"Member": MEMBER, "Town": list("abcdefgh")}, "c"),
        ({"Member": MEMBER, "Loan ID": [71, 13, 45, 88, 29, 50, 64, 32]}, "45"),
        ({"Age": [71, 13, 45, 88, 29, 50, 64, 32]}, ""),
        ({"Store": list("aabbccdd"), "Member": MEMBER}, "b, No"),
        ({"Sent": [f"2024-01-{x:02}" for x in X]}, "2024-01-03"),
        ({"Ref": [None] * 8, "Town": list("abcdefgh")}, "c"),
    ],
)
def test_rows_are_named_only_by_what_tells_them_apart(others, label):
    rows = [[*others, "x", "y"], *map(list, zip(*others.values(), X, Y, strict=True))]
    assert run(rows, y="y", x="x").fit.data.label(2) == label


def test_empty_rows_do_not_stop_names_from_telling_rows_apart():
    assert run([row for each in LABELLED for row in (each, [])]).fit.data.label(2) == "Cork"
