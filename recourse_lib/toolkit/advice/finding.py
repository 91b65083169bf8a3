"""Finding one accepted row for each of a scorer's people: by our searches, a named generator, or a callable."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import starmap
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from recourse_lib.base import (
    Floats,
    InputError,
    Ints,
    blaming,
    check_name,
    check_positive,
    check_whole,
    name_of,
    stream,
    streams_by_row,
)
from recourse_lib.base.places import HANDOFF_VARIABLE
from recourse_lib.base.schema import Lattice, Schema, as_table
from recourse_lib.papers.generators.protocol import Counterfactuals, Generator
from recourse_lib.papers.generators.registry import GENERATORS
from recourse_lib.toolkit.advice.improvement_scorer import ImprovementScorer
from recourse_lib.toolkit.exact.prover import Prover
from recourse_lib.toolkit.exact.reading import Inexpressible
from recourse_lib.toolkit.models.person_scorer import MeteredScorer
from recourse_lib.toolkit.models.table_scorer import TableScorer
from recourse_lib.toolkit.search import Search, run_searches

EVALUATIONS = 20_000

EXACT, SECONDS = "exact", 10
MANY, QUIET = 100, 5  # a progress bar shows for so many people, after so many seconds
Propose = Callable[[MeteredScorer], Counterfactuals]


@dataclass(frozen=True)
class Finding:
    """`bound` is proven of the cost of any row of the lattice. It is infinite if none is accepted."""

    person: int
    row: Floats | None
    bound: float = 0


@dataclass(frozen=True)
class Finder:
    """The options that `advise` and `Dialogue` share."""

    generator: str | Callable[..., Any] | None = None
    data: pd.DataFrame | None = None
    seed: int = 0
    evaluations: int = EVALUATIONS
    seconds: float = SECONDS
    _provers: dict[TableScorer, Prover] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_whole("seed", self.seed, 0), check_whole("evaluations", self.evaluations, 1)
        if self.seconds != np.inf:
            check_positive("seconds", self.seconds)
        if self.generator is not None and not callable(self.generator):
            name = check_name("generator", self.generator, [EXACT, *GENERATORS])
            if name != EXACT and GENERATORS.load(name).ROWS:
                self.require_data(f"{name!r} learns from rows like the people's")

    def require_data(self, why: str) -> None:
        if not (isinstance(self.data, pd.DataFrame | np.ndarray) and len(self.data)):
            raise InputError(f"{why}; pass a DataFrame as data.")

    def find(
        self, scorer: TableScorer, who: Ints, scores: Floats, lattices: Sequence[Lattice] | None = None
    ) -> list[Finding]:
        """The model itself and the constraints confirm each row. If a shortcut misled the search, it is run without.

        `scores` are everyone's own. `lattices`, one for each of `who`, may allow less than the schema does.
        """
        proposed = self._propose(scorer, who, scores, lattices)
        unwatched = len(who) < MANY or bool(os.environ.get(HANDOFF_VARIABLE))
        findings = list(tqdm(proposed, total=len(who), unit="person", delay=QUIET, leave=False, disable=unwatched))
        places = np.array([at for at, each in enumerate(findings) if each.row is not None], dtype=np.int64)
        helped, rows = who[places], np.array([findings[at].row for at in places]).reshape(-1, scorer.own.shape[1])
        # Each answer beside its person, so that even one is asked about in the company of another row.
        scorer.require_steady(helped.repeat(2), np.stack([rows, scorer.own[helped]], axis=1).reshape(-1, rows.shape[1]))
        if (refuted := set(places[~scorer.confirms(helped, rows)].tolist())) and scorer.adapter.drop_shortcuts():
            return self.find(scorer, who, scores, lattices)
        return [Finding(each.person, None) if at in refuted else each for at, each in enumerate(findings)]

    def _propose(
        self, scorer: TableScorer, who: Ints, scores: Floats, lattices: Sequence[Lattice] | None
    ) -> Iterator[Finding]:
        if self.generator is None or scorer.schema.is_frozen.all() or not len(who):
            yield from self._search(scorer, who, scores, lattices)
        elif self.generator == EXACT:
            yield from self._prove(scorer, who, scores, lattices or list(map(scorer.lattice, who.tolist())))
        else:
            propose = self._called(scorer, who) if callable(self.generator) else self._named(scorer, self.generator)
            for person in who.tolist():
                if (model := MeteredScorer(scorer, person, self.evaluations)).lattice.size == 1:
                    yield Finding(person, None, np.inf)
                else:
                    answer = propose(model)
                    yield Finding(person, model.numbers(answer.points[0]) if answer.found[0] else None)

    def _search(
        self, scorer: TableScorer, who: Ints, scores: Floats, lattices: Sequence[Lattice] | None
    ) -> Iterator[Finding]:
        edges, limit = self._edges(scorer, who, lattices), self.evaluations // (2 if scorer.adapter.halves else 1)

        def begin(at: int, person: int) -> tuple[int, Search]:
            (rng,) = streams_by_row(scorer.schema.scale(scorer.own[person])[None], self.seed, "search")
            lattice = lattices[at] if lattices else scorer.lattice(person)
            starts = np.vstack([scorer.starts(lattice), *edges.get(at, [])])
            return at, Search(lattice, scores[person], scorer.threshold, limit, rng, starts)

        searches = starmap(begin, enumerate(who.tolist()))
        for at, search in run_searches(searches, lambda at, rows: scorer.scores(who[at], rows), scorer.own.shape[1]):
            yield Finding(int(who[at]), search.best, np.inf if search.complete and search.best is None else 0)

    def _edges(self, scorer: TableScorer, who: Ints, lattices: Sequence[Lattice] | None) -> dict[int, list[Floats]]:
        """A narrow range is easily overshot. A row that only just passes its nearer end is likely to lie within it."""
        edges, finder = dict[int, list[Floats]](), replace(self, evaluations=max(1, self.evaluations // 2))
        for half in map(scorer.judged_by, scorer.adapter.halves):
            scores = np.full(len(half.own), np.nan)
            scores[who] = half.scores(who, half.own[who])
            short = [at for at in np.flatnonzero(scores[who] <= half.threshold).tolist() if at not in edges]
            findings = finder._search(half, who[short], scores, lattices and [lattices[at] for at in short])
            edges |= {at: [] if each.row is None else [each.row] for at, each in zip(short, findings, strict=True)}
        return edges

    def _prove(self, scorer: TableScorer, who: Ints, scores: Floats, lattices: Sequence[Lattice]) -> Iterator[Finding]:
        """The default search's answer is the one to beat, and all that costs more is left out of the program."""
        if isinstance(scorer, ImprovementScorer):
            raise Inexpressible("the confidence of improvement that an scm asks for")
        if scorer not in self._provers:
            self._provers[scorer] = Prover(scorer, int(who[0]))
            self._provers[scorer].require_rules(lattices[0])
        for known, lattice in zip(list(self._search(scorer, who, scores, lattices)), lattices, strict=True):
            proven = known.bound == np.inf
            yield (
                known
                if proven
                else Finding(
                    known.person, *self._provers[scorer].optimum(known.person, lattice, known.row, self.seconds)
                )
            )

    def _named(self, scorer: TableScorer, name: str) -> Propose:
        kind, schema = GENERATORS.load(name), scorer.schema
        schema.require_free(name, numbers=kind.NUMBERS_ONLY)
        generator = kind(**kind.METERED)
        if kind.ROWS:
            table, rows = self.rows(schema, kind.ROWS)
            # The labels that matter are the model's own decisions.
            labels = scorer.decisions(table) if kind.LABELS else np.zeros(len(rows), dtype=bool)
            generator = _fit(generator, schema, schema.scale(rows).tobytes(), labels.tobytes(), self.seed)

        def propose(model: MeteredScorer) -> Counterfactuals:
            if kind.NUMBERS_ONLY and not model.schema.is_free.any():  # all of this person's are missing
                return Counterfactuals.none(model.person[None])
            return generator(model, model.schema, model.person[None], self.seed)

        return propose

    def rows(self, schema: Schema, most: int) -> tuple[pd.DataFrame, Floats]:
        """A sample of `data` as a table and as numbers. Each gap takes a value that the column has elsewhere."""
        assert self.data is not None
        rng = stream(self.seed, "data")
        with blaming("In data"):
            sample = as_table(self.data, schema.names).iloc[rng.permutation(len(self.data))[:most]]
            numbers = schema.numbers(sample, strict=False)
        for name, values in zip(schema.names, numbers.T, strict=True):
            if (gaps := np.isnan(values)).all():
                raise InputError(f"In data: {name!r} has no value that the schema knows.")
            values[gaps] = rng.choice(values[~gaps], gaps.sum())
        table = schema.table(numbers, typed=True)
        for column in (each for each in schema.columns if each.carried):
            table[column.name] = column.carry(sample[column.name])
        return table, numbers

    def _called(self, scorer: TableScorer, who: Ints) -> Propose:
        """The caller's generator proposes. Each row is then constrained and rounded, and counts if it is accepted."""
        assert callable(self.generator)
        with blaming(f"In the generator {name_of(self.generator)}"):
            table = self.generator(scorer.adapter.original, scorer.table(who, scorer.own[who]), scorer.schema)
            if not isinstance(table, pd.DataFrame) or len(table) != len(who):
                raise InputError("generator(model, people, schema) must return a DataFrame with a row for each person.")
            numbers = scorer.schema.numbers(table, strict=False)
            for column, unread in zip(scorer.schema.columns, (np.isnan(numbers) & ~scorer.unknown[who]).T, strict=True):
                if not column.levels and len(text := [x for x in table[column.name][unread] if isinstance(x, str)]):
                    raise InputError(f"{column.complaint(text[0])}.")
        rows = dict(zip(who.tolist(), np.where(np.isnan(numbers), scorer.own[who], numbers), strict=True))

        def propose(model: MeteredScorer) -> Counterfactuals:
            row = model.schema.scale(rows[model.index])[None]
            return Counterfactuals(row, model.accepts(row))

        return propose


@lru_cache(maxsize=4)
def _fit(generator: Generator, schema: Schema, rows: bytes, labels: bytes, seed: int) -> Generator:
    """Kept, so that a second call on the same data does not train again."""
    table = np.frombuffer(rows).reshape(-1, len(schema.columns))
    return generator.fit(schema, table, np.frombuffer(labels, dtype=bool) * 1.0, seed)
