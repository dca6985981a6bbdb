"""Logistic regression's maximum likelihood, by Newton's method over an orthonormal design."""

from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats

_TOLERANCE = 1e-10
# A step that moves some rows towards their outcomes, and none away by this share of that, has no end.
_SEPARATING = 1e-9
_MOST_STEPS = 100
_STRIDE, _SAMPLE_ROWS_A_TERM = 17, 100
# In log-odds. Past this a row has no weight left, and could not correct a sample's answer.
_FARTHEST_START = 30
_BLOCK_CELLS = 50_000
_LEAST_BLOCK_ROWS = 1024


class Maximum(NamedTuple):
    coefficients: Floats
    whitener: Floats
    """Upper triangular. Times its own transpose, it is the inverse of the information matrix."""
    margins: Floats
    """The log-odds of the outcome that each row had."""


class Separated(NamedTuple):
    """The likelihood has no maximum: it rises without end as the coefficients move this way."""

    direction: Floats


def log_loss(margins: Floats) -> Floats:
    """Minus the log of each row's probability, from the log-odds of the outcome that it had."""
    loss: Floats = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
    return loss


@np.errstate(over="ignore")
def maximise_likelihood(signed: Floats, weights: Floats | None) -> Maximum | Separated:
    """`signed` is a design of full rank, with a row for each coefficient, negated where the outcome is 0."""
    counts = np.ones(signed.shape[1]) if weights is None else weights
    step = coefficients = _start(signed, weights)
    margins = coefficients.dot(signed)
    if np.abs(margins).max() > _FARTHEST_START:
        coefficients, margins = np.zeros(len(signed)), np.zeros(len(counts))
    for _ in range(_MOST_STEPS):
        # Worked out from its own side, a tiny miss keeps its digits.
        misses = np.reciprocal(1.0 + np.exp(margins))
        pull = counts * misses
        try:
            lower = np.linalg.cholesky(_information(signed, pull * (1.0 - misses)))
        except np.linalg.LinAlgError:
            break
        whitener = np.linalg.inv(lower.T)
        step = whitener.dot(signed.dot(pull).dot(whitener))
        moves = step.dot(signed)
        worst, best = -_least(moves), _most(moves)
        if max(worst, best) < _TOLERANCE * max(1.0, _most(margins)):
            return Maximum(coefficients + step, whitener, margins + moves)
        if worst < _SEPARATING * best:
            break
        # Only a step that moves some row far from its outcome can overshoot for good.
        while worst > 1 and counts.dot(log_loss(margins + moves)) > counts.dot(log_loss(margins)):
            step, moves, worst = step / 2, moves / 2, worst / 2
        coefficients, margins = coefficients + step, margins + moves
        if _least(margins) > 0:
            return Separated(coefficients)
    return Separated(step)


def _least(values: Floats) -> float:
    """On a few hundred rows, numpy's own min and max take four times as long."""
    return values.item(values.argmin())


def _most(values: Floats) -> float:
    return values.item(values.argmax())


def _start(signed: Floats, weights: Floats | None) -> Floats:
    """With many rows, the answer for a sample of them saves about half of the steps."""
    if signed.shape[1] > _STRIDE * _SAMPLE_ROWS_A_TERM * len(signed):
        rows = slice(None, None, _STRIDE)
        found = maximise_likelihood(signed[:, rows].copy(), None if weights is None else weights[rows])
        if isinstance(found, Maximum):
            return found.coefficients
    return np.zeros(len(signed))


def _information(design: Floats, weights: Floats) -> Floats:
    """In blocks that stay in the cache."""
    roots, size = np.sqrt(weights), max(_LEAST_BLOCK_ROWS, _BLOCK_CELLS // len(design))
    total = np.zeros((len(design), len(design)))
    for at in range(0, len(roots), size):
        block = design[:, at : at + size] * roots[at : at + size]
        total += block.dot(block.T)
    return total
