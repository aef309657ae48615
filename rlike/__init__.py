"""R's lm, summary, diagnostics and plots, with R's numbers and R's printed text."""

from typing import TYPE_CHECKING

from rlike.errors import RlikeError as RlikeError
from rlike.errors import RlikeWarning as RlikeWarning
from rlike.startup import young_collections_only

with young_collections_only():
    from rlike import api, bridge, datasets, graphics, rtext
    from rlike.api import *
    from rlike.bridge import *
    from rlike.datasets import *
    from rlike.graphics import *
    from rlike.inference import checks, comparison, remedies
    from rlike.inference.checks import *
    from rlike.inference.comparison import *
    from rlike.inference.remedies import *
    from rlike.numerics import random
    from rlike.numerics.random import *
    from rlike.rtext import *

if not TYPE_CHECKING:  # mypy cannot follow this, and would hide every name from `import *`.
    _PACKAGES = api, bridge, checks, comparison, datasets, graphics, random, remedies, rtext
    __all__ = ["RlikeError", "RlikeWarning", *(name for p in _PACKAGES for name in p.__all__)]
