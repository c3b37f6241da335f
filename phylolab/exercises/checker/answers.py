"""Exercises whose answer is a number, a list of numbers, or a letter."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from .exercise import Exercise


@dataclass(frozen=True, kw_only=True, repr=False)
class Calculation(Exercise):
    """The answer is a number, or a list of numbers, right to within a relative tolerance.

    An answer correctly rounded to two significant digits counts too, unless the answer is a count.
    """

    tolerance: float = 0.005

    def _is_stub(self, attempt: Any) -> bool:
        if not isinstance(attempt, list | tuple):
            return False
        return len(attempt) > 0 and all(item is ... for item in attempt)

    def _malformed(self, attempt: Any) -> str:
        if np.ndim(self.answer) == 0:
            if isinstance(attempt, tuple):
                return (
                    "Python read your comma as separating two numbers. "
                    "Give one, with a decimal point: 0.25."
                )
            return "" if is_number(attempt) else "Give one number, with no quotes or brackets around it."
        items = without_numpy(attempt)
        if isinstance(items, list | tuple):
            if any(item is ... for item in items):
                return "Fill in the rest of the list."
            if len(items) == len(self.answer) and all(map(is_number, items)):
                return ""
        return f"Give a list of {len(self.answer)} numbers, in square brackets."

    def _close(self, attempt: Any, other: Any) -> Any:
        given = np.array(attempt, dtype=float)
        if isinstance(self.answer, int):
            return np.isclose(given, other, rtol=1e-9, atol=0)
        rounded = np.vectorize(lambda x: float(f"{x:.2g}"))(other)
        is_near = np.isclose(given, other, rtol=self.tolerance, atol=0)
        return is_near | np.isclose(given, rounded, rtol=1e-9, atol=0)

    def _same(self, attempt: Any, other: Any) -> bool:
        return bool(self._close(attempt, other).all())

    def _unexplained(self, attempt: Any) -> str:
        whole = isinstance(self.answer, int)
        if not whole and np.allclose(np.array(attempt, dtype=float), self.answer, rtol=0.03, atol=0):
            return "That is close. Either a small term is missing, or you rounded on the way."
        if self._same(attempt, 100 * np.array(self.answer)):
            return "That is 100 times too large: give a fraction, not a percentage."
        if self._same(attempt, -np.array(self.answer)):
            return "The size is right, but check the sign."
        right = np.atleast_1d(self._close(attempt, self.answer))
        if right.any():
            wrong = " and ".join(str(place + 1) for place in np.flatnonzero(~right))
            return f"Part of it is right. Counting from 1, look again at entry {wrong}."
        return "That is not the answer. Try the next hint." if whole else super()._unexplained(attempt)


def without_numpy(value: Any) -> Any:
    """Return an array as a list, and a NumPy number as a plain one."""
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def is_number(value: Any) -> bool:
    """Return whether this is one real number, of a size that a float can hold."""
    value = value.tolist() if isinstance(value, np.ndarray) else value
    return isinstance(value, Real) and not (isinstance(value, int) and value.bit_length() > 1000)


@dataclass(frozen=True, kw_only=True, repr=False)
class Question(Exercise):
    """The answer is the letter of one option. Every other option is a known mistake."""

    options: Mapping[str, str]

    def _instruction(self) -> str:
        return 'Put a letter in quotes, such as "a", in place of the three dots, and run the cell again.'

    def _malformed(self, attempt: Any) -> str:
        known = isinstance(attempt, str) and any(self._same(attempt, letter) for letter in self.options)
        return "" if known else f"Give one of the letters {', '.join(self.options)}, in quotes."

    def _same(self, attempt: str, other: str) -> bool:
        return attempt.strip(" ().").lower() == other

    def _question(self) -> str:
        options = [f"- **{letter}.** {text}" for letter, text in self.options.items()]
        return "\n".join([super()._question(), "", *options])
