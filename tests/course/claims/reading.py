"""Read the facts off an explorer, a tree or an exercise."""

import re

import phylolab as pl

explore, load, read = pl.explore, pl.datasets.load, pl.Tree.from_newick


def summary(explorer, **settings):
    explorer.set(step=-1, **settings)
    return explorer.frame.summary


def numbers(explorer, **settings):
    return [float(x) for x in re.findall(r"-?\d+\.?\d*", summary(explorer, **settings))]


def nj(alignment):
    return pl.neighbor_joining(pl.distances(alignment))


def words(explorer):
    return re.sub("<.*?>", "", explorer.view["svg"]) + explorer.frame.caption


def is_clade(tree, names):
    return frozenset(names) in pl.clades(tree)


def right(exercise, answer):
    written = answer.to_newick() if isinstance(answer, pl.Tree) else answer
    return exercise.check(written).verdict == "Correct"
