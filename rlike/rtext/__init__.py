"""R's formatting of numbers, vectors, matrices and coefficient tables."""

__all__: list[str] = []
