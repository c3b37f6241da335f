"""Run the research programs on one thread. Each function returns its seconds and its answer.

R and Python peers time only the call, with the data already read. IQ-TREE and MrBayes are timed whole.
"""

import re
import statistics
import subprocess
import tempfile
import time
from io import StringIO
from pathlib import Path

import phylolab as pl


def timed(call, repeats=5):
    """Return the median time of some calls, and the last answer."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return statistics.median(times), answer


def _run(folder, *command, typed=None):
    return subprocess.run(
        command, cwd=folder, input=typed, capture_output=True, text=True, check=True
    ).stdout


def phangorn(data, tree, call, answer="x", repeats=5):
    """Time an R expression in `data`, `dna` and `tree`. `answer` makes one number of its result, x."""
    script = [
        "suppressMessages(library(phangorn)); set.seed(1)",
        'dna <- read.dna("a.phy"); data <- phyDat(dna); tree <- read.tree("a.nwk")',
        f"times <- numeric({repeats})",
        f"for (i in 1:{repeats}) {{ t <- Sys.time(); x <- {call}",
        'times[i] <- as.numeric(Sys.time() - t, units = "secs") }',
        f'cat("\\n", median(times), sprintf("%.6f", {answer}))',
    ]
    with tempfile.TemporaryDirectory() as folder:
        pl.write_alignment(data, Path(folder, "a.phy"))
        pl.write_tree(tree, Path(folder, "a.nwk"))
        Path(folder, "a.R").write_text("\n".join(script))
        return tuple(map(float, _run(folder, "Rscript", "a.R").split()[-2:]))


def iqtree(data, *options, repeats=3):
    with tempfile.TemporaryDirectory() as folder:
        pl.write_alignment(data, Path(folder, "a.phy"))
        seeds = iter("123")
        command = ["iqtree2", "-s", "a.phy", "-m", "JC", "-nt", "1", "-redo", *options, "-seed"]
        seconds, said = timed(lambda: _run(folder, *command, next(seeds)), repeats)
    return seconds, float(re.search(r"BEST SCORE FOUND : (\S+)", said)[1])


def mrbayes(data, steps, every):
    """Return the seconds, and the tree lengths of two unheated chains, under our model and prior."""
    script = (
        "set autoclose=yes nowarn=yes seed=1 swapseed=1\nexecute a.nex\nlset nst=1\n"
        "prset statefreqpr=fixed(equal) brlenspr=unconstrained:exp(10)\n"
        f"mcmc ngen={steps} samplefreq={every} nchains=1 nruns=2 printfreq={steps} "
        f"diagnfreq={steps}\nquit\n"
    )
    with tempfile.TemporaryDirectory() as folder:
        pl.write_alignment(data, Path(folder, "a.nex"))
        seconds, _ = timed(lambda: _run(folder, "mb", typed=script), 1)
        return seconds, [pl.read_log(Path(folder, f"a.nex.run{n}.p"))["TL"] for n in (1, 2)]


def cogent3_fit(data, tree):
    from cogent3 import get_model, make_aligned_seqs, make_tree

    aligned = make_aligned_seqs(dict(zip(data.names, data.sequences, strict=True)), moltype="dna")

    def fit():
        function = get_model("JC69").make_likelihood_function(make_tree(tree.to_newick()))
        function.set_alignment(aligned)
        function.optimise(local=True, show_progress=False)
        return function.lnL

    return timed(fit, 3)


def biopython_fitch(data, tree):
    from Bio import Phylo
    from Bio.Align import MultipleSeqAlignment
    from Bio.Phylo.TreeConstruction import ParsimonyScorer
    from Bio.Seq import Seq
    from Bio.SeqRecord import SeqRecord

    aligned = MultipleSeqAlignment([SeqRecord(Seq(data[name]), id=name) for name in data.names])
    rooted = Phylo.read(StringIO(pl.root_on(tree, data.names[0]).to_newick()), "newick", rooted=True)
    return timed(lambda: ParsimonyScorer().get_score(rooted, aligned), 3)
