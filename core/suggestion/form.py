"""A model's form as a set of choices, each about one column, and the options that spell it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from slopewise.core.caching import weakly_cached
from slopewise.core.cells import fold
from slopewise.core.data.names import matching
from slopewise.core.model import Fit
from slopewise.core.options import Options

OUTCOME = -1
_WORDS_OF_LOG = ("x", "y", "both", "none")


class FormChoice(NamedTuple):
    option: Literal["log", "curve", "category", "interact", "lag", "drop"]
    column: int
    """Its place in x, or `OUTCOME`."""
    detail: int = 0
    """A curve's degree, a lag's periods, or the later column of an interaction."""

    @property
    def columns(self) -> set[int]:
        return {self.column, self.detail} if self.option == "interact" else {self.column}


Form: TypeAlias = frozenset[FormChoice]


@weakly_cached
def form_of(fit: Fit) -> Form:
    return frozenset(_choices(fit))


def _places(fit: Fit, name: str) -> list[int]:
    return matching(name, [column.name for column in fit.data.inputs.x])


def _choices(fit: Fit) -> Iterator[FormChoice]:
    options, sources = fit.options, fit.data.inputs.roles.sources
    if fit.spec.link.is_log:
        yield FormChoice("log", OUTCOME)
    yield from (FormChoice("log", sources[at][0]) for at in fit.spec.logged)
    yield from (FormChoice("curve", sources[at][0], degree) for at, degree in fit.spec.degrees.items())
    yield from (FormChoice("lag", place, lag) for place, lag in sources if lag)
    yield from (FormChoice("category", place) for name in options.category for place in _places(fit, name))
    yield from (FormChoice("drop", place) for name in options.drop for place in _places(fit, name))
    for pair in options.interact:
        if len(places := sorted(place for name in pair for place in _places(fit, name))) == 2:
            yield FormChoice("interact", *places)


def options_for(form: Form, fit: Fit) -> Options:
    """The fit's options, with this form in place of its own."""
    x = fit.data.inputs.x

    def name(place: int) -> str:
        return x[place].name if _places(fit, x[place].name) == [place] else f"x{place + 1}"

    def chosen(option: str) -> list[FormChoice]:
        return sorted(choice for choice in form if choice.option == option)

    logged = [choice.column for choice in chosen("log") if choice.column != OUTCOME]
    logs = [f"x{at + 1}" if fold(name(at)) in _WORDS_OF_LOG else name(at) for at in logged]
    curves = [(name(place), degree) for _, place, degree in chosen("curve")]
    # An interaction with a lag is no choice of the search, and stays.
    with_lags = [pair for pair in fit.options.interact if not all(_places(fit, each) for each in pair)]
    return replace(
        fit.options,
        log=(*(["x"] if len(logged) == len(x) else logs), *["y"] * (FormChoice("log", OUTCOME) in form)),
        degree=curves[0][1] if curves and len(x) == 1 else 1,
        curve=tuple(curves) if len(x) > 1 else (),
        category=tuple(name(choice.column) for choice in chosen("category")),
        interact=(*((name(left), name(right)) for _, left, right in chosen("interact")), *with_lags),
        lag=tuple((name(place), periods) for _, place, periods in chosen("lag")),
        drop=tuple(name(choice.column) for choice in chosen("drop")),
    )
