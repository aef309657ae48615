"""A model and those that are one term away from it: the ground of `drop1`, `add1` and `step`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from rlike.arrays import Ints
from rlike.errors import RlikeError, warn
from rlike.formulas.design import Design
from rlike.formulas.terms import Terms, expand
from rlike.models.protocols import Factored
from rlike.models.submodels import Submodel, term_columns
from rlike.numerics.distributions import f_upper_tail
from rlike.stats.anova_cells import Cells, ratio
from rlike.stats.term_scope import term_sets
from rlike.syntax.parse import parse
from rlike.syntax.tree import Tilde


class Criterion(NamedTuple):
    """R's `scale`, `k` and `test`."""

    scale: float
    k: float
    test: str


class Neighbourhood(ABC):
    """Its tables have a row for the model itself, and then one for each term."""

    design: Design
    deviance: float
    n_rows: int
    #: The rows of positive weight.
    nobs: int
    df_residual: int

    @property
    def terms(self) -> Terms:
        """The model's expanded formula."""
        return self.design.terms

    @abstractmethod
    def aic(self, criterion: Criterion) -> float:
        """What `extractAIC` gives for the model."""

    @abstractmethod
    def deletions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        """The columns of `drop1`."""

    @abstractmethod
    def additions(self, labels: Sequence[str], criterion: Criterion) -> dict[str, Cells]:
        """The columns of `add1`."""

    @abstractmethod
    def moved(self, formula: Tilde) -> Self:
        """The neighbourhood of another formula on the same data."""

    @abstractmethod
    def fitted(self) -> Factored:
        """The model as a fit."""

    def own_columns(self, labels: Sequence[str]) -> list[Ints]:
        """The columns of each of the model's terms."""
        columns = dict(zip(self.terms.labels, term_columns(self.design)[1:], strict=True))
        return [columns[label] for label in labels]

    def combined_columns(
        self, design: Design, n_rows: int, labels: Sequence[str]
    ) -> tuple[Ints, list[Ints]]:
        """In the design that has every new term: the model's columns, and each term's new ones.

        R codes each term as it is coded there, whatever it would be in a model of its own.
        """
        if n_rows < self.n_rows:
            warn(f"using the {n_rows}/{self.n_rows} rows from a combined fit")
        numbers = {term: i for i, term in enumerate(term_sets(design.terms).values(), 1)}
        own = {0, *(numbers[term] for term in term_sets(self.terms).values())}
        columns, groups = term_columns(design), []
        for label in labels:
            number = numbers.get(_one_term(label))
            if number is None:
                raise RlikeError(f"'{label}' in the scope is not a single term")
            groups.append(columns[number][:0] if number in own else columns[number])
        return np.concatenate([columns[number] for number in sorted(own)]), groups

    def f_columns(self, models: Sequence[Submodel], changes: Cells) -> dict[str, Cells]:
        """F tests of each change in deviance, against the larger model of the pair."""
        base, *others = models
        statistics: Cells = [None]
        tails: Cells = [None]
        for model, change in zip(others, changes[1:], strict=True):
            df = model.rank - base.rank
            if not df or change is None:
                statistics.append(None)
                tails.append(None)
                continue
            df_error = self.df_residual - max(df, 0)
            variance = ratio((model if df > 0 else base).deviance, df_error)
            statistics.append(f := ratio(change / abs(df), variance))
            tails.append(f_upper_tail(f, abs(df), df_error))
        return {"F value": statistics, "Pr(>F)": tails}


@lru_cache(maxsize=4096)
def _one_term(label: str) -> frozenset[str]:
    found = list(term_sets(expand(Tilde(None, parse(label)))).values())
    return found[0] if len(found) == 1 else frozenset()
