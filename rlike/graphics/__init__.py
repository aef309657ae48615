"""Panel geometry, then drawing. matplotlib is loaded on first use."""

__all__: list[str] = []
