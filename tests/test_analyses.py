"""Textbook analyses, ported by the rules of docs/porting.md, print what R prints.

Record R's output again with `r_reference/live.sh -m r_reference.analyses`.
"""

import sys

import pytest

from r_reference.analyses import SCRIPTS, output_of, r_output, recorded_output

each_analysis = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)


@each_analysis
def test_the_port_prints_what_r_printed(script):
    assert output_of(sys.executable, script.with_suffix(".py")) == recorded_output(script)


@pytest.mark.live_r
@each_analysis
def test_the_recording_is_what_r_prints(script):
    assert r_output(script) == recorded_output(script)
