"""Simulated users: what they want, and how they err."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import expit

from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.hare.dialogue import Dialogues, Questions

ErrorRate = Callable[[Floats], Floats]  # from the L2 distance between two options to the chance of a wrong answer


class Preferences(Protocol):
    def dislike(self, who: Ints, options: Floats) -> Floats:
        """How much person `who[i]` dislikes `options[i]`. Less is preferred."""


@dataclass(frozen=True)
class IdealPoints:
    """Each person prefers the option nearer to their ideal recourse g: |r − g|₂."""

    ideals: Floats

    def dislike(self, who: Ints, options: Floats) -> Floats:
        return np.linalg.norm(options - self.ideals[who], axis=1)


@dataclass(frozen=True)
class LinearCosts:
    """Each person prefers the cheaper option: Σ w_i·|r_i − x_i|."""

    people: Floats
    weights: Floats

    def dislike(self, who: Ints, options: Floats) -> Floats:
        return (self.weights[who] * np.abs(options - self.people[who])).sum(axis=1)


@dataclass(frozen=True)
class QuadraticCosts(LinearCosts):
    """Each further unit hurts more, so several small changes beat one large one: √Σ w_i·(r_i − x_i)²."""

    def dislike(self, who: Ints, options: Floats) -> Floats:
        return np.sqrt((self.weights[who] * (options - self.people[who]) ** 2).sum(axis=1))


def draw_cost_weights(columns: int, rng: np.random.Generator | np.random.RandomState) -> Floats:
    return (rng.choice([0.2, 1, 2, 3, 4], columns) + rng.standard_normal(columns)).clip(0.1, 5)


def bernoulli_errors(rate: float) -> ErrorRate:
    return lambda distance: np.full(len(distance), rate)


def logistic_errors(distance: Floats) -> Floats:
    """1 / (1 + exp(2·D + 2)), as the authors' code has it: 0.119 for options that look the same."""
    return expit(-2 * distance - 2)


def printed_logistic_errors(distance: Floats) -> Floats:
    """1 − 1 / (1 + exp(−2·D + 1)), as the appendix prints it: 0.731 for options that look the same."""
    return expit(1 - 2 * distance)


def simulate(dialogues: Dialogues, preferences: Preferences, errors: ErrorRate, luck: Floats) -> list[Floats]:
    """Answer until the dialogues end, and return everyone's advice before each step and after the last.

    `luck` (people, budget) holds one uniform per question. B wins ties.
    """
    trail = [dialogues.best.copy()]
    while not dialogues.done:
        questions = dialogues.ask()
        draws = luck[questions.who, dialogues.asked[questions.who]]
        wrong = draws >= 1 - errors(np.linalg.norm(questions.a - questions.b, axis=1))
        dialogues.tell(questions, _prefers_b(preferences, questions) ^ wrong)
        trail.append(dialogues.best.copy())
    return trail


def _prefers_b(preferences: Preferences, questions: Questions) -> np.ndarray:
    return preferences.dislike(questions.who, questions.b) <= preferences.dislike(questions.who, questions.a)
