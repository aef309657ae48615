"""Tests of the assumptions of a model, and `diagnose`."""

__all__: list[str] = []
