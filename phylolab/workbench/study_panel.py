"""A panel that acts on a study, and follows it."""

import re

from ..core.errors import PhyloError
from ..explore.kit.panel import Block, Panel, Values
from ..study.record import Record
from ..study.study import Study


class StudyPanel(Panel):
    slow = True

    def __init__(self, study: Study) -> None:
        self.study = study
        super().__init__()

    def code(self, *starts: str) -> list[Block]:
        """Return the study's lines of Python that begin in these ways."""
        lines = [line for line in self.study.lines if line.startswith(starts)]
        shown = (line if len(line) < 600 else f"{line[:600]}…" for line in lines)
        return [("code", "\n".join(shown))] if lines else []

    def undo(self, values: Values) -> None:
        self.study.undo()


def labels(record: Record) -> list[str]:
    return [record.label(name) for name in record.names]


def main_method(record: Record) -> str:
    """Return the tree to show unless another is asked for, or "" if none has been built."""
    preferred = ("likelihood", "NJ", "Bayesian", "parsimony", "UPGMA")
    return next((method for method in preferred if method in record.results), "")


def ticked(record: Record, values: Values) -> list[str]:
    """Return the full names of the taxa whose boxes are ticked."""
    return [name for name in record.names if record.label(name) in values["taxa"]]


def whole_number(values: Values, name: str) -> int:
    text = values[name].strip()
    if not re.fullmatch(r"\d{1,9}|\d{1,3}([,_ ]\d{3})+", text):
        raise PhyloError(f'The {name} must be a whole number, not "{text}".')
    return int(re.sub(r"\D", "", text))
