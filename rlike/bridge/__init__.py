"""Real R through rpy2, which is loaded on first use."""

from rlike.bridge.compare import compare_with_r
from rlike.bridge.script import write_r_script
from rlike.bridge.session import to_r

__all__ = ["compare_with_r", "to_r", "write_r_script"]
