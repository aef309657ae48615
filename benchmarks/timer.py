"""Time jobs in this Python: `timer.py FOLDER`. It runs in each Python contender's environment."""

import json
import sys
import time
import tracemalloc
import warnings
from pathlib import Path

import numpy as np

BUDGET_SECONDS = 0.5


def load(folder, library):
    columns = {}
    for column in json.loads((folder / "columns.json").read_text()):
        values, levels = np.fromfile(folder / f"{column['name']}.bin", "<f8"), column["levels"]
        if levels:
            values = np.array(levels)[values.astype(int)].tolist()
            if not column["is_text"] and library.__name__ == "pandas":
                values = library.Categorical(values, levels)
            elif not column["is_text"]:
                values = library.Series(values, dtype=library.Enum(levels))
        columns[column["name"]] = values
    if library.__name__ == "pandas":
        return library.DataFrame(columns)
    return library.DataFrame(columns).fill_nan(None)


def measure(job, scope):
    """The best time. `prepare` runs afresh each time, so that no cached result is timed."""
    prepare, code = compile(job["prepare"], "", "exec"), compile(job["code"], "", "eval")
    times = []
    begun = time.perf_counter()
    while (
        not times
        or (len(times) < 5 and sum(times) < 10)
        or time.perf_counter() - begun < BUDGET_SECONDS
    ):
        exec(prepare, scope)
        start = time.perf_counter()
        scope["result"] = eval(code, scope)
        times.append(time.perf_counter() - start)
    outcome = {"seconds": min(times)}
    if job["answer"]:
        outcome["answer"] = np.asarray(eval(job["answer"], scope), float).ravel("F").tolist()
    if job["memory"]:
        del scope["result"]
        tracemalloc.start()
        eval(code, scope)
        outcome["megabytes"] = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    return outcome


def main(folder):
    warnings.simplefilter("ignore")
    sys.tracebacklimit = 0  # Some peers overflow the stack.
    order = json.loads((folder / "order.json").read_text())
    scope = {"np": np, "__name__": "__main__"}
    exec(order["imports"], scope)
    scope["d"] = load(folder, scope["frames"])
    outcomes = [measure(job, dict(scope)) for job in order["jobs"]]
    (folder / "outcomes.json").write_text(json.dumps(outcomes))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
