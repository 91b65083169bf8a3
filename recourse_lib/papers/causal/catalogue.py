"""The built-in SCMs. Each is a function from the protocol to an SCM."""

from recourse_lib.base import PROTOCOLS, Registry, check_name
from recourse_lib.papers.causal.printed import as_printed
from recourse_lib.papers.causal.scm import SCM

SCMS = Registry(
    "SCM",
    {
        "3var-causal": "recourse_lib.papers.causal.equations:causal",
        "3var-noncausal": "recourse_lib.papers.causal.equations:noncausal",
        "3var-causal-nonlinear": "recourse_lib.papers.causal.equations:nonlinear",
        "5var-skill": "recourse_lib.papers.causal.equations:skill",
        "7var-covid": "recourse_lib.papers.causal.equations:covid",
    },
)


def load_scm(name: str, protocol: str = "corrected") -> SCM:
    """An SCM of the ICR papers (König, Freiesleben and Grosse-Wentrup, 2023).

    Parameters
    ----------
    name : "3var-causal", "3var-noncausal", "3var-causal-nonlinear", "5var-skill" or "7var-covid".
    protocol : "published", as the authors ran it; "corrected", as they evidently meant it; or "printed", as the
        original paper's appendix has it.

    Returns
    -------
    SCM : with `features`, `causes`, `target` and `sample(n, seed)`.

    Examples
    --------
    >>> rl.load_scm("5var-skill").causes
    ['experience', 'degree']
    """
    if check_name("protocol", protocol, [*PROTOCOLS, "printed"]) == "printed":
        return as_printed(SCMS.load(name)("corrected"))
    return SCMS.load(name)(protocol)
