from rlike.datasets.bundled import data
from rlike.datasets.csv_file import read_csv

__all__ = ["data", "read_csv"]
