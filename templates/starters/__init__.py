"""The starter workbooks. Listing them loads neither the core nor XlsxWriter."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NamedTuple


class Starter(NamedTuple):
    name: str
    """Also the name of the module that fills the workbook."""
    title: str
    description: str
    needs_add_in: bool = True


STARTERS: Mapping[str, Starter] = {
    starter.name: starter
    for starter in (
        Starter("forecast", "Sales forecast", "Forecast the coming periods from trend and season."),
        Starter("cost", "Cost behaviour", "Split a cost into its fixed and variable parts."),
        Starter("elasticity", "Price elasticity", "See how far units sold move with price."),
        Starter("beta", "Stock beta", "Measure how far a stock moves with the market."),
        Starter("calibration", "Calibration", "Read unknown amounts from a line of standards."),
        Starter("churn", "Customer churn", "See what goes with leaving, and who is likeliest to leave."),
        Starter("paygap", "Pay gap", "Measure a gap in pay, as paid and like for like."),
        Starter("portable", "Portable formulas", "Six LR_ formulas that work without the add-in.", False),
    )
}


def write_starter(name: str, target: str | Path | BinaryIO) -> None:
    """Write the workbook for one of `STARTERS`."""
    from slopewise.templates.starters.page import StarterPage

    starter = STARTERS[name]
    page = StarterPage(target, starter.title, starter.description, starter.needs_add_in)
    import_module(f"{__name__}.{starter.name}").fill(page)
    page.book.close()
