"""R's lm, summary, diagnostics and plots, with R's numbers and R's printed text."""

from rlike.errors import RlikeError, RlikeWarning
from rlike.startup import collector_paused

with collector_paused():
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

__all__ = ["RlikeError", "RlikeWarning"]
__all__ += api.__all__
__all__ += bridge.__all__
__all__ += checks.__all__
__all__ += comparison.__all__
__all__ += datasets.__all__
__all__ += graphics.__all__
__all__ += random.__all__
__all__ += remedies.__all__
__all__ += rtext.__all__
