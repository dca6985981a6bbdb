import pytest

from slopewise.core.totals import meaning_of

MEANINGS = {
    "total": [
        "Total",
        "North total:",
        "Total: Account",
        "2024 total (net)",
        "c/f",
        "Σ",
        "All stores",
    ],
    "average": ["Avg.", "Class mean", "Weighted avg", "Average return"],
    "median": ["Peer median"],
    "max": ["High"],
    "comparison": ["Predicted 1", "YoY %", "Change on prior year", "Budget 2025"],
    None: [
        "All other customers",
        "Fifth Ave",
        "Fix total on invoice",
        "Above average",
        "World Bank",
        "High Street",
        "Totally",
        "Maxwell",
    ],
}


@pytest.mark.parametrize(("label", "meaning"), [(each, key) for key in MEANINGS for each in MEANINGS[key]])
def test_a_word_counts_at_either_end_of_a_label(label, meaning):
    assert meaning_of(label) == meaning
