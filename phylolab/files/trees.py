"""Read and write trees, in Newick or NEXUS."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..core import newick
from ..core.errors import PhyloError, require_types
from ..core.rooting import unrooted
from ..core.tree import Tree
from .formats import format_in, refuse
from .limits import MOST_LEAVES_IN_ALL, MOST_TAXA, require_within
from .names import noted, notes_on, stand_ins
from .nexus import QUOTED, Command, blocks_listed, commands, words
from .sources import Place, Source, format_of, opened, save

_SUFFIXES = {
    **dict.fromkeys([".nwk", ".newick", ".tre", ".tree", ".treefile"], "Newick"),
    **dict.fromkeys([".nex", ".nexus", ".trees"], "NEXUS"),
}
_NOT_STRUCTURE = re.compile(rf"{QUOTED}|\[[^\[\]]*\]")
_TITLE = re.compile(rf"(?:{QUOTED}|\[[^\]]*\]|[^=\[])*+=")
_COUNTS = re.compile(r"^\s*\d+[ \t]*\d*\s+(?=\()")  # PHYLIP and PAML put them before the trees


class Written(NamedTuple):
    """A tree that has been found in a file, but not yet parsed."""

    where: str  # to begin a refusal
    newick: str
    labels: dict[str, str]  # label → the name that it stands for


def read_tree(path: Source) -> Tree:
    """Read the one tree in a Newick or NEXUS file, or in its text."""
    with opened(path) as text:
        first, *others = _written(text)
        if others:
            raise PhyloError(
                f"It holds {len(others) + 1:,} trees. Use pl.read_trees, which returns a list."
            )
        return _tree(*first)


def read_trees(path: Source) -> list[Tree]:
    """Read every tree in a Newick or NEXUS file, or in its text. No burn-in is discarded."""
    with opened(path) as text:
        return [_tree(*written) for written in _written(text)]


def _commas(text: str) -> int:
    return _NOT_STRUCTURE.sub("", text).count(",")


def _written(text: str) -> list[Written]:
    found = format_in(text)
    could_be_newick = found in ("", "table") and "(" in text
    if found not in ("NEXUS", "Newick") and not could_be_newick:
        refuse(text, "a tree", 'Save it as NEXUS or as Newick, which looks like "((A,B),C);".')
    require_within(_commas(text), MOST_LEAVES_IN_ALL, "leaves or more in all its trees")
    if found == "NEXUS":
        return _in_nexus(text)
    texts = list(newick.separated(_COUNTS.sub("", text)))
    if not texts:
        raise PhyloError("It holds comments, but no tree.")
    if len(texts) == 1:
        return [Written("", texts[0], {})]
    return [Written(f"Tree {n}: ", one, {}) for n, one in enumerate(texts, 1)]


def _in_nexus(text: str) -> list[Written]:
    found: list[Written] = []
    labels: dict[str, str] = {}
    true_names = noted(text)
    for command in commands(text):
        if command.name == "taxlabels":  # a tree may give a taxon's number instead of its name
            taxa = words(command.body)
            labels = {str(n): name for n, name in enumerate(taxa, 1) if str(n) not in taxa}
        elif command.block == "trees" and command.name == "translate":
            labels = {label: true_names.get(name, name) for label, name in _translation(command)}
        elif command.block == "trees" and command.name in ("tree", "utree"):
            title = _TITLE.match(command.typed)
            if not title:
                raise PhyloError(f"Line {command.line}: write a tree as TREE name = ((A,B),C);")
            found.append(Written(f"Line {command.line}: ", command.typed[title.end() :], labels))
    if not found:
        raise PhyloError(f"This NEXUS file has no TREE. Its blocks: {blocks_listed(commands(text))}.")
    return found


def _translation(command: Command) -> list[tuple[str, str]]:
    """Return each label of a TRANSLATE command, with its name."""
    entries = words(command.body)
    pairs = _commas(command.body.strip().rstrip(",")) + 1
    if len(entries) != 2 * pairs:
        raise PhyloError(
            f"Line {command.line}: TRANSLATE needs a label and a name between each two commas. "
            "A name with a space needs quotes."
        )
    return list(zip(entries[::2], entries[1::2], strict=True))


def _tree(where: str, text: str, labels: dict[str, str]) -> Tree:
    try:
        require_within(_commas(text) + 1, MOST_TAXA, "leaves")
        tree = Tree.from_newick(text).renamed(labels)
    except PhyloError as error:
        raise PhyloError(f"{where}{error}") from None
    return unrooted(tree) if "[&U]" in text.partition("(")[0].upper() else tree


def write_tree(tree: Tree, path: Place, *, overwrite: bool = False, plain_names: bool = False) -> None:
    """Write a tree, with its lengths and support, as Newick or NEXUS by the suffix.

    With `plain_names`, Newick gets the same stand-ins as a PHYLIP or NEXUS alignment of these taxa.
    """
    write_trees([tree], path, overwrite=overwrite, plain_names=plain_names)


def write_trees(
    trees: Iterable[Tree], path: Place, *, overwrite: bool = False, plain_names: bool = False
) -> None:
    """Write many trees, as pl.write_tree writes one."""
    trees = list(trees) if isinstance(trees, Iterable) else [trees]
    require_types(*((tree, Tree) for tree in trees))
    if not trees:
        raise PhyloError("There are no trees to write.")
    names = list(dict.fromkeys(name for tree in trees for name in tree.leaf_names))
    new = stand_ins(names)
    if format_of(path, _SUFFIXES) == "NEXUS":
        text = _nexus_text(trees, names, new)
    else:
        text = "".join(f"{tree.renamed(new if plain_names else {}).to_newick()}\n" for tree in trees)
    save({Path(path): text}, overwrite)


def _nexus_text(trees: list[Tree], names: list[str], new: dict[str, str]) -> str:
    numbers = {name: str(n) for n, name in enumerate(names, 1)}
    table = ",\n".join(f"    {numbers[name]} {new.get(name, name)}" for name in names)
    lines = "".join(
        f"  tree tree{n} = [&{'R' if tree.is_rooted else 'U'}] {tree.renamed(numbers).to_newick()}\n"
        for n, tree in enumerate(trees, 1)
    )
    return f"#NEXUS\n{notes_on(new)}begin trees;\n  translate\n{table}\n  ;\n{lines}end;\n"
