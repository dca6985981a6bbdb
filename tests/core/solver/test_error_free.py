from decimal import localcontext
from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from slopewise.core.solver.error_free import ExactColumns, two_product, two_sum
from slopewise.core.solver.precise import CONTEXT

moderate = st.floats(-1e50, 1e50).filter(lambda value: value == 0 or abs(value) > 1e-50)


@given(moderate, moderate)
def test_sum_and_product_lose_nothing(a, b):
    total, lost = two_sum(np.array([a]), b)
    assert Fraction(total[0]) + Fraction(lost[0]) == Fraction(a) + Fraction(b)
    product, lost = two_product(np.array([a]), np.array([b]))
    assert Fraction(product[0]) + Fraction(lost[0]) == Fraction(a) * Fraction(b)


def test_cross_products_keep_over_thirty_digits_across_blocks():
    a, b = np.random.default_rng(0).uniform(1, 1e6, (2, 9000))
    with localcontext(CONTEXT):
        gram = ExactColumns([a, b], (), np.array([0.1, 0.0]), None).gram()
    exact = sum((Fraction(u) - Fraction(0.1)) * Fraction(v) for u, v in zip(a, b, strict=True))
    assert abs(Fraction(gram[0, 1]) / exact - 1) < 1e-36
