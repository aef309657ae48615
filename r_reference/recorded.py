"""R's recorded answers: a file a topic, with R's versions on its first line, then a case a line."""

import json
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "recordings"


@cache
def answers_of(topic):
    _, *lines = (FOLDER / f"{topic}.jsonl").read_text(encoding="utf-8").splitlines()
    return {entry["id"]: entry["answers"] for entry in map(json.loads, lines)}


def save(topic, versions, answers):
    entries = [{"versions": versions}, *({"id": id, "answers": a} for id, a in answers.items())]
    lines = (json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries)
    (FOLDER / f"{topic}.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
