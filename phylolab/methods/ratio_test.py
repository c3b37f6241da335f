"""The likelihood-ratio test between two nested models."""

from typing import NamedTuple

from ..core.arrays import Array
from ..core.errors import PhyloError, require_types
from ..core.splits import topology
from .model_fitting import FAMILIES, ModelFit


class RatioTest(NamedTuple):
    statistic: float  # twice the gain in log-likelihood
    degrees_of_freedom: int
    p_value: float


def likelihood_ratio_test(simple: ModelFit, rich: ModelFit) -> RatioTest:
    """Ask how often the richer model would gain this much by chance, if the simpler one were true."""
    from scipy.special import chdtrc

    require_types((simple, ModelFit), (rich, ModelFit))
    order, extra = list(FAMILIES)[:4], rich.free_parameters - simple.free_parameters
    nested = (
        simple.family == rich.family
        or simple.family in order[: order.index(rich.family) if rich.family in order else 0]
    )
    adds_gamma = ("shape" in rich.parameters) - ("shape" in simple.parameters)
    if simple.alignment != rich.alignment or topology(simple.tree) != topology(rich.tree):
        raise PhyloError("The test needs two fits to the same alignment, on the same topology.")
    if not nested or adds_gamma < 0 or extra < 1:
        raise PhyloError(
            f"{simple.name} is not a special case of {rich.name}, so the test does not apply. Give "
            "the simpler model first, or compare their AIC."
        )
    statistic = max(2 * (rich.log_likelihood - simple.log_likelihood), 0)
    p_value = chdtrc(extra, statistic)
    if adds_gamma:
        # Equal rates lie on the edge of the richer model, so half the time the shape gains nothing.
        p_value = (p_value + (chdtrc(extra - 1, statistic) if extra > 1 else statistic == 0)) / 2
    return RatioTest(statistic, extra, float(p_value))


def gain_over_jc69(transitions: Array, transversions: Array, share: Array) -> Array:
    """Return what K80 gains on two sequences, by expecting this share of transitions."""
    from scipy.special import xlogy  # x ln y, taken as 0 when x is 0

    from_transitions = xlogy(transitions, share / (1 / 3))
    from_transversions = xlogy(transversions, (1 - share) / (2 / 3))
    return from_transitions + from_transversions
