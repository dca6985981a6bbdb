"""What a forecast may be asked: how far ahead, and with which options."""

from collections.abc import Collection

from slopewise.core.cells import fold
from slopewise.core.data.names import is_made_up
from slopewise.core.errors import LimitError, OptionError
from slopewise.core.options import Options

MAX_PERIODS = 2_000

_DRIVER_OPTIONS = ("log", "lag", "category", "baseline", "drop")
_OPTIONS = ("level", "interval", "holdout", *_DRIVER_OPTIONS, "totals", "decimal", "dates")
_WHY_NOT = {
    "intercept": "a trend needs a starting level",
    "null": "it tests no slope",
    "degree": "a curve through dates runs wild past the last one (log=y gives percentage growth)",
    "se": "its range already allows for misses that carry over",
    "by": "the Forecast button finds groups itself, and the command line takes --by",
}


def check_request(periods: int, options: Options) -> None:
    if periods < 1:
        raise OptionError(
            "periods is how many periods to forecast. Give a whole number from 1 up, such as 12."
        )
    if periods > MAX_PERIODS:
        raise LimitError(f"periods is past the limit of {MAX_PERIODS:,}. Ask for fewer.")
    for name in options.changed():
        if name not in _OPTIONS:
            reason = _WHY_NOT.get(name, f"its options are {', '.join(_OPTIONS)}")
            raise OptionError(f"A forecast has no {name} option: {reason}. Remove it.")


def for_reading(options: Options, unheaded: Collection[str] = ()) -> Options:
    """Just those that turn cells into a data set. The forecast gives columns their roles itself, since its
    lags run on into periods that have no row, and x1 is its first driver.

    To the reader x1 is the dates, unless a driver has that name for want of a header, as `unheaded` do.
    """
    drop = tuple(name for name in options.drop if fold(name) in unheaded or not is_made_up(name))
    return Options(decimal=options.decimal, dates=options.dates, totals=options.totals, drop=drop)
