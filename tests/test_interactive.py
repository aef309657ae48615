"""Summaries and help where people type: a real prompt, IPython and a notebook kernel."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_overloads

import nbclient
import nbformat
import pytest

import rlike
from r_reference import recorded
from rlike.api.generics import _Options

ROOT = Path(__file__).parents[1]
LINES = [
    "from rlike import *",
    'data("anscombe")',  # The prompt keeps this as `_`, which must not name the data.
    "anscombe = _",
    'fit = lm("y1 ~ x1", data=anscombe)',
    "summary(fit)",
]
IN_R = next(
    a["text"] for a in recorded.answers_of("core")["anscombe-1"] if a["r"] == "summary(fit)"
)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("arguments", "prompt", "encoding"),
    [
        (["-i"], ">>> ", "utf-8"),
        (["-i"], ">>> ", "ascii"),
        (["-m", "IPython", "--simple-prompt", "--no-banner"], r"In \[\d+\]: ", "utf-8"),
    ],
    ids=["python", "python-ascii", "ipython"],
)
def test_a_prompt_prints_rs_summary(arguments, prompt, encoding, tmp_path):
    import pexpect

    settings = {"PYTHONIOENCODING": encoding, "IPYTHONDIR": str(tmp_path), "HOME": str(tmp_path)}
    environment = {**os.environ, **settings, "PYTHONPATH": str(ROOT), "TERM": "dumb"}
    with pexpect.spawn(sys.executable, arguments, env=environment, timeout=60) as terminal:
        terminal.expect(prompt)
        for line in LINES:
            terminal.sendline(line)
            terminal.expect(prompt)
        shown = terminal.before.decode(encoding).replace("\r\n", "\n")
    assert (IN_R if encoding == "utf-8" else IN_R.replace("‘", "'").replace("’", "'")) in shown


def test_a_notebook_prints_rs_summary_and_true_signatures():
    complete = "%config Completer.use_jedi = False\nget_ipython().complete('fit.rst')[1]"
    sources = [*LINES, "help(fit.predict)", complete]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    nbclient.execute(notebook, cwd=str(ROOT), timeout=120, kernel_name="python3")
    summary, help_text, completions = (cell.outputs for cell in notebook.cells[-3:])
    assert [output.data for output in summary] == [{"text/plain": IN_R.rstrip()}]
    assert re.search(r"interval: .* = 'none'", help_text[0].text)
    assert "rstandard" in completions[0].data["text/plain"]


@pytest.mark.parametrize("kind", [rlike.LinearModel, rlike.GeneralisedLinearModel])
@pytest.mark.parametrize("generic", [rlike.summary, rlike.predict])
def test_a_generic_declares_every_argument_of_its_methods(generic, kind):
    _, *arguments = inspect.signature(getattr(kind, generic.__name__)).parameters
    declared = {name for f in get_overloads(generic) for name in inspect.signature(f).parameters}
    assert set(arguments) <= declared | _Options.__annotations__.keys()


def test_the_main_job_loads_nothing_heavy():
    script = "; ".join([LINES[0], "str(summary(lm('y1 ~ x1', data('anscombe'))))", "import sys"])
    heavy = "matplotlib", "formulaic", "scipy.stats", "narwhals", "rpy2", "tqdm"
    heavy += "rlike.batches.fit", "rlike.bridge.description", "rlike.diagnosis.findings"
    heavy += "rlike.porting.documents", "rlike.side_by_side.cells", "rlike.graphics.canvas"
    script += f"; print([name for name in {heavy} if name in sys.modules])"
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("[]\n", "")
