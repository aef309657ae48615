"""R's classic data sets, and CSV files read by R's conventions."""
