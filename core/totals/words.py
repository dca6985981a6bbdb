"""Labels that may name a row worked out from the others. A label is a sign, never proof."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from slopewise.core.cells import fold

Meaning: TypeAlias = Literal[
    "total",
    "average",
    "min",
    "max",
    "median",
    "quartile",
    "count",
    "sd",
    "variance",
    "statistic",
    "comparison",
    "part",
    "region",
]
TOTALS = ("total", "region")
SUMS_UP = (*TOTALS, "average")

# No customer, product or category is called any of these.
_ONLY_TOTALS = (
    "(?:grand|sub)[- ]?totals?|gesamtergebnis|total général|eindtotaal|(?:carried|brought) (?:forward|fwd)|"
    "übertrag|(?:opening|closing) balance|anfangsbestand|endbestand|weighted (?:average|avg|mean)"
)
# These count at either end of a label, as in "North total".
_AT_AN_END: dict[Meaning, str] = {
    "median": "median",
    "quartile": "(?:lower|upper) quartile|(?:25|75)th percentile",
    "average": "(?<!above )(?<!below )(?:weighted )?(?:averages?|avg|^ave$|means?)|^ø|^x̄$|"
    "mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde|среднее|平均",
    "total": f"{_ONLY_TOTALS}|totals?|sum|overall|combined|ytd|year to date|^all(?= (?!other)|$)|"
    "[bc]/f|"
    "(?:zwischen|gesamt|end)?summe|(?:ins)?gesamt|ergebnis|(?:sub)?totaal|totale|totales|totaux|totalt|somme|"
    "cumul|ensemble|acumulado|suma|summa|soma|razem|celkem|итого|всего|合計|合计|总计|小計|小计|총계|합계|σ",
}
_FORECAST = "(?:re)?forecasts?|fcst|prognose|pr[eé]visi[oó]n|(?:project|predict)(?:ed|ions?)"
_YEAR_TO_COME = r"(?:(?:[fc]y ?)?20[1-4]\d|fy ?\d\d) ?\(?(?:e|f|est)"
_PLAN = "targets?|budget|plan|goal|quota|outlook"
_WHEN = r"(?:(?:annual|monthly|sales|stretch|industry|fy ?\d+|\d{4}) )?"
_WHICH = r"(?: %| (?:fy ?)?[\d-]{2,})?"
_A_FORECAST = rf"{_WHEN}(?:{_FORECAST}){_WHICH}(?: ?[-–:,(].*| from .*)?|{_YEAR_TO_COME}|fc"
# These must be the whole label.
_WHOLE: dict[Meaning, str] = {
    "min": "min|minimum|low(?:est)?",
    "max": "max|maximum|high(?:est)?|peak",
    "count": "count|n|observations|anzahl",
    "sd": r"sd|std|stabw|st(?:andar)?d?\.? ?dev(?:iation)?",
    "variance": "var|(?:sample )?variance|varianz",
    "statistic": r"st(?:andar)?d\.? error|sem|range|mode|skew(?:ness)?|kurtosis|iqr|"
    r"slope|intercept|correl(?:ation)?|covariance|"
    r"r[- ]?squared?|r\^2|rsq|multiple r|p-value|% of total",
    "part": r"(?:of which|thereof|davon|darunter|dont|waarvan|di cui)\b.*",
    "region": r"world|national|"
    r"(?:european union|euro ?(?:area|zone)|e[au] ?-?\d\d|oecd)(?: members| ?[-(].*)?",
    "comparison": rf".*\b(?:{_FORECAST})\b.*|{_WHEN}(?:{_PLAN}|"
    r"(?:points|marks) (?:possible|available)|(?:max(?:imum)?|possible|full) (?:marks|points|score)|out of|"
    r"benchmark|(?:last|prior|previous) (?:year|quarter|month)|"
    r"(?:% ?|yoy )?change|(?:% ?|yoy )growth|yoy|cagr|difference|(?:change|growth) (?:on|over|since|vs).+)"
    + _WHICH,
}
_AROUND = " :.*=()-<←"
_GRADES = frozenset({"excellent", "good", "fair", "poor", "above average", "below average"})
_WORD = "|".join(f"(?P<{meaning}>{words})" for meaning, words in _AT_AN_END.items())
_PATTERNS = (
    re.compile("|".join(f"^(?P<{meaning}>{words})$" for meaning, words in _WHOLE.items())),
    # Numbers and brackets may stand outside the word, as in "2024 total (net)".
    re.compile(rf"^[\W\d]*(?:{_WORD})(?!\w)"),
    re.compile(rf"(?<!\w)(?:{_WORD})(?:\W+(?:\(.*|[\W\d]*))?$"),
)


@lru_cache(maxsize=4096)
def meaning_of(label: str) -> Meaning | None:
    text = fold(label).strip(_AROUND)
    match = next(filter(None, (pattern.search(text) for pattern in _PATTERNS)), None)
    return match and cast(Meaning, match.lastgroup)


def without_grades(names: dict[int, str], labels: Iterable[object], ends: Container[int]) -> dict[int, str]:
    """Amid labels such as Good and Poor, Average is one more grade."""
    grades = {at for at, name in names.items() if fold(name) == "average"}
    if all(at in ends for at in grades) or _GRADES.isdisjoint(fold(str(each)) for each in set(labels)):
        return names
    return {at: name for at, name in names.items() if at not in grades}


def is_a_forecast(label: str) -> bool:
    return bool(re.fullmatch(_A_FORECAST, fold(label).strip(_AROUND)))


def is_a_plan(label: str) -> bool:
    """A comparison that has not happened, as last year has."""
    return is_a_forecast(label) or bool(
        re.fullmatch(f"{_WHEN}(?:{_PLAN}){_WHICH}", fold(label).strip(_AROUND))
    )


def is_only_a_total(label: str) -> bool:
    return bool(re.search(_ONLY_TOTALS, fold(label)))


def says_no_more(label: str) -> bool:
    """Total cholesterol is as likely to be data as Max is, and Total is not."""
    return all(map(meaning_of, re.findall(r"[^\s-]+", label))) or is_only_a_total(label)


def may_be_a_name(label: str) -> bool:
    """Such as Total Wine or All Saints, though Total North looks no different."""
    return not (says_no_more(label) or says_of_what(label))


def says_of_what(label: str) -> bool:
    """Such as League average or Subtotal, as opposed to a firm called Total or to Total protein."""
    *first, last = label.split()
    return is_only_a_total(label) or bool(first and meaning_of(last))
