"""Run a student's function so that an endless loop cannot take the notebook with it.

A trace function needs no thread, signal or process, so it works on Windows and in a browser too.
"""

import contextlib
import copy
import io
import sys
import time
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

import numpy as np

SECONDS = 3  # for one case; a right answer takes milliseconds
MOST_ITEMS = 5_000_000  # a list that doubles would fill the memory long before the time is up
MOST_PRINTED = 3000


class Runaway(BaseException):
    """Not an Exception, so that the student's own `except Exception` cannot swallow it."""


def outcome(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """Return what the function gives or raises. It gets its own copy of the case, which it may spoil."""
    arguments = copy.deepcopy(case)
    try:
        with np.errstate(all="ignore"):
            return function(*arguments)
    except (Exception, SystemExit, Runaway) as error:
        return error


def guarded_results(function: Callable[..., Any], cases: Sequence[tuple[Any, ...]]) -> list[Any]:
    """Return the outcome of each case, stopping after one that runs away."""
    results = []
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        for case in cases:
            results.append(outcome(_guarded(function), case))
            if isinstance(results[-1], Runaway):
                break
    text = printed.getvalue()
    print(text[:MOST_PRINTED], end="")
    if len(text) > MOST_PRINTED:
        print("… (and more)")
    return results


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    deadline = time.monotonic() + SECONDS

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if time.monotonic() > deadline:
            raise Runaway(f"was still running after {SECONDS} seconds")
        for name, value in frame.f_locals.items():
            if _size(value) > MOST_ITEMS:
                raise Runaway(f"let {name} grow without end")
        return trace

    def guarded(*arguments: Any) -> Any:
        before = sys.gettrace()  # a debugger's, perhaps
        sys.settrace(trace)
        try:
            return function(*arguments)
        finally:
            sys.settrace(before)

    return guarded


def _size(value: Any) -> int:
    if type(value) in (list, str, tuple):
        return len(value)
    return value.bit_length() if type(value) is int else 0
