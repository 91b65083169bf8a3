"""The built-in SCMs. Each is a function from the protocol to an SCM."""

from recourse_lib.causal.scm import SCM
from recourse_lib.core import PROTOCOLS, Registry, check_name

SCMS = Registry(
    "SCM",
    {
        "3var-causal": "recourse_lib.causal.papers:causal",
        "3var-noncausal": "recourse_lib.causal.papers:noncausal",
        "3var-causal-nonlinear": "recourse_lib.causal.papers:nonlinear",
        "5var-skill": "recourse_lib.causal.papers:skill",
        "7var-covid": "recourse_lib.causal.papers:covid",
    },
)


def load_scm(name: str, protocol: str = "corrected") -> SCM:
    """An SCM of the ICR papers (König, Freiesleben and Grosse-Wentrup, 2023).

    Parameters
    ----------
    name : "3var-causal", "3var-noncausal", "3var-causal-nonlinear", "5var-skill" or "7var-covid".
    protocol : "published", as the authors ran it, or "corrected", as they evidently meant it.

    Returns
    -------
    SCM : with `features`, `causes`, `target` and `sample(n, seed)`.

    Examples
    --------
    >>> rl.load_scm("5var-skill").causes
    ['experience', 'degree']
    """
    return SCMS.load(name)(check_name("protocol", protocol, PROTOCOLS))
