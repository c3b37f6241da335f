import sys

import numpy as np
import pytest

from phylolab.exercises.bootstrap import write_resample
from phylolab.exercises.checker import guard


def loops(rows, picks):
    while picks:
        try:
            print("again")
        except Exception:
            continue


def spins(rows, picks):
    while True:
        pass


def doubles(rows, picks):
    while True:
        rows += rows


def recurses(rows, picks):
    return recurses(rows, picks)


def holds_itself(rows, picks):
    rows.append(rows)
    return rows


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (loops, "still running"),
        (spins, "stopped, at: "),
        (doubles, "let rows grow without end"),
        (recurses, "RecursionError"),
        (lambda rows, picks: sys.exit(), "SystemExit"),
        (lambda rows, picks: rows[5], "IndexError"),
        (lambda rows: rows, "TypeError"),
        (lambda rows, picks: "CCTT", "a string, where a pair of strings is wanted"),
        (lambda rows, picks: np.zeros((2, 3)), "That is a 2 × 3 matrix, where"),
        (lambda rows, picks: [1], "a list of 1 number,"),
        (lambda rows, picks: [], "an empty list"),
        (lambda rows, picks: [[1], [1, 2], [3]], "a list of 3 lists"),
        (lambda rows, picks: (row for row in rows), "a generator"),
        (lambda rows, picks: 10**5000, "a huge number"),
        (holds_itself, "a list of 3"),
    ],
)
def test_the_checker_says_what_happened_and_goes_on(monkeypatch, capsys, attempt, words):
    if attempt in (loops, spins):
        monkeypatch.setattr(guard, "SECONDS", 0.2)
    tracer = sys.gettrace()
    feedback = write_resample.check(attempt)
    assert feedback.verdict == "Not yet" and words in feedback.message
    assert sys.gettrace() is tracer and len(capsys.readouterr().out) < 4000
    assert write_resample.check(write_resample.answer).verdict == "Correct"
