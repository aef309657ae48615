"""R's formatting of numbers, vectors, matrices and coefficient tables."""
