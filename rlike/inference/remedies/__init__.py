"""Robust covariances, Wald tests, transformations and resampling."""

__all__: list[str] = []
