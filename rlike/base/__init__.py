"""R's everyday functions, for Python callers and for formulas.

`from rlike.base import *` shadows no builtin: `base.sum` and its like are imported by name.
"""

# ruff: noqa: F403

from typing import TYPE_CHECKING

# Importing a module enters its functions in the registry.
from rlike.base import (  # noqa: F401
    applying,
    calendar,
    catching,
    choosing,
    computing,
    constants,
    distributions,
    factors,
    groups,
    looking,
    making,
    model_terms,
    scripting,
    splines,
    subscripts,
    summarising,
    tabulating,
    writing,
)
from rlike.base.applying import *
from rlike.base.arguments import named as named
from rlike.base.calendar import months as months
from rlike.base.calendar import weekdays as weekdays
from rlike.base.catching import *
from rlike.base.choosing import *
from rlike.base.computing import *
from rlike.base.computing.elementary import abs as abs
from rlike.base.computing.rounding import round as round
from rlike.base.constants import *
from rlike.base.describing import summaries  # noqa: F401
from rlike.base.describing.attributes import attr as attr
from rlike.base.describing.attributes import attributes as attributes
from rlike.base.describing.stem_and_leaf import stem as stem
from rlike.base.describing.structure import structure_of as str  # noqa: F401
from rlike.base.distributions import *
from rlike.base.factors import *
from rlike.base.groups import ave as ave
from rlike.base.looking import *
from rlike.base.making import *
from rlike.base.model_terms import I as I
from rlike.base.scripting import *
from rlike.base.splines import bs as bs
from rlike.base.splines import ns as ns
from rlike.base.subscripts import *
from rlike.base.summarising import *
from rlike.base.summarising.totals import all as all
from rlike.base.summarising.totals import any as any
from rlike.base.summarising.totals import max as max
from rlike.base.summarising.totals import min as min
from rlike.base.summarising.totals import range as range
from rlike.base.summarising.totals import sum as sum
from rlike.base.tabulating import *
from rlike.base.writing import *
from rlike.base.writing.formatting import format as format
from rlike.values.array import RArray as RArray
from rlike.values.array import RFactor as RFactor
from rlike.values.array import RList as RList
from rlike.values.carrier import NA as NA

if not TYPE_CHECKING:  # mypy cannot follow this, and would hide every name from `import *`.
    _PACKAGES = (scripting, choosing, distributions, factors, looking, making, subscripts)
    _PACKAGES += (applying, catching, computing, constants, summarising, tabulating, writing)
    __all__ = ["NA", "RArray", "RFactor", "RList", "attr", "ave", "months", "named", "weekdays"]
    __all__ += ["I", "attributes", "bs", "ns", "stem"]
    __all__ += [name for package in _PACKAGES for name in package.__all__]
