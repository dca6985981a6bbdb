"""How finely a number was typed."""

import numpy as np

from slopewise.core.arrays import Floats

_POWERS = 10.0 ** np.arange(9)


def last_digit(values: Floats) -> Floats:
    """The place of each number's last decimal: 0.01 for 12.34, 1 for 1200, and float noise for a third."""
    scaled = np.abs(values)[..., None] * _POWERS
    whole = (np.abs(scaled - np.rint(scaled)) <= 1e-14 * scaled) & (scaled < 1e13)
    return np.where(whole.any(axis=-1), 1 / _POWERS[whole.argmax(axis=-1)], 1e-11 * np.abs(values))
