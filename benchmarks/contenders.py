"""Who is timed, in which environment, and how to run a batch of jobs there."""

import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ENVIRONMENTS = HERE.parent / ".peer-envs"
TIME_LIMIT_SECONDS = 900


class Job(NamedTuple):
    """`code` is timed on the frame `d`, and `answer` makes numbers of its `result`.

    `setup` runs once, and `prepare` before each run.
    """

    code: str
    answer: str = "result"
    prepare: str = ""
    setup: str = ""


class Contender(NamedTuple):
    program: str
    imports: str

    @property
    def is_r(self):
        return self.program.endswith("Rscript")


def _own(name, program="python"):
    return str(ENVIRONMENTS / name / "bin" / program)


_PANDAS = "import io, pandas as frames\n"
_STATSMODELS = "import statsmodels.api as sm, statsmodels.formula.api as smf\n"
CONTENDERS = {
    "R": Contender(
        "Rscript",
        "library(splines); library(MASS); library(car); library(lmtest); library(sandwich);"
        " library(broom)",
    ),
    "rlike": Contender(sys.executable, _PANDAS + "from rlike import *"),
    "statsmodels": Contender(_own("statsmodels"), _PANDAS + _STATSMODELS),
    "fixest": Contender(_own("fixest", "Rscript"), "library(fixest); setFixest_nthreads(0)"),
    "pyfixest": Contender(_own("pyfixest"), _PANDAS + "import pyfixest as pf"),
    "lmdiag": Contender(
        _own("lmdiag"), _PANDAS + _STATSMODELS + "import lmdiag, matplotlib.pyplot as plt"
    ),
    "polars-ds": Contender(_own("polars-ds"), "import polars as frames, polars_ds as pds"),
    "hea": Contender(
        _own("hea"),
        "import polars as frames\nfrom hea import R, family\nfrom hea.models import lm, glm",
    ),
}
PEERS = list(CONTENDERS)[2:]


def install(name):
    """Give a peer an environment of its own, unless it has one."""
    prefix = ENVIRONMENTS / name
    if prefix.exists():
        return
    if CONTENDERS[name].is_r:
        packages = ["r-base=4.5", "r-fixest", "r-jsonlite"]
        subprocess.run(
            ["micromamba", "create", "-yq", "-p", prefix, "-c", "conda-forge", *packages],
            check=True,
        )
    else:
        subprocess.run([sys.executable, "-m", "venv", prefix], check=True)
        subprocess.run([_own(name), "-m", "pip", "install", "-q", name, "numpy"], check=True)


def _run(command, folder, timeout=TIME_LIMIT_SECONDS):
    # The first two pin an old, slow BLAS kernel where they are set.
    pinned = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "R_HOME", "PYTHONDONTWRITEBYTECODE")
    variables = {k: v for k, v in os.environ.items() if k not in pinned}
    variables |= {"MPLBACKEND": "Agg", "PYTHONPATH": str(HERE.parent)}
    subprocess.run(
        command,
        cwd=folder,
        env=variables,
        stdout=subprocess.DEVNULL,
        timeout=timeout,
        check=True,
    )


def run_jobs(name, jobs, folder):
    """The seconds, answer and megabytes, or else the error, of each job on the data in `folder`.

    Each job comes with its budget in seconds, and with whether to measure its memory.
    """
    contender = CONTENDERS[name]
    jobs = [{**job._asdict(), "budget": budget, "memory": memory} for job, budget, memory in jobs]
    (folder / "order.json").write_text(json.dumps({"imports": contender.imports, "jobs": jobs}))
    _run([contender.program, HERE / ("timer.R" if contender.is_r else "timer.py"), folder], folder)
    return json.loads((folder / "outcomes.json").read_text())


def time_processes(programs, folder):
    """The best time of a whole process for each (contender, code), taken in turns."""
    best = [math.inf] * len(programs)
    for _ in range(15):
        for i, (name, code) in enumerate(programs):
            contender, start = CONTENDERS[name], time.perf_counter()
            # With a timeout, subprocess would see the end only every 50 ms.
            _run([contender.program, "-e" if contender.is_r else "-c", code], folder, None)
            best[i] = min(best[i], time.perf_counter() - start)
    return best
