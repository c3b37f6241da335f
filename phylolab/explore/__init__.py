"""Live pictures. Each has a default example, and takes settings for its controls."""

from .aligning.bias import guide_bias
from .aligning.loop import alignment_loop
from .aligning.pairwise import pairwise
from .aligning.progressive import progressive
from .bayesian.bayes import bayes
from .bayesian.chains import chains
from .bayesian.decision import decision
from .bayesian.one_length import metropolis
from .bayesian.trees import tree_metropolis
from .distance.clock import clock
from .distance.four_point import four_point
from .distance.neighbor_joining import neighbor_joining
from .distance.pair_distances import pair_distances
from .distance.upgma import upgma
from .failures.contest import contest
from .failures.zone import felsenstein_zone
from .fitting.by_hand import fit_by_hand
from .fitting.climbs import likelihood_climbs
from .fitting.em_bound import em_bound
from .fitting.optimisers import optimisers
from .fitting.surface import surface
from .genes.gene_sample import gene_sample
from .genes.gene_tree import gene_tree
from .genes.traits import traits
from .likelihood.ancestors import ancestors
from .likelihood.histories import histories
from .likelihood.pruning import pruning
from .likelihood.pulley import pulley
from .likelihood.resolutions import resolutions
from .own.comparison import compare
from .own.viewer import alignment
from .parsimony.fitch import fitch
from .parsimony.reconstructions import reconstructions
from .parsimony.sankoff import sankoff
from .parsimony.three_trees import three_trees
from .reading.newick import newick
from .reading.rearrange import rearrange
from .reading.relatives import relatives
from .reading.rooting import rooting
from .reading.same_tree import same_tree
from .reading.time_slice import time_slice
from .reading.tree_count import tree_count
from .richer.gamma_rates import gamma_rates
from .richer.gtr import gtr
from .richer.pam import pam
from .richer.ratio_test import ratio_test
from .search.branch_and_bound import branch_and_bound
from .search.climbs import climbs
from .search.game import search_game
from .search.landscape import landscape
from .start.evolution import evolution
from .start.first_tree import first_tree
from .structural.annealing import annealing
from .structural.complete_data import complete_data
from .structural.one_round import structural_em
from .substitution.correction import correction
from .substitution.multiple_hits import multiple_hits
from .substitution.probabilities import jukes_cantor, kimura
from .support.bootstrap import bootstrap
from .support.consensus import consensus
from .support.resampling import resampling

__all__ = [
    "alignment",
    "alignment_loop",
    "ancestors",
    "annealing",
    "bayes",
    "bootstrap",
    "branch_and_bound",
    "chains",
    "climbs",
    "clock",
    "compare",
    "complete_data",
    "consensus",
    "contest",
    "correction",
    "decision",
    "em_bound",
    "evolution",
    "felsenstein_zone",
    "first_tree",
    "fit_by_hand",
    "fitch",
    "four_point",
    "gamma_rates",
    "gene_sample",
    "gene_tree",
    "gtr",
    "guide_bias",
    "histories",
    "jukes_cantor",
    "kimura",
    "landscape",
    "likelihood_climbs",
    "metropolis",
    "multiple_hits",
    "neighbor_joining",
    "newick",
    "optimisers",
    "pair_distances",
    "pairwise",
    "pam",
    "progressive",
    "pruning",
    "pulley",
    "ratio_test",
    "rearrange",
    "reconstructions",
    "relatives",
    "resampling",
    "resolutions",
    "rooting",
    "same_tree",
    "sankoff",
    "search_game",
    "structural_em",
    "surface",
    "three_trees",
    "time_slice",
    "traits",
    "tree_count",
    "tree_metropolis",
    "upgma",
]
