"""Analysis of variance in the strata of an `Error()` term: split plots and repeated measures.

The error model's terms cut the space of the rows into orthogonal strata. The treatments are
fitted in each stratum in turn, to that part of the response.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.dispatch import method
from rlike.errors import RlikeError, warn
from rlike.formulas.design import plan_design
from rlike.formulas.frame import terms_for
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.fields import NamedParts
from rlike.models.formula_data import formula_frame
from rlike.models.refusals import check_frame, numeric_response
from rlike.numerics.compact_qr import decompose_columns, independent_columns
from rlike.printing.numbers import format_number
from rlike.printing.printable import Printable
from rlike.stats.summary_aov import AovSummary, is_balanced, term_lines
from rlike.stats.sums_of_squares import Squares
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.values.array import RList
from rlike.values.naming import name_array

#: A column with a smaller sum of squares in a stratum has no part in it.
_ABSENT = 1e-5


class Stratum(NamedTuple):
    """The sequential sums of squares in one stratum."""

    #: Each term's sum of squares and degrees of freedom, and then the residuals' if they have any.
    sums: dict[str, Squares]
    n_columns: int
    rank: int
    is_balanced: bool


@dataclass(frozen=True, repr=False)
class StratifiedAov(Printable):
    """What `aov` gives for a formula with `Error()`, R's "aovlist". `summary` has its tests."""

    call: ModelCall
    grand_mean: float
    strata: dict[str, Stratum]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        mean = format_number(self.grand_mean)
        lines = ["", "Call:", *self.call.lines(), "", f"Grand Mean: {mean}"]
        for place, (name, stratum) in enumerate(self.strata.items(), 1):
            sums = {term: (np.array([x]), df) for term, (x, df) in stratum.sums.items()}
            lines += ["", f"Stratum {place}: {name}", ""]
            lines += term_lines(sums, ["Sum of Squares"], *stratum[1:])
        return lines


@method("summary", StratifiedAov)
class StrataSummary(NamedParts[AovSummary]):
    """The table of each stratum, by keys such as "Error: Within" or by position."""

    def __init__(self, fit: StratifiedAov) -> None:
        self._parts = {
            f"Error: {name}": AovSummary.of_sums(x.sums) for name, x in fit.strata.items()
        }

    def r_list(self) -> RList:
        """What R's subscripts see."""
        return RList(self._parts.values(), name_array(self._parts))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        parts = (["", key, *x.lines(digits, signif_stars)] for key, x in self._parts.items())
        return [line for part in parts for line in part]


def error_terms(formula: tree.Tilde) -> list[tree.Call]:
    """The formula's calls of `Error`."""
    return [x for x in tree.walk(formula) if isinstance(x, tree.Call) and x.function == "Error"]


def fit_strata(call: ModelCall, source: Variables) -> StratifiedAov:
    """Fit a formula that has `Error()`."""
    (error, *more), whole = error_terms(call.formula), terms_for(call.formula, source)
    written = deparse(error)
    treatments = [label for label in whole.labels if label != written]
    is_alone = not more and written in whole.labels and "Error(" not in "".join(treatments)
    if not (is_alone and whole.intercept and call.formula.left and len(error.arguments) == 1):
        raise RlikeError("a formula with Error() needs a response, an intercept and one such term")
    has_offset = any(isinstance(x, tree.Call) and x.function == "offset" for x in whole.variables)
    if has_offset or call["weights"] is not None or call["offset"] is not None:
        raise RlikeError("weights and offsets are not supported in a multistratum aov() fit")
    response, inner = deparse(call.formula.left), written.removeprefix("Error")
    with quiet():
        y, owners, labels, x = _design(
            f"{response} ~ {' + '.join(['1', *treatments])}", call, source
        )
        _, layers, layer_labels, basis = _design(f"{response} ~ {inner}", call, source)
    kept = independent_columns(basis, 1e-7)
    if len(kept) < basis.shape[1]:
        warn("Error() model is singular")
    rotated = decompose_columns(basis, kept).qty(np.column_stack([x, y]))
    homes = np.append(layers[kept], np.full(len(y) - len(kept), len(layer_labels)))
    names = (*layer_labels, "Within")
    strata = {names[k]: _stratum(rotated[homes == k], owners, labels) for k in np.unique(homes)[1:]}
    return StratifiedAov(call, float(y.mean()), strata)


def _design(
    formula: str, call: ModelCall, source: Variables
) -> tuple[Floats, Ints, tuple[str, ...], Floats]:
    """The response, each column's term, the terms' labels and the columns."""
    frame = formula_frame(formula, source, call.row_arguments, call["na_action"])
    check_frame(frame)
    y = numeric_response(frame, "aov")
    if y.ndim > 1 or frame.n_omitted:
        raise RlikeError("aov with Error() takes one response, and no missing values: use na_omit")
    named = {k: x for k, x in (call["contrasts"] or {}).items() if k in frame.terms.variable_names}
    design = plan_design(frame, named or None)
    columns = design.matrix(frame.values, frame.n_rows).block().T
    return y, design.assign, ("(Intercept)", *frame.terms.labels), columns


def _stratum(rotated: Floats, owners: Ints, labels: tuple[str, ...]) -> Stratum:
    """`rotated` is the stratum's part of the design, with that of the response beside it."""
    present = np.square(rotated[:, :-1]).sum(axis=0) > _ABSENT
    x, effects, balanced = rotated[:, :-1][:, present], rotated[:, -1], True
    kept = independent_columns(x, 1e-7)
    if rank := len(kept):
        parts = decompose_columns(x, kept)
        effects, balanced = parts.qty(effects), is_balanced(np.triu(parts.qr[:rank, :rank]))
    terms = [labels[k] for k in owners[present][kept]] + ["Residuals"] * (len(x) - rank)
    own = {term: effects[np.equal(terms, term)] for term in dict.fromkeys(terms)}
    return Stratum(
        {k: Squares(float(e @ e), len(e)) for k, e in own.items()}, x.shape[1], rank, balanced
    )
