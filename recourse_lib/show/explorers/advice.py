"""Advice on the causal graph: what is set, what follows, and the chances of improving and of being accepted."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.papers.causal import SCM, abduct
from recourse_lib.papers.causal.worlds import individual_worlds
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.show.editing import require
from recourse_lib.show.explorers.explorer import Control, Explorer
from recourse_lib.show.explorers.picture import FAINT, GREY, INK, WIDTH, Picture, View, scale
from recourse_lib.show.sentences import listed
from recourse_lib.toolkit.causal import inputs
from recourse_lib.toolkit.causal.drawing import fill_of, layout
from recourse_lib.toolkit.causal.recourse import causal_recourse

PEOPLE, TARGETS = 3, (0.75, 0.9, 0.95)
NAMES = {
    "ce: any accepted point": "ce",
    "ind-cr: acceptance, for this person": "ind-cr",
    "sub-cr: acceptance, for people like them": "sub-cr",
    "ind-icr: improvement, for this person": "ind-icr",
    "sub-icr: improvement, for people like them": "sub-icr",
}
BOX = np.array([41, 18])  # half of a node's width and height


def _short(value: float) -> str:
    return f"{round(value, 1 if abs(value) < 100 else None) + 0:,g}".replace("-", "−")


def _percent(chance: float) -> str:
    return f"{chance:.1%}" if 0.99 < chance < 0.9995 else f"{chance:.0%}"


def _leaving(box: Any, toward: Any) -> Any:
    """Where a line from the middle of a box crosses its edge."""
    return box + np.min((BOX + 2) / np.maximum(np.abs(toward - box), 1e-9)) * (toward - box)


def _arrow(picture: Picture, stops: list[Any], cut: bool) -> None:
    tail, tip = _leaving(stops[0], stops[1]), _leaving(stops[-1], stops[-2])
    along = (tip - stops[-2]) / np.linalg.norm(tip - stops[-2])
    across, colour = along[::-1] * [1, -1], "#b8c4d0" if cut else GREY
    picture.line([tail, *stops[1:-1], tip], colour, **({"stroke_dasharray": "3"} if cut else {}))
    picture.line([tip - 7 * along + 3 * across, tip, tip - 7 * along - 3 * across], "none", colour)


def graph_picture(scm: SCM, before: Mapping[str, float], after: Mapping[str, float], acted: Any) -> Picture:
    """The features that are set have a heavy border, and the arrows into them are cut."""
    grid = layout(scm)
    layers, half = np.abs(list(grid.values())).max(axis=0)
    picture, across = Picture(74 * round(layers + 1)), WIDTH / (2 * half + 1)
    points = {name: np.array([WIDTH / 2 + at * across, 74 * (layer + 0.5)]) for name, (layer, at) in grid.items()}
    for node in scm.nodes:
        for parent in node.parents:
            passed = [point for name, point in points.items() if name[:2] == (parent, node.name)]
            _arrow(picture, [points[parent], *passed, points[node.name]], node.name in acted)
    places = {node.name: points[node.name] for node in scm.nodes}
    for name, (x, y) in places.items():
        border = {"stroke": INK, "stroke_width": 3} if name in acted else {"stroke": GREY}
        box = {"x": x - BOX[0], "y": y - BOX[1], "width": 2 * BOX[0], "height": 2 * BOX[1], "rx": 6}
        picture.add("rect", **box, fill=fill_of(scm, name), **border)
        values = [(_percent if name == scm.target else _short)(each[name]) for each in (before, after)]
        picture.text(x, y - 3, f"outcome {name}" if name == scm.target else name, font_size=11)
        change = " → ".join(dict.fromkeys(values))
        picture.text(x, y + 11, change, font_size=11 - (len(change) > 11), font_weight=700 if "→" in change else 400)
    return picture


def _chances_picture(chances: Mapping[str, float], aim: str, target: float | None) -> Picture:
    picture, across = Picture(140), scale((0, 1), 10, WIDTH - 10)
    for top, (name, chance), colour in zip([26, 92], chances.items(), ["#0072b2", "#d55e00"], strict=True):
        picture.text(10, top - 7, f"Chance of {name}: {_percent(chance)}", "start", font_size=14)
        picture.add("rect", x=10, y=top, width=WIDTH - 20, height=20, fill=FAINT)
        picture.add("rect", x=10, y=top, width=across(chance) - 10, height=20, fill=colour)
        if name == aim and target:
            picture.line([(across(target), top - 3), (across(target), top + 25)], INK, stroke_width=2)
            picture.text(across(target), top + 37, "target", font_size=11)
    return picture


def _cost_choices(scm: SCM) -> dict[str, SCM]:
    def dearer(names: list[str], factor: float) -> SCM:
        columns = (replace(c, weight=c.weight * factor) if c.name in names else c for c in scm.schema.columns)
        return replace(scm, schema=replace(scm.schema, columns=tuple(columns)))

    choices = {"the papers'": scm, f"{scm.causes[0]} five times dearer": dearer(scm.causes[:1], 5)}
    if symptoms := [name for name in scm.features if name not in scm.causes]:
        choices["symptoms cannot be set"] = replace(scm, schema=scm.schema.freezing(symptoms))
    return choices


def explore_advice(
    scm: SCM, model: Any, person: Any = None, *, method: str = "ce", confidence: float = 0.9, seed: int = 1
) -> Explorer:
    """For the `person`, and others whom the model rejects. The advice is the exact solver's."""
    classifier, sample = inputs.classifier_for(scm, model), scm.sample(200, seed=seed + 1)[scm.features]
    rejected = sample[~classifier.accepts(sample.to_numpy(float))]
    people = pd.concat([pd.DataFrame([dict(person)] if person is not None else []), rejected])[scm.features]
    people = people[~people.astype(float).round(1).duplicated()].head(PEOPLE)
    require(len(people), "This model rejects nobody, so there is no one to advise. Fit another.")
    rows, everyone, priced = people[scm.features].to_numpy(float), np.arange(len(people)), _cost_choices(scm)
    evidence = abduct(scm, rows)
    judge = Problem(scm, rows, METHODS["ind-cr"], classifier, [])

    @cache
    def advised(method: str, target: float, costs: str) -> tuple[Any, ...]:
        plan = causal_recourse(priced[costs], people, method, confidence=target, model=model)
        worlds = individual_worlds(scm, scm.nodes, evidence, everyone, do := plan.actions.to_numpy(float))
        expected = {name: worlds.total(values, len(do)) for name, values in worlds.values.items()}
        return plan, expected, judge.confidence_of(everyone, do).clip(0, 1)

    def draw(who: int, method: str, target: float, costs: str) -> View:
        plan, expected, accepted = advised(method, target if method != "ce" else 0.5, costs)
        before = dict(zip(scm.features, rows[who], strict=True)) | {scm.target: evidence.posterior[who]}
        after, action = {name: each[who] for name, each in expected.items()}, plan.actions.iloc[who].dropna()
        chances = {"a good outcome": after[scm.target], "being accepted": accepted[who]}
        aim = "a good outcome" if METHODS[method].objective == "improvement" else "being accepted"
        pictures = [
            graph_picture(scm, before, after, action),
            _chances_picture(chances, aim, target * (method != "ce")),
        ]
        return View(pictures, _in_words(scm, action, plan.cost.iloc[who], method, chances))

    persons = Control("Person", {f"number {at + 1}": at for at in range(len(people))})
    choices = [Control("Method", NAMES, method), Control.sliding("Target", TARGETS, confidence)]
    return Explorer("advice", draw, [persons, *choices, Control("Costs", {name: name for name in priced})])


def _in_words(scm: SCM, action: pd.Series, cost: float, method: str, chances: Mapping[str, float]) -> str:
    if action.empty:
        return "This person meets the target already." if cost == 0 else "No action was found that meets the target."
    steps = listed(f"{name} to {_short(value)}" for name, value in action.items())
    games = " It sets only symptoms, so it cannot change the outcome." * (not set(action.index) & set(scm.causes))
    good, accepted = map(_percent, chances.values())
    note = {"ce": " CE has no target.", "sub": " The target is for people like them; the chances are this person's."}
    return (
        f"Set {steps}, at a cost of {cost:.3g}.{games} The chance of a good outcome is then {good}, and of being "
        f"accepted {accepted}.{note.get(method.partition('-')[0], '')}"
    )
