"""Time phylolab beside its peers, on one thread, and check that their answers agree.

It needs Debian's r-cran-phangorn, iqtree and mrbayes, and cogent3 and biopython from pip.
Run it on an idle machine:  python tests/benchmarks/engine.py [JOB ...]
"""

import itertools
import os
import sys
from pathlib import Path

os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1")
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import numpy as np

import phylolab as pl
from tests.benchmarks import peers
from tests.benchmarks.peers import timed

MAMMALS, PRIMATES, JC69 = pl.datasets.load("laurasiatherian"), pl.datasets.load("primates"), pl.JC69()
ROUNDS = 5
QUIET = "control = pml.control(trace = 0)"


def nj(alignment):
    return pl.neighbor_joining(pl.distances(alignment))


NJ = nj(MAMMALS)


def over_seeds(search):
    """Return the median time of three seeded searches, and the worst of their scores."""
    seeds, scores = itertools.count(1), []
    seconds, _ = timed(lambda: scores.append(search(next(seeds))), 3)
    return seconds, max(scores, key=abs)


# Each job yields our time and answer. Then, for each peer: its name, its time and answer, how far apart
# the answers may be, and the ratio that is the target.


def fit():
    seconds, tree = timed(lambda: pl.fit_branch_lengths(NJ, MAMMALS, JC69))
    yield seconds, pl.log_likelihood(tree, MAMMALS, JC69)
    yield (
        "phangorn",
        peers.phangorn(MAMMALS, NJ, f"optim.pml(pml(tree, data), {QUIET})", "x$logLik"),
        0.01,
        1,
    )
    yield "cogent3", peers.cogent3_fit(MAMMALS, NJ), 0.01, None


def likelihood_search():
    yield over_seeds(lambda seed: pl.likelihood_search(MAMMALS, JC69, seed).log_likelihood)
    yield "IQ-TREE", peers.iqtree(MAMMALS), 0.01, 3
    call = f'optim.pml(pml(NJ(dist.ml(data)), data), rearrangement = "NNI", {QUIET})'
    yield "phangorn NNI", peers.phangorn(MAMMALS, NJ, call, "x$logLik", 3), 0.01, None
    yield "IQ-TREE -fast", peers.iqtree(MAMMALS, "-fast"), None, None


def parsimony_search():
    yield over_seeds(lambda seed: pl.parsimony_search(MAMMALS, seed=seed).score)
    yield (
        "phangorn ratchet",
        peers.phangorn(MAMMALS, NJ, "pratchet(data, trace = 0)", "min(parsimony(x, data))", 3),
        0,
        3,
    )
    yield (
        "phangorn SPR",
        peers.phangorn(MAMMALS, NJ, "optim.parsimony(tree, data, trace = 0)", "parsimony(x, data)"),
        None,
        None,
    )


def branch_and_bound():
    yield timed(lambda: pl.parsimony_search(PRIMATES, "branch_and_bound").score)
    yield (
        "phangorn",
        peers.phangorn(PRIMATES, NJ, "bab(data, trace = 0)", "min(parsimony(x, data))"),
        0,
        1,
    )


def bootstrap():
    """The answer is the mean support of the NJ tree's splits."""
    seconds, trees = timed(lambda: pl.bootstrap(MAMMALS, nj, 100, seed=1))
    yield seconds, np.mean([trees.split_support.get(split, 0) for split in pl.topology(NJ)])
    call = "bootstrap.phyDat(data, function(x) NJ(dist.ml(x)), bs = 100)"
    answer = "sum(prop.clades(tree, x)[-1], na.rm = TRUE) / 100 / (tree$Nnode - 1)"
    yield "phangorn", peers.phangorn(MAMMALS, NJ, call, answer), 0.03, 1


def metropolis():
    """The time is for 1,000 effective samples of tree length, and the answer is its mean."""

    def measured(seconds, chains):
        kept = [chain[len(chain) // 4 :] for chain in chains]
        return 1000 * seconds / sum(map(pl.effective_sample_size, kept)), np.mean(kept)

    seconds, run = timed(lambda: pl.metropolis(PRIMATES, JC69, 100_000, seed=1), 1)
    yield measured(seconds, [chain.tree_lengths for chain in run.chains])
    yield "MrBayes", measured(*peers.mrbayes(PRIMATES, 200_000, 25)), 0.005, 0.2


def fitch():
    yield timed(lambda: pl.parsimony_score(NJ, MAMMALS), 25)
    yield "Biopython", peers.biopython_fitch(MAMMALS, NJ), 0, 100
    yield "phangorn", peers.phangorn(MAMMALS, NJ, "parsimony(tree, data)", repeats=25), 0, None


JOBS = [fit, likelihood_search, parsimony_search, branch_and_bound, bootstrap, metropolis, fitch]


def main():
    """A shared machine's speed drifts, so the two sides take turns, and each round gives a ratio."""
    print(f"{'job':19}{'peer':18}{'ours, s':>9}{'theirs, s':>10}{'ratio':>27}  {'target':12}answers")
    disagreements = 0
    for job in (job for job in JOBS if job.__name__ in sys.argv[1:] or not sys.argv[1:]):
        mine, *others = zip(*[list(job()) for _ in range(ROUNDS)], strict=True)
        ours, answer = np.array([seconds for seconds, _ in mine]), mine[0][1]
        for rounds in others:
            peer, (_, other), tolerance, target = rounds[0]
            theirs = np.array([seconds for _, (seconds, _), *_ in rounds])
            least, ratio, most = np.quantile(theirs / ours, [0, 0.5, 1])
            verdict = f"{target:g}, {'met' if ratio >= target else 'MISSED'}" if target else ""
            differ = tolerance is not None and abs(answer - other) > tolerance
            disagreements += differ
            print(
                f"{job.__name__:19}{peer:18}{np.median(ours):9.3g}{np.median(theirs):10.3g}"
                f"{f'{ratio:.3g} ({least:.3g} to {most:.3g})':>27}  {verdict:12}"
                f"{answer:.3f} and {other:.3f}{' DISAGREE' if differ else ''}",
                flush=True,
            )
    return bool(disagreements)


if __name__ == "__main__":
    sys.exit(main())
