"""Calls whose arguments R does not simply evaluate, or that Python spells in its own way.

Each module enters its own with the decorator `form`, so importing them fills the table.
"""

from rlike.porting.translating.special_forms import (
    code_as_data,
    conditions,
    files,
    making_frames,
    plots,
    repeating,
    session,
    text,
)
from rlike.porting.translating.special_forms.in_frames import own_scope
from rlike.porting.translating.special_forms.language import TRANSPARENT, printed
from rlike.porting.translating.special_forms.registry import SPECIAL_FORMS

__all__ = [
    "SPECIAL_FORMS",
    "TRANSPARENT",
    "code_as_data",
    "conditions",
    "files",
    "making_frames",
    "own_scope",
    "plots",
    "printed",
    "repeating",
    "session",
    "text",
]
