"""Ask real R, through rpy2. Importing this module fails where either is missing."""

import json
from pathlib import Path

from rpy2 import robjects

_helpers = robjects.r("new.env()")
for _script in sorted(Path(__file__).parent.glob("*.R")):
    robjects.r["sys.source"](str(_script), _helpers)


def versions():
    return json.loads(_helpers["versions"]()[0])


def answers(case):
    """R's outcome for each step of the case."""
    kinds = robjects.StrVector([step.kind for step in case.steps])
    codes = robjects.StrVector([step.r for step in case.steps])
    return json.loads(_helpers["answer_case"](kinds, codes)[0])
