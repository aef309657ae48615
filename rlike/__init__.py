"""R's lm, summary, diagnostics and plots, with R's numbers and R's printed text."""

from types import ModuleType
from typing import TYPE_CHECKING

from rlike.api import *
from rlike.base.draws import *
from rlike.bootstrap import *
from rlike.bridge import *
from rlike.broom import *
from rlike.car import *
from rlike.caret import *
from rlike.diagnosis import *
from rlike.errors import RlikeError as RlikeError
from rlike.errors import RlikeWarning as RlikeWarning
from rlike.graphics import *
from rlike.leaps import *
from rlike.lmtest import *
from rlike.marginal_means import *
from rlike.mass import *
from rlike.pls import *
from rlike.porting import *
from rlike.printing import *
from rlike.sandwich import *
from rlike.side_by_side import *
from rlike.sources import *
from rlike.stats import *

__version__ = "0.3.0"

if not TYPE_CHECKING:  # mypy cannot follow this, and would hide every name from `import *`.
    __all__ = [
        name
        for name, value in list(globals().items())
        if not (name.startswith("_") or isinstance(value, ModuleType))
        and name not in ("ModuleType", "TYPE_CHECKING")
    ]
