"""Where the numbers came from, and each row that was left out."""

from collections.abc import Sequence
from importlib.metadata import version
from itertools import pairwise

from slopewise.core.data.dataset import LeftOut
from slopewise.core.report.sections import Provenance
from slopewise.templates import style
from slopewise.templates.page import FIRST, LAST, Page, Span, write_section
from slopewise.templates.sheet.listing import Listing
from slopewise.templates.style import shorten

_LONGEST_REASON = 130


@write_section.register
def write_provenance(section: Provenance, page: Page) -> None:
    data, source = section.data, section.source
    predictors = [column.name for column in data.predictors]
    entries = [
        ("Source", str(source)),
        *(("Note", note) for note in source.notes),
        ("Outcome", data.outcome.name),
        ("Predictor" + "s" * (len(predictors) > 1), ", ".join(predictors)),
        *([("Weights", data.inputs.weights.name)] if data.inputs.weights else []),
        ("Options", section.options or "The defaults"),
        ("Rows used", f"{data.n:,}"),
        ("Rows left out", f"{len(data.left_out):,}, listed below" if data.left_out else "None"),
        ("Made by", f"Slopewise {version('slopewise')}"),
    ]
    page.heading(section.title, section.note)
    for name, text in entries:
        label = Span(FIRST, FIRST, name, {**style.INSET, "bold": True})
        page.add(label, Span(FIRST + 1, LAST, text), look=style.RULED, verbatim=True)
    if data.left_out:
        _write_left_out(page, data.left_out)


def _write_left_out(page: Page, left_out: Sequence[LeftOut]) -> None:
    """A line for each run of neighbouring rows with one reason."""
    breaks = (at for at, (a, b) in enumerate(pairwise(left_out), 1) if (b.row - 1, b.reason) != a[:2])
    starts = [0, *breaks, len(left_out)]

    def rows(at: int) -> str:
        first, last = left_out[starts[at]].row, left_out[starts[at + 1] - 1].row
        return f"Row {first}" if first == last else f"Rows {first} to {last}"

    listing = Listing(page)
    listing.texts("Source", rows, {"shrink": True})
    listing.texts("Reason", lambda at: shorten(page.brief(left_out[starts[at]].reason), _LONGEST_REASON), {})
    listing.write("Rows left out", "", len(starts) - 1, share=0.5)
