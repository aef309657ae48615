"""All eight checks of one fit, with each fault that rests on one row put down to that row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from rlike.diagnosis import design_checks, residual_checks
from rlike.diagnosis.examined_fit import PERFECT, Subject, not_checked, rows_text
from rlike.diagnosis.findings import Finding
from rlike.numerics.order import largest

_SWAYED_BY_ONE_ROW = (
    residual_checks.curvature,
    residual_checks.variance,
    residual_checks.normality,
)
_LARGEST_CLUSTER, _FAR_WEAKER = 5, 1e4
_NEED_RESIDUALS = (
    *_SWAYED_BY_ONE_ROW,
    residual_checks.independence,
    design_checks.outliers,
    design_checks.influence,
)


def examine(subject: Subject) -> dict[str, Finding]:
    """The findings by check. Use inside `quiet()`."""
    obstacle = subject.obstacle
    made = [
        not_checked(check.__name__, obstacle) if obstacle else check(subject)
        for check in _NEED_RESIDUALS
    ]
    made += [design_checks.leverage(subject), design_checks.collinearity(subject)]
    findings = {finding.check: finding for finding in made}
    for blamed in suspects(findings):
        findings |= {f.check: f for f in _resting_on(subject, blamed, findings, _SWAYED_BY_ONE_ROW)}
    if findings["curvature"].level and (cluster := _remote_cluster(subject)):
        checks = [residual_checks.curvature]
        findings |= {f.check: f for f in _resting_on(subject, cluster, findings, checks)}
    return findings


def suspects(findings: dict[str, Finding]) -> list[Finding]:
    """The worst outlier and the most influential row, if marked, each by its stronger finding."""
    marked = sorted((findings["outliers"], findings["influence"]), key=lambda each: -each.level)
    by_row: dict[int, Finding] = {}
    for finding in marked:
        if finding.level:
            worst = replace(finding, rows=finding.rows[:1], positions=finding.positions[:1])
            by_row.setdefault(finding.positions[0], worst)
    return list(by_row.values())


def _remote_cluster(subject: Subject) -> Finding | None:
    """A few rows of high leverage, which shield each other from every check of one row."""
    hat = subject.leverages
    count = int(np.count_nonzero(hat > 3 * hat.mean()))
    if not 1 < count <= min(len(hat) / 10, _LARGEST_CLUSTER):
        return None
    rows = largest(hat, count)
    return Finding(
        check="leverage",
        figure="",
        rows=subject.labels(rows),
        positions=tuple(rows.tolist()),
        look_at=subject.leverage_plot,
    )


def _resting_on(
    subject: Subject,
    blamed: Finding,
    findings: dict[str, Finding],
    checks: Sequence[Callable[[Subject], Finding]],
) -> Iterator[Finding]:
    """One wild row fails several tests, and is one fault. Their figures stay the tests' own."""
    checks = [c for c in checks if (f := findings[c.__name__]).level and not f.rows]
    if not checks:
        return
    rest, them = subject.without(blamed.positions), "it" if len(blamed.rows) == 1 else "them"
    obstacle = rest.obstacle
    for check in checks:
        finding = findings[check.__name__]
        if obstacle:
            outcome = PERFECT if obstacle == PERFECT else None
        else:
            outcome = _outcome(finding, check(rest))
        if outcome is None:
            continue
        # The row's own flag carries the fault, if it has one.
        flagged = finding.flagged and not blamed.flagged
        yield replace(
            finding,
            flagged=flagged,
            look_closer=not flagged,
            rows=blamed.rows,
            positions=blamed.positions,
            look_at=blamed.look_at,
            meaning=f"This rests on {rows_text(blamed.rows)}: without {them}, {outcome}.",
            advice=None,
            try_next=None,
        )


def _outcome(before: Finding, after: Finding) -> str | None:
    """What is left of a fault without some rows, unless that is much of it."""
    if before.p_value is None or after.p_value is None or after.flagged:
        return None
    if not after.look_closer:
        return "the check passes"
    return "only a hint is left" if after.p_value > _FAR_WEAKER * before.p_value else None
