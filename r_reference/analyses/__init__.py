"""Whole analyses: NAME.R, its port NAME.py, and NAME.out, which is R's version and its output."""

import os
import subprocess
import tempfile
from pathlib import Path

SCRIPTS = sorted(Path(__file__).parent.glob("*.R"))


def output_of(*command):
    # R draws into Rplots.pdf in the working directory, and curls its quotes only in UTF-8.
    settings = {"LC_ALL": "C.UTF-8", "PYTHONPATH": str(Path(__file__).parents[2])}
    with tempfile.TemporaryDirectory() as scratch:
        return subprocess.check_output(
            command, cwd=scratch, env=os.environ | settings, encoding="utf-8"
        )


def r_output(script):
    return output_of("Rscript", "--vanilla", script)


def recorded_output(script):
    _version, _, output = script.with_suffix(".out").read_text(encoding="utf-8").partition("\n")
    return output
