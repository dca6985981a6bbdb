"""Labels that may name a row worked out from the others. A label is a sign, never proof."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from slopewise.core.cells import fold

Meaning: TypeAlias = Literal[
    "total", "average", "min", "max", "median", "count", "sd", "variance", "statistic", "comparison"
]

# These count anywhere in a label, as in "North total".
_WITHIN: dict[Meaning, str] = {
    "total": "(?:sub|grand)?[- ]?totals?|sum|overall|combined|ytd|^all(?= |$)|(?:zwischen|gesamt)?summe|"
    "(?:ins)?gesamt|(?:gesamt)?ergebnis|(?:sub|eind)?totaal|totale|totales|totaux|totalt|somme|suma|summa|soma|"
    "razem|celkem|итого|всего|合計|合计|总计|小計|小计|총계|합계|σ|"
    "(?:carried|brought) (?:forward|fwd)|übertrag",
    "average": "(?<!above )(?<!below )averages?|avg|means?|"
    "mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde|среднее|平均",
}
# These must be the whole label.
_WHOLE: dict[Meaning, str] = {
    "min": "min|minimum|lowest",
    "max": "max|maximum|highest",
    "median": "median",
    "count": "count|n|observations|anzahl",
    "sd": r"sd|std|stabw|st(?:andar)?d?\.? ?dev(?:iation)?",
    "variance": "var|variance|varianz",
    "statistic": r"standard error|slope|intercept|correl(?:ation)?|covariance|r[- ]?squared?|r\^2|rsq|"
    "multiple r|p-value|% of total",
    "comparison": r".*\b(?:forecast|prognose|pr[eé]visi[oó]n|project(?:ed|ion))\b.*|"
    r"(?:(?:annual|monthly|sales|stretch|industry|fy ?\d+|\d{4}) )?"
    r"(?:targets?|budget|plan|goal|quota|"
    r"benchmark|(?:last|prior|previous) (?:year|quarter|month)|"
    r"(?:% ?|yoy )?change|(?:% ?|yoy )growth|cagr|difference)(?: %| (?:fy ?)?[\d-]+)?",
}
_PATTERN = re.compile(
    "|".join(f"^(?P<{meaning}>{words})$" for meaning, words in _WHOLE.items())
    + rf"|(?<!\w)(?:{'|'.join(f'(?P<{meaning}>{words})' for meaning, words in _WITHIN.items())})(?!\w)"
)


@lru_cache(maxsize=4096)
def meaning_of(label: str) -> Meaning | None:
    match = _PATTERN.search(fold(label).strip(" :.*=()-<←"))
    return match and cast(Meaning, match.lastgroup)


def is_only_a_total(label: str) -> bool:
    """No customer, product or category is called this."""
    return bool(re.search("(?:grand|sub)[- ]?total|gesamtergebnis|total général|eindtotaal", fold(label)))
