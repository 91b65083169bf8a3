"""HARE's dialogue, question by question, on a picture of the two features that one person may change."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from recourse_lib.base import Floats, stream
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.registry import GENERATORS
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.metrics import ground_truth_direction
from recourse_lib.papers.hare.sampling import boundary_point_search
from recourse_lib.papers.hare.space import Space
from recourse_lib.show.editing import require
from recourse_lib.show.explorers.explorer import Control, Explorer
from recourse_lib.show.explorers.picture import FAINT, GREY, INK, WIDTH, Picture, View, scale, ticks

WISHES = {"hours-per-week": "would rather work longer", "education-num": "would rather study"}
NOISES, BUDGETS = (0, 0.2, 0.4), (5, 10, 15)
HEIGHT, LEFT, BOTTOM = 290, 42, 252
BLUE, GREEN, RED = "#0072b2", "#009e73", "#d55e00"


@dataclass(frozen=True)
class Step:
    a: Floats
    b: Floats
    chose_b: bool
    wrong: bool
    best: Floats


def _frame(picture: Picture, spans: Any, names: Any) -> Any:
    """Draw the axes, and return the function from values to pixels."""
    across, up = scale(spans[0], LEFT, WIDTH - 8), scale(spans[1], BOTTOM, 8)
    for value in ticks(*spans[0]):
        picture.text(across(value), BOTTOM + 15, f"{value:g}", font_size=11)
    for value in ticks(*spans[1]):
        picture.text(LEFT - 5, up(value) + 4, f"{value:g}", "end", font_size=11)
    picture.text((LEFT + WIDTH) / 2, HEIGHT - 6, names[0])
    picture.text(-BOTTOM / 2, 11, names[1], transform="rotate(-90)")
    return lambda x, y: (across(x), up(y))


class _Plane:
    """The model's decisions around the person, over the schema's two free columns."""

    def __init__(self, model: Any, schema: Schema, person: Floats, ideals: Floats) -> None:
        self.schema, self.columns, self.ground = schema, np.flatnonzero(schema.is_free), Picture(HEIGHT)
        known = np.vstack([person, ideals])[:, self.columns]
        low, high = (known.min(axis=0) - 0.1).clip(0, 1), (known.max(axis=0) + 0.12).clip(0, 1)
        rows = np.tile(person, (20, 20, 1))
        rows[..., self.columns] = np.stack(np.meshgrid(*np.linspace(low, high, 20).T), axis=-1)
        values = schema.unscale(rows)[..., self.columns]
        self.spans = np.stack([values[0, 0], values[-1, -1]], axis=1)
        self.ground.add("rect", x=LEFT, y=8, width=WIDTH - 8 - LEFT, height=BOTTOM - 8, fill="#e1f2e8")
        self.pixels = _frame(self.ground, self.spans, [schema.names[at] for at in self.columns])
        margin = model.margin(rows)
        rejected = Figure().gca().contourf(*np.moveaxis(values, -1, 0), margin, levels=[min(margin.min(), 0) - 1, 0])
        for outline in rejected.get_paths()[0].to_polygons():
            corners = np.column_stack(self.pixels(*np.transpose(outline))).round()
            turns = (np.roll(corners, 1, 0) != corners) | (np.roll(corners, -1, 0) != corners)
            self.ground.line(corners[turns.all(axis=1)], "none", "#fbe9e0")
        self.ground.text(WIDTH - 14, 24, "accepted", "end", fill=GREEN)
        self.ground.text(LEFT + 6, BOTTOM - 8, "rejected", "start", fill=RED)
        self.ground.dot(you := self.place(person), 5, INK)
        self.ground.text(you[0] + 9, you[1] + 12, "the person", "start")
        self.person = person

    def place(self, row: Floats) -> tuple[float, float]:
        """An option beyond the picture is drawn at its edge."""
        return self.pixels(*self.schema.unscale(row)[self.columns].clip(*self.spans.T))

    def picture(self, ideal: Floats, best: Floats, steps: list[Step]) -> Picture:
        picture = Picture(HEIGHT, list(self.ground.shapes))
        for step in steps[:-1]:
            picture.dot(self.place(step.b), 2.5, "#9aa5b1")
        picture.line([self.place(self.person), self.place(best)], BLUE, stroke_width=2)
        x, y = self.place(ideal)
        picture.text(x, y + 7, "★", font_size=22, fill=GREEN)
        picture.text(x - 11, y + 4, "ideal", "end", fill=GREEN)
        picture.dot(self.place(best), 5, BLUE)
        for name, option, shift in [("A", steps[-1].a, -6), ("B", steps[-1].b, 14)] if steps else []:
            picture.dot(spot := self.place(option), 8, "none", stroke=INK)
            picture.text(spot[0] + 11, spot[1] + shift, name, "start", font_weight=700)
        return picture


def _progress(errors: list[float], steps: list[Step], shown: int, most: int) -> Picture:
    picture = Picture(HEIGHT)
    picture.add("rect", x=LEFT, y=8, width=WIDTH - 8 - LEFT, height=BOTTOM - 8, fill="none", stroke=FAINT)
    pixels = _frame(picture, [(0, most), (0, max(1.0, *errors) * 1.05)], ["questions answered", "direction error, GTD"])
    picture.line([pixels(*each) for each in enumerate(errors)], "#b8c4d0")
    picture.line([pixels(*each) for each in enumerate(errors[: shown + 1])], BLUE, stroke_width=2)
    picture.dot(pixels(shown, errors[shown]), 4, BLUE)
    for number in (at for at, step in enumerate(steps, 1) if step.wrong):
        picture.text(pixels(number, 0)[0], 24, "✗", fill=RED if number <= shown else GREY)
    return picture


def explore_dialogue(cohort: Any, policy: str = "multi-hare", *, noise: float = 0, seed: int = 1) -> Explorer:
    """For the first clearly rejected person of Adult who could be accepted through study alone, or hours alone."""
    model, names = cohort.model, np.array(cohort.schema.names)
    schema, alone = cohort.schema.freezing(set(names) - set(WISHES)), np.array([names == name for name in WISHES])
    fit = [x for x in cohort.people if model.probability(x) < 0.35 and model.accepts(np.where(alone, 0.9, x)).all()]
    require(fit, "Nobody here could be accepted through either feature alone. Take more people, or another seed.")
    ideals = boundary_point_search(model, np.tile(x := fit[0], (2, 1)), np.where(alone, 0.9, x))
    start = GENERATORS.load("wachter")()(model, schema, x[None], seed).points[0]
    plane, rng = _Plane(model, schema, x, ideals), stream(seed, "explorer")
    # In each five answers the chosen share is wrong, so that a short dialogue shows what mistakes do.
    luck = np.concatenate([(rng.permutation(5) + 0.5) / 5 for _ in range(0, max(BUDGETS), 5)])

    @cache
    def converse(wish: int, noise: float, budget: int) -> list[Step]:
        talk, steps = BatchDialogue(Space(model, schema), x[None], start[None], policy, budget, seed), list[Step]()
        while not talk.done:
            a, b, wrong = talk.ask().a[0].copy(), talk.ask().b[0].copy(), bool(luck[len(steps)] < noise)
            chose_b = bool(np.linalg.norm(b - ideals[wish]) <= np.linalg.norm(a - ideals[wish])) != wrong
            talk.tell(talk.ask(), [chose_b])
            steps.append(Step(a, b, chose_b, wrong, talk.best[0].copy()))
        return steps

    def draw(wish: int, noise: float, budget: int, number: int) -> View:
        shown = min(number, len(steps := converse(wish, noise, budget)))
        trail = np.array([start, *(step.best for step in steps)])
        errors = ground_truth_direction(x[None], trail, ideals[wish][None]).tolist()
        words = "No question yet: the advice (blue) is Wachter's, which knows nothing of the ideal."
        if shown:
            last = steps[shown - 1]
            words = f"Question {shown}: the user picks {'AB'[last.chose_b]}{', by mistake (✗)' * last.wrong}."
        ended = f" The dialogue ends here, after {shown} of the {budget} questions allowed." * (shown == len(steps))
        words += f" The error of the advice's direction is {abs(errors[shown]):.2f}.{ended}"
        return View(
            [plane.picture(ideals[wish], trail[shown], steps[:shown]), _progress(errors, steps, shown, budget)], words
        )

    controls = [Control("The person", {words: at for at, words in enumerate(WISHES.values())})]
    controls += [Control.sliding("Wrong answers", NOISES, noise, ".0%"), Control.sliding("Budget", BUDGETS, 15)]
    question = Control.sliding("Question", range(max(BUDGETS) + 1), 2)
    return Explorer("dialogue", draw, [*controls, replace(question, reach=lambda *chosen: 1 + len(converse(*chosen)))])
