"""A problem is a picture and a series of steps. Each step knows its answers, right and wrong."""

import math
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..core.errors import PhyloError
from ..draw.picture import Picture
from ..exercises.checker import Mistake
from ..explore.kit import Explorer

EXACT = 1e-9
ROUNDED = 0.01  # enough for three significant digits, carried through two steps


class Verdict(NamedTuple):
    right: bool
    message: str


@dataclass(frozen=True)
class Step:
    """Subclasses say how an answer is read and written."""

    question: str
    answers: Sequence[Any]  # more than one if there is a tie
    working: str
    mistakes: Sequence[Mistake] = ()
    otherwise: str = "That is not it. Check your working, or ask to see this step."
    # The question for a worksheet, if its usual wording would give away an earlier answer.
    on_paper: str = field(default="", kw_only=True)

    @property
    def telling_mistakes(self) -> list[Mistake]:
        """Those that change the answer, with this problem's numbers."""
        return [mistake for mistake in self.mistakes if not self.matching(mistake.answer)]

    def matching(self, given: Any) -> list[Any]:
        """Return the right answers that this one counts as."""
        return [answer for answer in self.answers if self.same(given, answer)]

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def written(self, answer: Any) -> str:
        return str(answer)

    def same(self, given: Any, other: Any) -> bool:
        return bool(given == other)

    def check(self, text: str) -> Verdict:
        given = self.read(text)
        if self.matching(given):
            return Verdict(True, self.working)
        # Two slips can give the same number, and then we cannot know which was made.
        found = dict.fromkeys(m.diagnosis for m in self.mistakes if self.same(given, m.answer))
        return Verdict(False, " Or else: ".join(found) or self.unexplained(given))

    def unexplained(self, given: Any) -> str:
        return self.otherwise


@dataclass(frozen=True)
class Pick(Step):
    options: Sequence[str] = ()

    def read(self, text: str) -> str:
        # "Elk and Ant" is "Ant with Elk", in either case.
        known = {frozenset(option.lower().split(" with ")): option for option in self.options}
        parts = frozenset(re.split(" with | and ", text.strip().lower()))
        if parts not in known:
            raise PhyloError(f"Choose one of: {', '.join(self.options)}.")
        return known[parts]


@dataclass(frozen=True)
class Bases(Step):
    """The answer is a set of bases, held as a sorted string."""

    def read(self, text: str) -> str:
        letters = set(re.sub(r"\bOR\b|\bAND\b|[\s,;/{}'\"]", "", text.upper()))
        if not letters or not letters <= set("ACGT"):
            raise PhyloError("Type one or more of the letters A, C, G and T.")
        return "".join(sorted(letters))


@dataclass(frozen=True)
class Numbers(Step):
    """The answer is a tuple of numbers. With a tolerance, they may be rounded to three digits."""

    tolerance: float = EXACT
    labels: Sequence[str] = ()

    def read(self, text: str) -> tuple[float, ...]:
        count = len(self.answers[0])
        text = _tidied(text)
        words = text.replace(";", " ").replace(", ", " ").split()
        if len(words) != count:  # then the commas part numbers, and are not decimal marks
            words = re.split(r"[\s,;]+", text)
        if len(words) != count or not text:
            raise PhyloError(
                "Type one number." if count == 1 else f"Type {count} numbers, with spaces between."
            )
        return tuple(map(_number, words))

    def written(self, answer: tuple[float, ...]) -> str:
        return ", ".join(f"{value:.4g}".replace("-", "−") for value in answer)

    def same(self, given: tuple[float, ...], other: tuple[float, ...]) -> bool:
        return all(self._close(a, b) for a, b in zip(given, other, strict=True))

    def _close(self, given: float, other: float) -> bool:
        return math.isclose(given, other, rel_tol=self.tolerance, abs_tol=1e-12)

    def unexplained(self, given: tuple[float, ...]) -> str:
        pairs = list(zip(given, self.answers[0], strict=True))
        labels = self.labels or [f"number {n}" for n in range(1, len(pairs) + 1)]
        wrong = [label for label, pair in zip(labels, pairs, strict=True) if not self._close(*pair)]
        if all(self._close(a / 100, b) for a, b in pairs):
            return "That is 100 times too large. If it is a percentage, put % after it."
        if self.tolerance > EXACT and all(math.isclose(*pair, rel_tol=0.06) for pair in pairs):
            return "That is close. Keep three significant digits, and do not round on the way."
        if len(wrong) < len(pairs):
            return f"Part of it is right. Look again at {' and '.join(wrong)}."
        return self.otherwise


def _tidied(text: str) -> str:
    """Return a typed answer with each number as one word, and with no other words."""
    text = text.replace("−", "-").replace("out of", "/")
    text = re.sub(r"\w+\s*=\s*|\band\b", "", text)  # p = 0.4
    text = re.sub(r"\s*(/)\s*|\s+(%)", r"\1\2", text)  # 1 / 4, 25 %
    text = re.sub(r"\s*[×x*]\s*10\^", "e", text)  # 2 × 10^-3
    return text.strip("[]() ")


def _number(word: str) -> float:
    top, _, bottom = word.replace(",", ".").removesuffix("%").partition("/")
    try:
        return float(top) / float(bottom or 1) / (100 if word.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise PhyloError(f'"{word}" is not a number. Type one such as 0.25, 1/4 or 25%.') from None


def number(
    question: str, answer: float, working: str, *mistakes: tuple[float, str], exact: bool = True
) -> Numbers:
    """Return a step whose answer is one number."""
    wrong = [Mistake((value,), diagnosis) for value, diagnosis in mistakes]
    return Numbers(question, [(answer,)], working, wrong, tolerance=EXACT if exact else ROUNDED)


Steps = Generator[Step, Any, None]
"""Each step is sent the answer that was accepted, so that the rest can follow either side of a tie."""


class Problem(NamedTuple):
    title: str
    statement: str
    picture: Picture
    steps: Callable[[], Steps]
    explorer: Callable[[], Explorer]

    def step_after(self, answers: Sequence[Any]) -> Step | None:
        """Return the step that follows these answers, or None if they finish the problem."""
        steps = self.steps()
        try:
            step = next(steps)
            for answer in answers:
                step = steps.send(answer)
        except StopIteration:
            return None
        return step

    def routes(self, so_far: Sequence[tuple[Step, Any]] = ()) -> Iterator[list[tuple[Step, Any]]]:
        """Yield every right way through, as each step with its answer."""
        step = self.step_after([answer for _, answer in so_far])
        if step is None:
            yield list(so_far)
            return
        for answer in step.answers:
            yield from self.routes([*so_far, (step, answer)])
