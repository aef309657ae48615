"""Real R through rpy2, which is loaded on first use."""

__all__: list[str] = []
