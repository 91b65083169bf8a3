"""The built-in policies. Each follows the protocol in `protocol.py`, for one person or for a batch."""

from recourse_lib.core import Registry

POLICIES = Registry(
    "policy",
    {
        "bayesian": "recourse_lib.hare.policies.bayesian:Bayesian",
        "hare": "recourse_lib.hare.policies.tournament:Hare",
        "multi-hare": "recourse_lib.hare.policies.tournament:MultiHare",
        "two best": "recourse_lib.hare.policies.two_best:TwoBest",
        "single comparisons": "recourse_lib.hare.policies.duels:SingleComparisons",
        "knockout": "recourse_lib.hare.policies.duels:Knockout",
        "interleaved filter": "recourse_lib.hare.policies.duels:InterleavedFilter",
        "random choice": "recourse_lib.hare.policies.ablations:RandomChoice",
        "winner only": "recourse_lib.hare.policies.ablations:WinnerOnly",
        "no bisection": "recourse_lib.hare.policies.ablations:NoBisection",
        "random directions": "recourse_lib.hare.policies.ablations:RandomDirections",
        "random pairs": "recourse_lib.hare.policies.ablations:RandomPairs",
        "questions only": "recourse_lib.hare.policies.ablations:QuestionsOnly",
        "random questions": "recourse_lib.hare.policies.ablations:RandomQuestions",
        "candidates only": "recourse_lib.hare.policies.ablations:CandidatesOnly",
    },
)
