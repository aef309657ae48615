"""R's classic data sets, and CSV files read by R's conventions."""

__all__: list[str] = []
