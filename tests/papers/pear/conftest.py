import numpy as np
import pandas as pd
import pytest

from recourse_lib.papers.pear.published import Setting
from recourse_lib.papers.pear.world import World

SETTING = Setting(
    arguments={"money": np.array([-4.0, -1, 2, 6]), "debts": np.array([-2.0, -1]), "share": np.array([-0.3, 0.4])},
    actions={"job": "job", "money": "money", "debts": "debts", "share": "share"},
    children={"age": ("job", "money"), "job": ("money",), "money": ("debts", "share"), "share": ("job",)},
    means="0",
    episodes=300,
    learning_rate=3e-3,
    hard_share=0.3,
    observes_extremes=False,
    baseline="mean",
    ceilings=("share",),
)


@pytest.fixture
def setting():
    return SETTING


@pytest.fixture
def small_world():
    """Eleven actions and a random network that rejects most people, so that every plan can be tried."""

    def make(seed, setting=SETTING):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame({"age": rng.uniform(20, 60, 300), "job": pd.Categorical(rng.choice(list("abc"), 300))})
        table = table.assign(money=rng.integers(0, 11, 300), debts=rng.integers(0, 5, 300), share=rng.random(300))
        world, states = World.of(table, setting), table.assign(job=table["job"].cat.codes).to_numpy(float)
        layers = tuple(rng.standard_normal(shape) for shape in [(8, 6), (7, 4), (5, 1)])
        world = world._replace(layers=layers, means=rng.uniform(-15, 30, (6, len(world.child))))
        layers[2][-1] -= np.quantile(world.margin(states), 0.85) + 1e-6
        return world, states[world.margin(states) <= 0], rng

    return make
