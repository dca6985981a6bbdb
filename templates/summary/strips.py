"""A category along a scatter chart's axis: a strip of points for each level."""

from collections.abc import Sequence

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.templates import style
from slopewise.templates.sheet.plot import BLANK_LABELS, Axis, Plot
from slopewise.templates.style import shorten
from slopewise.templates.xlsx import label_points

_WIDTH = 0.3
LONGEST_LABEL = 36


def strip_axis(name: str, count: int) -> Axis:
    scale = {"min": -0.5, "max": count - 0.5, "major_unit": 1, "num_format": BLANK_LABELS}
    return Axis(shorten(name, LONGEST_LABEL), scale)


def jittered(codes: Floats) -> Floats:
    return codes + np.random.default_rng(0).uniform(-0.5, 0.5, len(codes)) * _WIDTH


def add_levels(plot: Plot, name: str, heights: Floats, range_name: str, ends: Sequence[Floats]) -> None:
    """A level line across each strip, and a dashed one at each end of its range."""

    def bars(*sets: Floats) -> tuple[Floats, Floats]:
        across = np.tile(np.arange(len(heights)), len(sets))[:, None] + np.array([-_WIDTH, _WIDTH, 0])
        return across.ravel(), (np.concatenate(sets)[:, None] * np.array([1, 1, np.nan])).ravel()

    plot.add(name, *bars(heights), style.stroke())
    if ends:
        plot.add(range_name, *bars(*ends), style.GUIDE_LINE)


def name_strips(plot: Plot, levels: Sequence[str], letters_across: int = 100) -> None:
    names = [shorten(level, max(min(letters_across // len(levels), 25), 3)) for level in levels]
    places = np.arange(len(levels), dtype=np.float64)
    floor = np.full_like(places, plot.y.scale["min"] + plot.y.offset)
    plot.add("Names", places, floor, {"marker": {"type": "none"}}, listed=False)
    label_points(plot.chart, names, "below")
