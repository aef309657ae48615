"""R's default random streams."""

__all__: list[str] = []
