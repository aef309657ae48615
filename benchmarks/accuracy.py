"""The fewest correct digits on NIST's linear regression sets: `accuracy FOLDER`.

The folder holds the `.dat` files of NIST's Statistical Reference Datasets.
"""

import re
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from rlike import coef, lm, summary

HEADER_LINES = 60
MOST_DIGITS = 15


def digits(got, certified):
    """NIST's log relative error, which is of the absolute error where the truth is zero."""
    error = np.abs(got - certified) / np.where(certified == 0, 1, np.abs(certified))
    return -np.log10(error.max(axis=0).clip(10.0**-MOST_DIGITS))


def score(path):
    """The digits of the coefficients and of their standard errors."""
    certified = np.array(re.findall(r"^ +B(\d+) +(\S+) +(\S+)", path.read_text(), re.M), float)
    y, *columns = np.loadtxt(path, skiprows=HEADER_LINES, unpack=True)
    numbers = certified[:, 0].astype(int)
    if len(columns) == 1:
        columns = [columns[0] ** power for power in numbers if power]
    frame = pd.DataFrame({"y": y} | {f"x{j}": x for j, x in enumerate(columns)})
    fit = lm("y ~ ." if 0 in numbers else "y ~ 0 + .", frame, tol=1e-12)
    return digits(coef(summary(fit)).to_numpy()[:, :2], certified[:, 1:])


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "essentially perfect fit")
    print("| Set | Coefficients | Standard errors |\n|---|--:|--:|")
    for path in sorted(Path(sys.argv[1]).glob("*.dat")):
        print("| {} | {:.1f} | {:.1f} |".format(path.stem, *score(path)))
