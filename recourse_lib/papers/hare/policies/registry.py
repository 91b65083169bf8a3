"""The built-in policies. Each follows the protocol in `protocol.py`, for one person or for a batch."""

from recourse_lib.base import Registry

POLICIES = Registry(
    "policy",
    {
        "bayesian": "recourse_lib.papers.hare.policies.bayesian:Bayesian",
        "hare": "recourse_lib.papers.hare.policies.tournament:Hare",
        "multi-hare": "recourse_lib.papers.hare.policies.tournament:MultiHare",
        "two best": "recourse_lib.papers.hare.policies.two_best:TwoBest",
        "single comparisons": "recourse_lib.papers.hare.policies.duels:SingleComparisons",
        "knockout": "recourse_lib.papers.hare.policies.duels:Knockout",
        "interleaved filter": "recourse_lib.papers.hare.policies.duels:InterleavedFilter",
        "random choice": "recourse_lib.papers.hare.policies.ablations:RandomChoice",
        "winner only": "recourse_lib.papers.hare.policies.ablations:WinnerOnly",
        "no bisection": "recourse_lib.papers.hare.policies.ablations:NoBisection",
        "random directions": "recourse_lib.papers.hare.policies.ablations:RandomDirections",
        "random pairs": "recourse_lib.papers.hare.policies.ablations:RandomPairs",
    },
)
