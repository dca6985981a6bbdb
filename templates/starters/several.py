"""The parts shared by the starters whose outcome is in column A, with any number of predictors after it."""

from collections.abc import Callable, Sequence

from slopewise import udfs
from slopewise.templates.starters.page import LEFT, Live, Sample, StarterPage, call, figure
from slopewise.templates.style import Look
from slopewise.udfs.definition import Result
from slopewise.udfs.results import Spill

# By INDEX, so that it outlives deleted rows and columns.
_AS_FAR_AS_HEADERS = "=INDEX(Data!$A:$Z,0,2):INDEX(Data!$A:$Z,0,COUNTA(INDEX(Data!$A:$Z,1,0)))"
_P = '[<0.001]"< 0.001";0.000'
PIXELS = 160
_IN_PERCENT = ", effect in %"


class Several:
    """Asks for a baseline and the confidence level, then writes the figures."""

    def __init__(
        self, page: StarterPage, samples: Sequence[Sample], options: str, baseline: tuple[str, str, str]
    ) -> None:
        """`baseline` is the label of its yellow cell, the column that it is for, and its first value."""
        self.page = page
        rows = [[cell for (cell,) in row] for row in zip(*(each.cells for each in samples[1:]), strict=True)]
        self.x, self.y = Live("Predictors", rows), Live("Data!$A:$A", samples[0].cells)
        page.book.define_name(self.x.text, _AS_FAR_AS_HEADERS)
        label, column, level = baseline
        cell = page.setting(label, level, "@")
        address, ((text,),) = page.options(options)
        formula = f"""{address} & "; baseline={column}:'" & SUBSTITUTE({cell}, "'", "''") & "'\""""
        self.options = page.working(
            "With the baseline", Live(formula, [[f"{text}; baseline={column}:'{level}'"]]), 320
        )

    def call(self, function: Callable[..., Result], *more: Live) -> Live:
        return call(function, self.x, self.y, *more, self.options)

    def working(self, title: str, function: Callable[..., Result], *more: Live) -> Live:
        return self.page.working(title, self.call(function, *more), PIXELS)

    def statistics(self, *shown: tuple[str, str, str]) -> None:
        """Each is its name in LR_STATS, its label and its number format."""
        address, table = self.working("Statistics", udfs.LR_STATS)
        for name, label, number_format in shown:
            found = Live(f'VLOOKUP("{name}", {address}#, 2, FALSE)', [[v] for n, v in table if n == name])
            self.page.spill(self.page.label(label), LEFT + 1, found, figure(number_format))

    def effects(self, heading: str, found: Live, scale: int, number_format: str) -> None:
        """The last section, since it grows with the predictors. `found` is LR_EFFECTS on Workings."""
        page, (address, (_, *rows)) = self.page, found
        page.section(heading, "", "Effect", "Low", "High", "p")
        body = f"FILTER({address}#, SEQUENCE(ROWS({address}#)) > 1)"
        naming = f"""LET(t, {body}, name, INDEX(t, 0, 1),
            step, SUBSTITUTE(INDEX(t, 0, 2), "{_IN_PERCENT}", ""),
            IF(name = SUBSTITUTE(name, ": ", ""), name & ": " & step, step))"""
        steps = ((str(name), str(change).removesuffix(_IN_PERCENT)) for name, change, *_ in rows)
        names: Spill = [[step if ": " in name else f"{name}: {step}"] for name, step in steps]
        figures: Spill = [[*(float(value) * scale for value in row[2:5]), row[5]] for row in rows]
        looks: list[Look] = [{"shrink": True}, *[{"num_format": number_format}] * 3, {"num_format": _P}]
        page.spill(page.row, LEFT, Live(naming, names), looks[0])
        scaled = f"FILTER({body}, {{0,0,1,1,1,1}}) * {{{scale},{scale},{scale},1}}"
        page.spill(page.row, LEFT + 1, Live(scaled, figures), *looks[1:])
        page.ready_to_grow(looks)

    def words(self) -> None:
        self.page.words(self.call(udfs.LR_EXPLAIN), self.call(udfs.LR_WHY), PIXELS)
