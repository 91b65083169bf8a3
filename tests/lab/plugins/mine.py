"""One plug-in of each kind, as a researcher would write them."""

import beside
import numpy as np
import pandas as pd

import recourse_lib as rl

loans = rl.declare_scm(
    {
        "income": rl.Number(0, noise=1),
        "repays": rl.Binary(lambda income: beside.EFFECT * income),
        "rating": rl.Number(lambda repays: 2 * repays, noise=1),
    },
    target="repays",
)
honest = rl.fit_scm(loans.sample(300), {"repays": ["income"]}, "repays")


def nearest(model, people, schema):
    """Each person's nearest accepted row among random ones."""
    rows, answers = np.random.default_rng(0).random((500, len(schema.names))) * beside.STRETCH, []
    for person in schema.encode(people):
        own = schema.constrain(person, rows)
        rejected = model.predict_proba(schema.decode(own))[:, 1] <= 0.5
        answers.append(own[(np.abs(own - person).sum(axis=1) + 99 * rejected).argmin()])
    return pd.DataFrame(schema.decode(np.array(answers)))


class Greedy:
    def __init__(self, space):
        self.best, self.rivals = space.start, list(space.rng.permutation(space.options()))

    def ask(self):
        return (self.best, self.rivals.pop()) if self.rivals else None

    def tell(self, a, b, answer):
        self.best = b if answer == "b" else a
