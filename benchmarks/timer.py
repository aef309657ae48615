"""Time jobs in this Python: `timer.py FOLDER`. It runs in each Python contender's environment."""

import json
import math
import sys
import time
import tracemalloc
import warnings
from pathlib import Path

import numpy as np

#: A job fills its budget, and goes on to five runs unless it has had this long.
PATIENCE_SECONDS = 1.5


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
    exec(job["setup"], scope)
    times, begun = [], math.inf
    while (spent := time.perf_counter() - begun) < job["budget"] or (
        len(times) < 5 and spent < PATIENCE_SECONDS
    ):
        exec(prepare, scope)
        start = time.perf_counter()
        scope["result"] = eval(code, scope)
        times.append(time.perf_counter() - start)
        begun = min(begun, time.perf_counter())  # The first run may import a library.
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


def attempt(job, scope):
    try:
        return measure(job, scope)
    except Exception as problem:
        return {"error": repr(problem)}


def main(folder):
    warnings.simplefilter("ignore")
    order = json.loads((folder / "order.json").read_text())
    scope = {"np": np, "__name__": "__main__"}
    exec(order["imports"], scope)
    scope["d"] = load(folder, scope["frames"])
    outcomes = [attempt(job, dict(scope)) for job in order["jobs"]]
    (folder / "outcomes.json").write_text(json.dumps(outcomes))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
