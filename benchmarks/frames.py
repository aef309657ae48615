"""Seeded data, stored as raw columns so that every contender reads the same bits."""

import json

import numpy as np


def columns(n_rows, n_predictors, kind=""):
    """A response `y`, predictors `x1`..., and what the words of `kind` ask for.

    Numbers are arrays. A factor is (codes, levels, is_text).
    """
    rng = np.random.default_rng(n_rows + n_predictors)
    x = rng.normal(size=(n_predictors, n_rows))
    signal = np.linspace(1, 0, n_predictors).round(1) ** 3 @ x / np.sqrt(n_predictors)
    data = {"y": signal + rng.normal(size=n_rows)}
    if "awkward" in kind:  # Correlated at 0.99, in units from 1e-6 to 1e6, far from zero.
        x = (x + 10 * x[0] + 500) * np.logspace(-6, 6, n_predictors)[:, None]
    data |= {f"x{j + 1}": column for j, column in enumerate(x)}
    if "binary" in kind:
        data["y"] = (rng.logistic(size=n_rows) < signal).astype(float)
    if "extras" in kind:
        data["w"] = rng.uniform(0.5, 2, n_rows)
        data["positive"] = np.exp(data["y"] / 4)
        data["yes"] = (rng.logistic(size=n_rows) < signal).astype(float)
        data["g"] = np.arange(n_rows) % 4, list("abcd"), False
    if "missing" in kind:
        for name in ("y", "x2", "x5"):
            data[name][rng.random(n_rows) < 0.02] = np.nan
    for name, n_levels in (("a", 50), ("b", 200)) if "factors" in kind else ():
        codes = rng.integers("rare" in kind, n_levels, n_rows)
        codes[n_levels : n_levels + 2] = 0
        data[name] = codes, [f"{name}{k:03}" for k in range(n_levels)], "text" in kind
    return data


def save(folder, data):
    described = []
    for name, column in data.items():
        values, levels, is_text = column if isinstance(column, tuple) else (column, [], False)
        values.astype("<f8").tofile(folder / f"{name}.bin")
        described.append({"name": name, "levels": levels, "is_text": is_text})
    (folder / "columns.json").write_text(json.dumps(described))
