"""Finding one accepted row for each of a judge's people: by the default search, a named generator, or a callable."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.judge import Judge
from recourse_lib.advice.table_space import MeteredModel
from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.errors import InputError, check_name, check_whole
from recourse_lib.core.schema import Schema
from recourse_lib.core.search import Search, run_searches
from recourse_lib.core.seeds import stream, streams_by_row
from recourse_lib.generators.face import Graph, face
from recourse_lib.generators.growing_spheres import Rays, growing_spheres
from recourse_lib.generators.latent.kinds import LATENT
from recourse_lib.generators.recourses import Recourses
from recourse_lib.generators.wachter import wachter

EVALUATIONS = 20_000
GENERATORS = ("wachter", "gs", "face", *LATENT)
WACHTER_STEPS = 400
NODES, TRAINING_ROWS = 5_000, 20_000
CCHVAE_SAMPLES = 50  # few in each shell leave evaluations for many shells

Propose = Callable[[MeteredModel], Recourses]


@dataclass(frozen=True)
class Finder:
    """The options that `advise` and `Dialogue` share."""

    generator: str | Callable[..., Any] | None = None
    data: pd.DataFrame | None = None
    seed: int = 0
    evaluations: int = EVALUATIONS

    def __post_init__(self) -> None:
        check_whole("seed", self.seed, 0), check_whole("evaluations", self.evaluations, 1)
        if self.generator is not None and not callable(self.generator):
            name = check_name("generator", self.generator, GENERATORS)
            if name in ("face", *LATENT) and not (isinstance(self.data, pd.DataFrame) and len(self.data)):
                raise InputError(
                    f"The generator {name!r} learns from rows like the people's; pass a DataFrame as data."
                )

    def find(self, judge: Judge, who: Ints, scores: Floats) -> Iterator[tuple[int, Floats | None, bool]]:
        """For each rejected person: their number, their row or None, and whether every allowed row was tried."""
        if self.generator is None or judge.schema.is_frozen.all():
            yield from self._search(judge, who, scores)
        elif len(who):
            propose = self._called(judge, who) if callable(self.generator) else self._named(judge, self.generator)
            for person in who.tolist():
                model = MeteredModel(judge, person, self.evaluations)
                answer = propose(model) if model.lattice.size > 1 else Recourses.none(model.person[None])
                yield person, model.numbers(answer.points[0]) if answer.found[0] else None, model.lattice.size == 1

    def _search(self, judge: Judge, who: Ints, scores: Floats) -> Iterator[tuple[int, Floats | None, bool]]:
        def begin(person: int) -> tuple[int, Search]:
            (rng,) = streams_by_row(judge.schema.scale(judge.own[person])[None], self.seed, "search")
            return person, Search(judge.lattice(person), scores[person], judge.threshold, self.evaluations, rng)

        for person, search in run_searches(map(begin, who.tolist()), judge.scores, judge.own.shape[1]):
            yield person, search.best, search.complete

    def _named(self, judge: Judge, name: str) -> Propose:
        if name in ("wachter", "gs"):
            judge.schema.require_free(name, numbers=True)
            return lambda model: self._along_numbers(name, model)
        table, rows = self._rows(judge.schema, NODES if name == "face" else TRAINING_ROWS)
        if name == "face":
            graph = Graph(judge.schema, rows)
            return lambda model: face(model, model.schema, model.person[None], graph)
        # CRUDS needs labels, and the model's own decisions are the ones that matter.
        labels = judge.decisions(table) if name == "cruds" else np.zeros(len(rows), dtype=bool)
        trained = _train(name, judge.schema, rows.tobytes(), labels.tobytes(), self.seed)
        return lambda model: trained(model, model.schema, model.person[None], self.seed)

    def _along_numbers(self, name: str, model: MeteredModel) -> Recourses:
        schema, people = model.schema, model.person[None]
        if not schema.is_free.any():  # all of this person's are missing
            return Recourses.none(people)
        if name == "wachter":
            return wachter(model, schema, people, WACHTER_STEPS)
        rays = [Rays.draw(schema, rng) for rng in streams_by_row(people, self.seed, "rays")]
        return growing_spheres(model, schema, people, rays, constrained=True)

    def _rows(self, schema: Schema, most: int) -> tuple[pd.DataFrame, Floats]:
        """A sample of `data` as a table and encoded. Each gap takes a value that the column has elsewhere."""
        assert self.data is not None
        rng = stream(self.seed, "data")
        try:
            numbers = schema.numbers(self.data.iloc[rng.permutation(len(self.data))[:most]], strict=False)
        except InputError as error:
            raise InputError(f"In data: {error}") from None
        for name, values in zip(schema.names, numbers.T, strict=True):
            if (gaps := np.isnan(values)).all():
                raise InputError(f"In data: {name!r} has no value that the schema knows.")
            values[gaps] = rng.choice(values[~gaps], gaps.sum())
        return schema.table(numbers, typed=True), schema.scale(numbers)

    def _called(self, judge: Judge, who: Ints) -> Propose:
        """The caller's generator proposes. Each row is then constrained and rounded, and counts if it is accepted."""
        assert callable(self.generator)
        table = self.generator(judge.model, judge.table(who, judge.own[who]), judge.schema)
        if not isinstance(table, pd.DataFrame) or len(table) != len(who):
            raise InputError("generator(model, people, schema) must return a DataFrame with a row for each person.")
        numbers = judge.schema.numbers(table, strict=False)
        rows = dict(zip(who.tolist(), np.where(np.isnan(numbers), judge.own[who], numbers), strict=True))

        def propose(model: MeteredModel) -> Recourses:
            row = model.schema.scale(rows[model.index])[None]
            return Recourses(row, model.accepts(row))

        return propose


@lru_cache(maxsize=4)
def _train(name: str, schema: Schema, rows: bytes, labels: bytes, seed: int) -> Any:
    """Kept, so that a second call on the same data does not train again."""
    table, kind = np.frombuffer(rows).reshape(-1, len(schema.columns)), LATENT[name]
    training = kind.TRAINING.widened(len(schema.columns))
    trained = kind.train(schema, table, np.frombuffer(labels, dtype=bool) * 1.0, seed, training)
    return replace(trained, samples=CCHVAE_SAMPLES) if name == "cchvae" else trained
