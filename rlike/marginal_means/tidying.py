"""broom's `tidy` of marginal means and their contrasts."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.dispatch import method
from rlike.marginal_means.grid import EmmGrid
from rlike.marginal_means.table import EmmSummary

_NAMES = {
    **dict.fromkeys(("emmean", "lsmean", "prediction"), "estimate"),
    "SE": "std.error",
    **dict.fromkeys(("lower.CL", "asymp.LCL"), "conf.low"),
    **dict.fromkeys(("upper.CL", "asymp.UCL"), "conf.high"),
    **dict.fromkeys(("t.ratio", "z.ratio", "F.ratio"), "statistic"),
    "model term": "term",
    "df1": "num.df",
    "df2": "den.df",
}


@method("tidy", EmmGrid)
def _of_grid(grid: EmmGrid, conf_int: bool = False, conf_level: float = 0.95) -> pd.DataFrame:
    table = _of_summary(grid.summary(infer=(conf_int, True), level=conf_level))
    if grid.compared and "contrast" in table:
        columns: dict[str, Any] = {name: table.pop(name) for name in grid.by}
        columns |= {"term": "*".join(grid.compared), "contrast": table.pop("contrast")}
        columns["null.value"] = np.resize(grid.options.get("null", 0.0), len(table))
        return pd.concat([pd.DataFrame(columns), table], axis=1)
    return table


@method("tidy", EmmSummary)
def _of_summary(summary: EmmSummary) -> pd.DataFrame:
    is_adjusted = any(note.startswith("P value adjustment") for note in summary._layout.notes)
    names = _NAMES | ({"p.value": "adj.p.value"} if is_adjusted else {})
    table = pd.DataFrame(summary).rename(columns=names).reset_index(drop=True)
    return table.astype(dict.fromkeys(table.select_dtypes("category"), str))
