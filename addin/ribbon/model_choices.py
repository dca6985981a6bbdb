"""What the choices on a model sheet mean: the columns to fit, and the options."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from slopewise.core.cells import cell_text, fold, quote
from slopewise.core.column_options import quoted
from slopewise.core.data.names import listed
from slopewise.core.errors import InputError, OptionError
from slopewise.templates.model_sheet import FORMS, HEADINGS, MODELS, ROLES, SETTINGS, UNIT_USES, ColumnChoice

DAMAGED = "This model sheet's labels or hidden cells have been changed. Select the data and click Set up."
_IN_X = ("driver", "control")


class ModelChoices(NamedTuple):
    columns: Sequence[ColumnChoice]
    model: str = MODELS[0]
    units: str = UNIT_USES[0]
    more: str = ""

    def having(self, *roles: str) -> list[ColumnChoice]:
        return [each for each in self.columns if each.role in roles]

    def names(self, *roles: str) -> list[str]:
        return [each.name for each in self.having(*roles)]

    @property
    def options(self) -> str:
        in_x, fitted, drivers = self.having(*_IN_X), self.having("outcome", *_IN_X), self.names("driver")
        lists = {
            "log": [quoted(each.name) for each in fitted if each.form == "log"],
            "curve": [quoted(each.name) for each in in_x if each.form == "curve"],
            "category": [quoted(each.name) for each in in_x if each.form == "category"],
            "baseline": [f"{quoted(each.name)}:{quoted(each.baseline)}" for each in fitted if each.baseline],
            "interact": [f"{quoted(each.name)}*{quoted(each.partner)}" for each in in_x if each.partner],
            "lag": [f"{quoted(each.name)}:{each.lags}" for each in in_x if each.lags],
            self.units: list(map(quoted, self.names("unit"))),
            "focus": list(map(quoted, drivers)) if len(drivers) == 1 < len(in_x) else [],
            "model": [self.model] * (self.model != MODELS[0]),
        }
        parts = [f"{option}={','.join(items)}" for option, items in lists.items() if items]
        return "; ".join(filter(None, [*parts, self.more]))


def read_choices(cells: Sequence[Sequence[Any]]) -> ModelChoices:
    """From the sheet's rows. Cells are found by their labels, so the user may insert rows and columns."""
    rows = [list(map(cell_text, row)) for row in cells]
    top = next((at for at, row in enumerate(rows) if set(HEADINGS) <= set(row)), None)
    if top is None:
        raise InputError(DAMAGED)
    places = [rows[top].index(heading) for heading in HEADINGS]
    settings = {row[places[0]]: row[places[1]] for row in rows[:top]}
    if not set(SETTINGS) <= set(settings):
        raise InputError(DAMAGED)
    columns = []
    for each in (ColumnChoice(*(row[at] for at in places)) for row in rows[top + 1 :] if row[places[0]]):
        role = _chosen(each.role or "ignore", ROLES, f"The role of {each.name}")
        columns.append(each._replace(role=role, form=_chosen(each.form, FORMS, f"The form of {each.name}")))
    chosen = (_chosen(settings[label], allowed, label) for label, (allowed, _) in SETTINGS.items())
    choices = ModelChoices(columns, *chosen)
    _refuse_gaps_and_clashes(choices)
    return choices


def _chosen(text: str, allowed: Sequence[str], what: str) -> str:
    """An empty cell means the first that is allowed. With none listed, any text is."""
    if not allowed:
        return text
    if text and fold(text) not in allowed:
        raise OptionError(f"{what} cannot be {quote(text)}. Choose {listed(allowed, 'or')}.")
    return fold(text) or allowed[0]


def _refuse_gaps_and_clashes(choices: ModelChoices) -> None:
    for role in ("outcome", "weight"):
        if len(names := choices.names(role)) > 1:
            raise OptionError(f"{listed(names)} each have the role of {role}. Give it to just one column.")
    if not (choices.having("outcome") and choices.having(*_IN_X)):
        raise OptionError("Give one column the role of outcome, and at least one other the role of driver.")
    (outcome,), in_x = choices.having("outcome"), choices.having(*_IN_X)
    if outcome.form == "curve" or outcome.partner or outcome.lags:
        raise OptionError(
            f"{outcome.name} is the outcome, so it has no curve, interaction or lags. Clear those."
        )
    for each in in_x:
        if each.partner and fold(each.partner) not in (fold(other.name) for other in in_x):
            raise OptionError(
                f"{each.name} interacts with {each.partner}, which is not a driver or a control. "
                "Make it one, or clear the interaction."
            )
    for each in (outcome, *in_x):
        own_word = "y" if each is outcome else "x" if len(in_x) == 1 else ""
        if each.form == "log" and fold(each.name) in {"x", "y", "both", "none"} - {own_word}:
            raise OptionError(f"log={each.name} has a meaning of its own. Give that column another header.")
