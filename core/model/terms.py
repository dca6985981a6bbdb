"""The terms of a model. Each is one column of the design, with one coefficient.

A variable reads one predictor, and the other terms are made from variables. Powers and products are solved
about the middle of the data, which spans the same models as the raw ones with far less cancellation.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slopewise.core.arrays import Flags, Floats
from slopewise.core.solver.error_free import two_product, two_sum

Values: TypeAlias = Sequence[Floats] | Floats
"""The values of each predictor, by its place. A category's are places in its levels."""
Exact: TypeAlias = tuple[Floats, Floats]
"""A column, and what rounding to float64 took from it."""
Rates: TypeAlias = Mapping[int, Floats | float]
Monomial: TypeAlias = tuple["Variable", ...]
Polynomial: TypeAlias = dict[Monomial, Decimal]


class Term:
    name: str
    scale_exponent = 0
    """The column is 2 to this power times smaller than `centred_text` says."""

    @property
    def variables(self) -> Monomial:
        """The term's coefficient is that of the product of these."""
        return ()

    def column(self, x: Values) -> Floats:
        """What the solver is given. NaN where the term does not exist."""
        raise NotImplementedError

    def derivative(self, x: Values, rates: Rates) -> Floats | float:
        """How fast the column changes while the predictors change at these rates."""
        return 0.0

    def exact_column(self, x: Values, exact: Callable[["Term"], Exact]) -> Exact:
        """`exact` gives the same for any term that this one is made from."""
        column = self.column(x)
        return column, np.zeros(len(column))

    def expanded(self) -> Polynomial:
        """The column as a sum of products of variables."""
        return {self.variables: Decimal(1)}

    @property
    def text(self) -> str:
        """As it is written in the equation."""
        return self.name

    @property
    def centred_text(self) -> str:
        return self.text


class Intercept(Term):
    name = "Intercept"

    def column(self, x: Values) -> Floats:
        return np.ones(len(x[0]))


INTERCEPT = Intercept()


@dataclass(eq=False)
class Variable(Term):
    name: str
    predictor: int

    @property
    def variables(self) -> Monomial:
        return (self,)

    def stored_column(self, x: Values) -> NDArray[Any]:
        """The column of rows that have no gaps, in the least memory that holds it."""
        return self.column(x)


class Number(Variable):
    def column(self, x: Values) -> Floats:
        return x[self.predictor]

    def derivative(self, x: Values, rates: Rates) -> Floats | float:
        return rates.get(self.predictor, 0.0)


class Log(Variable):
    def column(self, x: Values) -> Floats:
        values = x[self.predictor]
        return np.log(np.where(values > 0, values, np.nan))

    def derivative(self, x: Values, rates: Rates) -> Floats | float:
        return rates.get(self.predictor, 0.0) / x[self.predictor]


@dataclass(eq=False)
class Level(Variable):
    """1 on the rows of one category, and 0 on the others."""

    code: int

    def column(self, x: Values) -> Floats:
        values = x[self.predictor]
        return np.where(np.isnan(values), np.nan, values == self.code)

    def stored_column(self, x: Values) -> NDArray[Any]:
        flags: Flags = x[self.predictor] == self.code
        return flags.view(np.uint8)

    @property
    def text(self) -> str:
        return f"[{self.name}]"


class Centred(Term):
    """A variable less its centre, over a power of two."""

    def __init__(self, variable: Variable, centre: float, scale_exponent: int) -> None:
        self.name, self.variable = variable.name, variable
        self.centre, self.scale_exponent = centre, scale_exponent
        self.scale = math.ldexp(1.0, scale_exponent)

    @property
    def variables(self) -> Monomial:
        return (self.variable,)

    def column(self, x: Values) -> Floats:
        return (self.variable.column(x) - self.centre) / self.scale

    def derivative(self, x: Values, rates: Rates) -> Floats | float:
        return self.variable.derivative(x, rates) / self.scale

    def exact_column(self, x: Values, exact: Callable[[Term], Exact]) -> Exact:
        return two_sum(self.variable.column(x) / self.scale, -self.centre / self.scale)

    def expanded(self) -> Polynomial:
        scale = Decimal(self.scale)
        constant: Polynomial = {(): -Decimal(self.centre) / scale} if self.centre else {}
        return {self.variables: 1 / scale, **constant}

    @property
    def centred_text(self) -> str:
        sign = "-" if self.centre > 0 else "+"
        return f"({self.name} {sign} {abs(self.centre):.15g})" if self.centre else self.name


class Product(Term):
    def __init__(self, left: Term, right: Term) -> None:
        self.left, self.right = left, right
        self.name = f"{left.name} * {right.name}"
        self.scale_exponent = left.scale_exponent + right.scale_exponent

    @property
    def variables(self) -> Monomial:
        return self.left.variables + self.right.variables

    def column(self, x: Values) -> Floats:
        return self.left.column(x) * self.right.column(x)

    def derivative(self, x: Values, rates: Rates) -> Floats | float:
        parts = (self.left.derivative(x, rates), self.right), (self.right.derivative(x, rates), self.left)
        return sum((rate * other.column(x) for rate, other in parts if np.any(rate)), 0.0)

    def exact_column(self, x: Values, exact: Callable[[Term], Exact]) -> Exact:
        (left, left_tail), (right, right_tail) = exact(self.left), exact(self.right)
        product, lost = two_product(left, right)
        return product, lost + left * right_tail + left_tail * right

    def expanded(self) -> Polynomial:
        product: Polynomial = {}
        for left, left_factor in self.left.expanded().items():
            for right, right_factor in self.right.expanded().items():
                product[left + right] = product.get(left + right, 0) + left_factor * right_factor
        return product

    @property
    def text(self) -> str:
        return f"{self.left.text} * {self.right.text}"

    @property
    def centred_text(self) -> str:
        return f"{self.left.centred_text} * {self.right.centred_text}"


class Power(Product):
    """The next power of a variable: the one below it, times the variable once more."""

    def __init__(self, below: Term, step: Centred) -> None:
        super().__init__(below, step)
        self.name = f"{step.name}^{len(self.variables)}"

    @property
    def text(self) -> str:
        return self.name

    @property
    def centred_text(self) -> str:
        return f"{self.right.centred_text}^{len(self.variables)}"
