"""Record R's answers: `python -m r_reference [topic ...]`."""

import sys

from r_reference import live, recorded
from r_reference.steps import cases_of, topics

for topic in sys.argv[1:] or topics():
    answers = {case.id: live.answers(case) for case in cases_of(topic)}
    recorded.save(topic, live.versions(), answers)
    print(f"{topic}: {len(answers)} cases")
