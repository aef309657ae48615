"""Time rlike beside R and its peers in one run, and print Markdown tables.

R must be on the PATH. The exit status is 1 if rlike or R fails on a row, or their answers differ.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks import contenders, frames, work
from benchmarks.functions import FUNCTIONS
from benchmarks.ports import SIMULATIONS

TABLES = {
    "headline": work.HEADLINE,
    "shapes": work.SHAPES,
    "functions": FUNCTIONS,
    "simulations": SIMULATIONS,
    "growth": work.GROWTH,
}
#: A busy moment can cover all of a quick job's runs, so there the contenders take several turns.
QUICK_ROWS, TURNS = 1000, 3


def takes_part(name, row, all_peers):
    is_wanted = all_peers or name not in contenders.PEERS or name in (row.rivals or [name])
    return is_wanted and name in row.jobs


def measure(rows, names, all_peers=False):
    """For each row, the outcome of each contender. Rows that share data share a process."""
    outcomes = {row.name: {} for row in rows}
    for data, group in groupby(sorted(rows, key=lambda row: row.data), lambda row: row.data):
        batch = list(group)
        with tempfile.TemporaryDirectory() as folder:
            frames.save(Path(folder), frames.columns(*data))
            for name in names * (TURNS if data[0] <= QUICK_ROWS else 1):
                entered = [row for row in batch if takes_part(name, row, all_peers)]
                jobs = [(row.jobs[name], row.seconds, bool(row.most_megabytes)) for row in entered]
                try:
                    results = contenders.run_jobs(name, jobs, Path(folder)) if jobs else []
                except subprocess.SubprocessError:
                    if name not in contenders.PEERS:
                        raise
                    print(f"{name} did not finish on {data}", file=sys.stderr)
                    continue
                for row, result in zip(entered, results, strict=True):
                    if "error" in result:
                        print(f"{name} failed on {row.name}: {result['error']}", file=sys.stderr)
                        continue
                    before = outcomes[row.name].get(name, result)
                    outcomes[row.name][name] = min(before, result, key=lambda x: x["seconds"])
    return outcomes


def agrees(outcome, reference):
    if "answer" not in outcome or "answer" not in reference:
        return True
    got, want = (np.array(x["answer"], dtype=float) for x in (outcome, reference))
    return got.shape == want.shape and np.allclose(got, want, 1e-5, 1e-12, equal_nan=True)


def milliseconds(seconds):
    return f"{seconds * 1e3:,.0f}" if seconds >= 0.1 else f"{seconds * 1e3:.3g}"


def report(row, outcome):
    """The cells of one line of a table."""
    if failed := [name for name in ("rlike", "R") if name in row.jobs and name not in outcome]:
        return [row.name, "", "", "", f"**{failed[0]} failed**"]
    ours = outcome["rlike"]
    times = {name: result["seconds"] for name, result in outcome.items() if name != "rlike"}
    peers = {name: seconds for name, seconds in times.items() if name != "R"}
    ratios = {name: seconds / ours["seconds"] for name, seconds in times.items()}
    ratios["peers"] = min(ratios.values(), default=np.inf)
    notes = [
        f"**misses {least}× {name}**"
        for name, least in row.targets.items()
        if ratios.get(name, np.inf) < least
    ]
    notes += [
        f"**{name} differs from R**"
        for name in outcome
        if not agrees(outcome[name], outcome.get("R", {}))
    ]
    if row.most_megabytes:
        in_r = f" (R: {outcome['R']['megabytes']:,.0f})" if "R" in outcome else ""
        notes.append(f"{ours['megabytes']:,.0f} MB{in_r}")
        if ours["megabytes"] > row.most_megabytes:
            notes.append(f"**misses {row.most_megabytes:g} MB**")
    best = min(peers, key=peers.get, default=None)
    return [
        row.name,
        milliseconds(ours["seconds"]),
        f"{milliseconds(times['R'])} ({ratios['R']:.3g}×)" if "R" in times else "",
        f"{milliseconds(times[best])} {best} ({ratios[best]:.3g}×)" if best else "",
        ", ".join(notes),
    ]


def start_up(names):
    programs = [(name, code) for name, code in work.START_UP.items() if name in names]
    with tempfile.TemporaryDirectory() as folder:
        bare, *times = contenders.time_processes([("rlike", work.LIBRARIES), *programs], folder)
    outcome = {name: {"seconds": t} for (name, _), t in zip(programs, times, strict=True)}
    cells = report(work.Work("process start to printed summary", (), {}, {}), outcome)
    ratio = outcome["rlike"]["seconds"] / bare
    most = work.MOST_START_UP_OVER_LIBRARIES
    return [
        *cells[:-1],
        f"{ratio:.2f}× `{work.LIBRARIES}`" + f", **misses {most}×**" * (ratio > most),
    ]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all by default")
    parser.add_argument("-k", default="", help="only the rows whose name holds this")
    parser.add_argument("--no-peers", action="store_true", help="time rlike and R alone")
    parser.add_argument("--all-peers", action="store_true", help="time the far slower peers too")
    options = parser.parse_args()
    names = ["R", "rlike", *([] if options.no_peers else contenders.PEERS)]
    is_wrong = False
    for title in options.tables or TABLES:
        rows = [row for row in TABLES[title] if options.k in row.name]
        for name in names[2:]:
            if any(name in row.jobs for row in rows):
                contenders.install(name)
        outcomes = measure(rows, names, options.all_peers)
        lines = [report(row, outcomes[row.name]) for row in rows]
        if title == "headline" and options.k in "process start":
            lines.append(start_up(names))
        print(
            f"\n## {title}\n\n| Work | rlike, ms | R | Fastest other peer | Notes |\n{'|---' * 5}|"
        )
        print("\n".join(f"| {' | '.join(cells)} |" for cells in lines), flush=True)
        is_wrong |= any(re.search("rlike differs|failed", cells[-1]) for cells in lines)
    return int(is_wrong)


if __name__ == "__main__":
    sys.exit(main())
