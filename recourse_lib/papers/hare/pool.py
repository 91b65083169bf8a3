"""A pool of options for one person, all just accepted. It needs the model's scores, and no gradients."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.base import Bools, Floats, streams_by_row
from recourse_lib.base.compiled import distinct, hash_rows
from recourse_lib.papers.hare.space import Space

PROBES = 9  # values tried on each number
CLIMBS = 300
BLENDS = 200
RANDOM_WALKS = 3000
RETURNS = 150  # the most accepted walks that are kept, since they all come back near the person
REACH = (0.2, 2.5)  # how far from the person an ideal may lie, before clipping
LONGEST_CLIMB = 12


@dataclass(frozen=True)
class Pool:
    sparse: Floats  # distinct options with no change that could be dropped
    scattered: Floats  # a sample of where on the boundary a person's ideal might be

    @property
    def options(self) -> Floats:
        return np.concatenate([self.sparse, self.scattered])


def find_pool(space: Space, person: Floats, seed: int) -> Pool:
    """Both parts are empty if nothing accepted was found."""
    if (key := (person.tobytes(), seed)) not in space.pools:
        (rng,) = streams_by_row(person[None], seed, "pool")
        moves = _Moves.probe(space, person)
        random_walks = _random_walks(space, person, moves, rng)
        climbs = moves.climb(space, person, np.tile(person, (CLIMBS, 1)), spread=1.5, rng=rng)
        # Together, since each step of a bisection is a call of the model.
        scattered, climbed = np.split(
            space.pull(*np.concatenate([random_walks, climbs], axis=1)), [random_walks.shape[1]]
        )
        found = np.concatenate([moves.sufficient, climbed, moves.blend(space, person, rng)])
        # A climb may have pushed its first features further than its last one needs.
        sparse = space.pull(np.tile(person, (len(found), 1)), found) if len(found) else scattered[:CLIMBS]
        space.pools[key] = Pool(_distinct_rows(_without_needless(space, person, _distinct_rows(sparse))), scattered)
    return space.pools[key]


@dataclass(frozen=True)
class _Moves:
    """What changing one feature at a time does."""

    best: Floats  # (d,): each feature's most helpful value
    merit: Floats  # (d,): the most score that it gains per unit of change; 0 if it does not help
    sufficient: Floats  # rows that are accepted with one change

    @classmethod
    def probe(cls, space: Space, person: Floats) -> "_Moves":
        counts = [0 if c.frozen else len(c.levels) or PROBES for c in space.schema.columns]
        feature = np.repeat(np.arange(len(person)), counts)
        rows = np.tile(person, (len(feature), 1))
        rows[np.arange(len(feature)), feature] = np.concatenate([np.linspace(0, 1, count) for count in counts])
        rows = space.allowed(person, rows)
        scores = space.model.probability(np.vstack([person, rows])).clip(1e-12, 1 - 1e-12)
        odds = np.log(scores / (1 - scores))
        gain, size = odds[1:] - odds[0], np.abs(space.schema.changes(person, rows)).sum(axis=1)
        best, merit = person.copy(), np.zeros(len(person))
        for probe in np.lexsort((-size, gain)):
            if gain[probe] > 0 and size[probe] > 0:
                best[feature[probe]] = rows[probe, feature[probe]]
                merit[feature[probe]] = max(merit[feature[probe]], gain[probe] / size[probe])
        return cls(best, merit, rows[space.model.accepts(rows)])

    def blend(self, space: Space, person: Floats, rng: np.random.Generator) -> Floats:
        """Accepted rows that share the effort among the helpful numbers, as someone who dreads large changes would."""
        to_best = (self.best - person) * space.schema.is_free
        efforts = self.merit * (to_best != 0) * np.exp(1.5 * rng.standard_normal((BLENDS, len(person))))
        efforts /= efforts.max(axis=1, keepdims=True).clip(1e-12)
        found = [person[None][:0]]
        for reach in (0.25, 0.5, 1, 4):
            rows = space.allowed(person, person + np.sign(to_best) * np.minimum(reach * efforts, np.abs(to_best)))
            accepted = space.model.accepts(rows) if len(rows) else np.zeros(0, dtype=bool)
            found, efforts = [*found, rows[accepted]], efforts[~accepted]
        return np.concatenate(found)

    def climb(
        self,
        space: Space,
        person: Floats,
        origins: Floats,
        spread: float,
        rng: np.random.Generator,
        among: Bools | bool = True,
    ) -> Floats:
        """From each rejected origin, set features to their best values one by one, and give the step that crosses.

        That is the cheapest way for a linear model and a linear cost. Each origin orders the features by merit
        times a random factor, whose logarithm has sd `spread`, as if it had a cost of its own. Failures are dropped.
        The result is (2, steps, d): the rows before, and the rows after.
        """
        helpful = np.flatnonzero((self.merit > 0) & among)
        keys = np.log(self.merit[helpful]) + spread * rng.standard_normal((len(origins), len(helpful)))
        orders, rows = helpful[np.argsort(-keys, axis=1)], origins
        before, after = [origins[:0]], [origins[:0]]
        for step in range(min(len(helpful), LONGEST_CLIMB)):
            # The last step takes all the remaining features at once.
            chosen = orders[:, step : None if step == LONGEST_CLIMB - 1 else step + 1]
            moved = rows.copy()
            np.put_along_axis(moved, chosen, self.best[chosen], axis=1)
            crossed = space.model.accepts(moved)
            before.append(rows[crossed])
            after.append(moved[crossed])
            rows, orders = moved[~crossed], orders[~crossed]
        return (
            _distinct_rows(np.hstack([np.concatenate(before), np.concatenate(after)]))
            .reshape(-1, 2, len(person))
            .swapaxes(0, 1)
        )


def _without_needless(space: Space, person: Floats, options: Floats) -> Floats:
    """Undo a change that an option is accepted without, and pull it back again, until none is left."""
    done = []
    while len(options):
        which, feature = np.nonzero(options != person)
        undone = options[which]
        undone[np.arange(len(which)), feature] = person[feature]
        undone = space.allowed(person, undone)
        works = space.model.accepts(undone) & ((undone != person).sum(axis=1) < (options != person).sum(axis=1)[which])
        needless, first = np.unique(which[works], return_index=True)
        done.append(np.delete(options, needless, axis=0))
        options = undone[works][first]
        options = space.pull(np.tile(person, (len(options), 1)), options) if len(options) else options
    return np.concatenate([*done, options])


def _distinct_rows(rows: Floats) -> Floats:
    """As `np.unique(rows, axis=0)`, in a fraction of its time."""
    rows = rows[distinct(hash_rows((rows + 0.0).view(np.int64)))[0]]
    return rows[np.lexsort(rows.T[::-1])]


def _random_walks(space: Space, person: Floats, moves: _Moves, rng: np.random.Generator) -> Floats:
    """Walk off in random directions. Gives segments that cross the boundary: back from there, or a climb onward."""
    steps = rng.standard_normal((RANDOM_WALKS, len(person))) * space.schema.is_free
    reach = rng.uniform(*REACH, (RANDOM_WALKS, 1))
    rows = space.allowed(person, person + reach * steps / np.linalg.norm(steps, axis=1, keepdims=True).clip(1e-12))
    accepted = space.model.accepts(rows)
    beyond = rows[accepted][:RETURNS]
    onward = moves.climb(space, person, rows[~accepted], 0.3, rng, space.schema.is_free)
    return np.concatenate([np.stack([np.tile(person, (len(beyond), 1)), beyond]), onward], axis=1)
