"""Algorithmic recourse, as reproduced by the notebooks.

The names in `__init__.pyi` keep working in later releases. The subpackages serve the notebooks and may change.
"""

import lazy_loader

# Each is imported when it is first used: the command line and every worker import this package, and need few of them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
