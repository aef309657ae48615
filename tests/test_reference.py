"""Every case in r_reference/cases, against R's recorded answers and against live R."""

import pytest

from r_reference import recorded
from r_reference.check import check_case
from r_reference.steps import cases_of, topics

every_case = pytest.mark.parametrize(
    ("topic", "case"),
    [pytest.param(t, case, id=f"{t}/{case.id}") for t in topics() for case in cases_of(t)],
)


def assert_same(recording, live):
    """Equal but for the last digits, which follow the processor and the BLAS."""
    if isinstance(live, dict):
        assert recording.keys() == live.keys()
        for key in live:
            assert_same(recording[key], live[key])
    elif isinstance(live, list):
        assert len(recording) == len(live)
        size = max((abs(x) for x in live if isinstance(x, int | float)), default=0)
        for old, new in zip(recording, live, strict=True):
            if isinstance(new, float):
                assert old == pytest.approx(new, rel=1e-7, abs=max(1e-10 * size, 1e-12))
            else:
                assert_same(old, new)
    elif isinstance(live, float):
        assert recording == pytest.approx(live, rel=1e-7, abs=1e-12)
    else:
        assert recording == live


@every_case
def test_matches_recorded_r(topic, case):
    check_case(case, recorded.answers_of(topic)[case.id])


@pytest.mark.live_r
@every_case
def test_matches_live_r_and_recording_is_fresh(topic, case):
    from r_reference import live

    answers = live.answers(case)
    check_case(case, answers)
    assert_same(recorded.answers_of(topic)[case.id], answers)


@pytest.mark.parametrize("topic", topics())
def test_each_case_is_recorded_once(topic):
    assert [case.id for case in cases_of(topic)] == list(recorded.answers_of(topic))
