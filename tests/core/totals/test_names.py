"""Real rows whose names are words for a total, and whose numbers come near one by chance."""

import numpy as np

from tests.core.totals.test_verdict import CENTS, LONG, found

PLACES = [
    (20, 148.8),
    (30, 224.3),
    (34, 240.5),
    (30, 232.3),
    (20, 121.4),
    (23, 152.8),
    (22, 150),
    (32, 195.3),
]
FUEL = [(170.1, 249.29), (116.34, 176.87), (120.66, 218.55), (205.79, 368.7), (75.29, 105.2)]
CAMPAIGNS = np.array(
    [[1101.73, 564.06, 959.47, 1402.85, 190.6, 499.78, 570.99, 2093.86], [44, 19, 63, 60, 8, 18, 19, 109]]
).T
TEAMS = np.array([[25, 22, 21, 18, 17.9, 17, 16, 13, 11], [26, 25, 21, 18, 17.8, 16, 13, 13, 10]]).T


def test_a_word_for_a_sum_beside_a_mean_is_a_weak_sign():
    rows = [*PLACES, (26, 183.2)]
    assert found(rows, {8: "Somme"}) == "8?"
    assert found(rows, {8: "Moyenne"}) == "8"
    assert found(rows, {8: "Somme"}, gaps=[8]) == "8"
    assert found(rows, {8: "Somme"}, odd=[8]) == "8"


def test_a_label_that_may_be_a_name_is_a_weak_sign():
    assert found(CAMPAIGNS, {7: "All visitors"}) == "2? 7?"


def test_a_namesake_below_speaks_against_a_near_sum():
    rows = [*FUEL, (649.4, 1064.6), (246.94, 366.86)]
    assert found(rows, {5: "Total", 6: "Total Access"}) == "5? 6?"
    assert found(rows, {5: "Total", 6: "Target"}) == "5 6"


def test_an_average_that_was_sorted_in():
    assert found(TEAMS, {4: "Average"}) == "4?"
    assert found(TEAMS, {4: "Mean Machine"}) == found(TEAMS) == ""


def test_a_name_comes_again_at_any_interval():
    rows = np.sort(LONG[:40], axis=0)[np.arange(40) * 7 % 40]
    uneven, even = (9, 29, 39), (9, 19, 29, 39)
    assert found(rows, dict.fromkeys(uneven, "Total Fitness")) == ""
    assert found(rows, dict.fromkeys(uneven, "Total")) == "9? 29? 39?"
    assert (
        found(rows, dict(zip(uneven, ("Total North", "Total East", "Total West"), strict=True)))
        == "9? 29? 39?"
    )
    assert found(rows, dict.fromkeys(even, "All ages")) == "9? 19? 29? 39?"


def test_a_list_that_is_sorted_upwards_may_end_with_a_giant():
    giant, upwards = CENTS.sum(axis=0) * [1.3, 1.4], CENTS[CENTS[:, 0].argsort()]
    assert found([*upwards, giant]) == ""
    assert found([*CENTS, giant]) == "9?"
    # Periods rise in any table.
    assert found([*enumerate(CENTS[:, 1], 1), (60, giant[1])]) == "9?"


def test_a_mean_needs_longer_odds_than_a_sum():
    flats = [
        (2, 1090),
        (1, 840),
        (1, 920),
        (2, 1150),
        (3, 1490),
        (3, 1540),
        (2, 1070),
        (1, 860),
        (2, 1150),
        (1, 770),
    ]
    assert found(flats, {0: "Average"}) == "0?"


def test_a_namesake_below_speaks_against_a_large_total():
    rows = [
        (126.14, 198.53),
        (165.54, 259.61),
        (39.08, 59.82),
        (273.55, 414.57),
        (56.3, 89.04),
        (793.33, 1267.92),
    ]
    assert found([*rows, (217.98, 346.64)], {5: "Total", 6: "Total Access"}) == "5?"
    assert found([*rows, (217.98, 346.64)], {5: "Total", 6: "Max"}) == "5"
