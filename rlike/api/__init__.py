"""The public fit classes, the functions that make them, and R's generics."""

__all__: list[str] = []
