"""The model sheet: a table's columns, with drop-downs that say what each is for.

Users keep it in their workbooks, and it is read back by its labels and choices. To change one of those, raise
the version in addin/ribbon/model_sheet.py.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from slopewise.templates import style
from slopewise.templates.page import FIRST, Page, Span
from slopewise.templates.sheet.markers import SETTINGS_CELL
from slopewise.templates.xlsx import Book, set_formula

HEADINGS = ("Column", "Holds", "Role", "Form", "Baseline", "Interacts with", "Lags")
ROLES = ("outcome", "driver", "control", "unit", "weight", "ignore")
FORMS = ("as is", "log", "curve", "category")
MODELS = ("automatic", "linear", "logistic")
UNIT_USES = ("cluster", "within")
SETTINGS: Mapping[str, tuple[Sequence[str], str]] = {
    "Model": (
        MODELS,
        "Automatic is logistic for a yes/no outcome. For 0 and 1 in a formula, choose logistic.",
    ),
    "Units": (UNIT_USES, "Cluster allows for a unit's rows being alike. Within compares only those."),
    "More options": ((), "Any others, as in a formula, such as curve=Age:3; holdout=20%."),
}
"""Under each label, its choices and its note."""

_LAGS = ("1", "1-2", "1-3", "4", "12")
_LAST = len(HEADINGS)
# Hidden columns hold each row's levels, and the hidden first row the parts of the options text.
_LEVELS_FROM, _PARTS_FROM = _LAST + 2, 3
# The options text takes in columns that the user lists under the others.
_SPARE_ROWS = 50
# In a text cell, lags of 1-3 do not become a date, and a level such as =A stays text.
_ENTRY = {**style.INSET, **style.INPUT, "border_color": style.RULE, "num_format": "@", "shrink": True}
_NOTE = {**style.INSET, **style.NOTE}
_GUIDE = (
    "Role: the outcome is what you want to explain. A driver is what you ask about, and a control is only "
    "held equal; one driver among controls makes the headline. A unit is a firm or person with several rows.",
    "Form: log works in percentages, curve allows one bend, and category takes numbers as labels. Baseline: "
    "the level that the others are compared with or, for a yes/no outcome, the one that counts as no.",
    "Interacts with: a column that changes this one's effect. Lags: earlier periods, such as 1 or 1-3.",
)
_ONE_OUTCOME = "Give just one column the role of outcome."
_OLD_EXCEL = "Click Summary: the options stand under its title."


class ColumnChoice(NamedTuple):
    """One row of the sheet, in the order of HEADINGS."""

    name: str
    holds: str = ""
    role: str = "ignore"
    form: str = "as is"
    baseline: str = ""
    partner: str = ""
    lags: str = ""


class _ModelPage(Page):
    widths = (16, 190, 210, 90, 90, 130, 170, 70)
    last = _LAST

    def setting(self, label: str, choices: Sequence[str], note: str) -> str:
        """Gives the address of its cell, which starts at the first choice."""
        entry = Span(2, 2, choices[0] if choices else "", _ENTRY)
        row = self.add(Span(FIRST, FIRST, label, style.INSET), entry, Span(3, _LAST, note, _NOTE))
        if choices:
            self.offer(row, 2, choices)
        return str(xl_rowcol_to_cell(row, 2, True, True))


def write_model_sheet(
    target: Path,
    source: str,
    marker: str,
    columns: Sequence[tuple[ColumnChoice, Sequence[str]]],
    options: str,
) -> None:
    """Each column comes with the levels that its baseline may be. `options` is the text for these choices."""
    book = Book(target)
    page = _ModelPage(book, book.add_worksheet("Model"))
    page.sheet.set_row(0, None, None, {"hidden": True})
    page.sheet.write_string(SETTINGS_CELL, marker)
    page.paragraph("Set up a model", style.TITLE, padding=8)
    page.paragraph(
        f"For {source}. Change the yellow cells, then click Summary on the Regression tab.", style.NOTE
    )
    page.heading("The model")
    settings = [page.setting(label, *offered) for label, offered in SETTINGS.items()]
    page.heading("Options text for formulas", "In a formula, give the drivers, controls and units as x.")
    shown = page.paragraph(" ", {**style.INSET, "font_size": 11, "bg_color": style.GREY_TINT}, padding=24)
    page.heading("The columns")
    for text in _GUIDE:
        page.paragraph(text, style.NOTE)
    top = 1 + page.add(
        *(Span(at, at, text, style.INSET) for at, text in enumerate(HEADINGS, FIRST)), look=style.TABLE_HEAD
    )
    _write_columns(page, columns)
    set_formula(page.sheet, shown, FIRST, _options_formula(page, top, settings), options)
    page.sheet.hide_gridlines(2)
    page.sheet.set_selection(top, 3, top, 3)
    page.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    page.sheet.print_area(1, 0, page.row, _LAST)
    page.sheet.fit_to_pages(1, 0)
    book.close()


def _write_columns(page: _ModelPage, columns: Sequence[tuple[ColumnChoice, Sequence[str]]]) -> None:
    top, bottom = page.row, page.row + len(columns) - 1
    plain = {**style.RULED, **style.INSET, "shrink": True, "num_format": "@"}
    looks = [{**plain, "bold": True}, {**plain, **style.NOTE}, *[_ENTRY] * (_LAST - 2)]
    for choice, levels in columns:
        cells = enumerate(zip(choice, looks, strict=True), FIRST)
        row = page.add(*(Span(at, at, text, look) for at, (text, look) in cells), verbatim=True)
        page.offer(row, 3, ROLES)
        page.offer(row, 4, FORMS)
        if levels:
            page.sheet.write_row(row, _LEVELS_FROM, list(map(style.printable, levels)))
            listed = xl_range_abs(row, _LEVELS_FROM, row, _LEVELS_FROM + len(levels) - 1)
            page.offer(row, 5, f"={listed}", is_open=True)
        page.offer(row, 6, f"={xl_range_abs(top, FIRST, bottom, FIRST)}")
        page.offer(row, 7, _LAGS, is_open=True)
    most = max(len(levels) for _, levels in columns)
    page.sheet.set_column(_LEVELS_FROM, _LEVELS_FROM + most, None, None, {"hidden": True})
    role = xl_rowcol_to_cell(top, 3, False, True)
    unused = f'=OR({role}="ignore",{role}="unit",{role}="weight")'
    page.highlight((top, 4, bottom, _LAST), unused, {"bg_color": style.GREY_TINT, "font_color": style.RULE})
    page.highlight((top, FIRST, bottom, 3), f'={role}="outcome"', {"bg_color": style.PALE_BLUE})


def _quoted(cells: str) -> str:
    """`column_options.quoted`, for each cell."""
    needed = "+".join([*(f'ISNUMBER(FIND("{sign}",{cells}))' for sign in ",;:*="), f'(LEFT({cells})="\'")'])
    return f"""IF({needed},"'"&SUBSTITUTE({cells},"'","''")&"'",{cells})"""


def _options_formula(page: Page, top: int, settings: Sequence[str]) -> str:
    """It only shows the text. Summary reads the choices themselves, so it works where TEXTJOIN does not."""
    names, _, role, form, baseline, partner, lags = (
        xl_range_abs(top, column, page.row + _SPARE_ROWS, column) for column in range(FIRST, _LAST + 1)
    )
    model, units, more = settings
    name, in_x = _quoted(names), f'(({role}="driver")+({role}="control"))'
    fitted = f'({in_x}+({role}="outcome"))'
    lists = (
        ('"log"', f'{fitted}*({form}="log")', name),
        ('"curve"', f'{in_x}*({form}="curve")', name),
        ('"category"', f'{in_x}*({form}="category")', name),
        ('"baseline"', f'{fitted}*({baseline}<>"")', f'{name}&":"&{_quoted(baseline)}'),
        ('"interact"', f'{in_x}*({partner}<>"")', f'{name}&"*"&{_quoted(partner)}'),
        ('"lag"', f'{in_x}*({lags}<>"")', f'{name}&":"&{lags}'),
        (f'IF({units}="","{UNIT_USES[0]}",{units})', f'{role}="unit"', name),
        ('"focus"', f'({role}="driver")*(COUNTIF({role},"driver")=1)*COUNTIF({role},"control")', name),
    )
    parts = []
    for column, (option, where, items) in enumerate(lists, _PARTS_FROM):
        cell = xl_rowcol_to_cell(0, column, True, True)
        page.sheet.write_array_formula(
            0, column, 0, column, f'_xlfn.TEXTJOIN(",",TRUE,IF({where},{items},""))', None, ""
        )
        parts.append(f'IF({cell}="","",{option}&"="&{cell})')
    parts += [f'IF(OR({model}="",{model}="{MODELS[0]}"),"","model="&{model})', more]
    text = f'IFERROR(_xlfn.TEXTJOIN("; ",TRUE,{",".join(parts)}),"{_OLD_EXCEL}")'
    return f'IF(COUNTIF({role},"outcome")=1,{text},"{_ONE_OUTCOME}")'
