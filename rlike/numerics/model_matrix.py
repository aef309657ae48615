"""A model matrix whose rows are made a block at a time, so that a large one is never held."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.threads import WORTH_A_THREAD, mapped, spans

#: Up to this many rows are one block. More are cut so that a block stays in the cache, but not so
#: finely that threads spend their time waiting for the interpreter.
BLOCK_ROWS = 4096
_BLOCK_CELLS = 2**18
_MOST_PARTS, _WIDEST_IN_PARTS = 16, 400
#: A matrix of at most this many cells is small: made once, and kept.
_SMALL_CELLS = 20_000
#: A sum keeps eleven digits if its parts are at most this many times as large.
MAX_CANCELLATION = 2e4

Rows = slice | Ints
Blocks = Iterable[tuple[slice, Floats]]
Result = TypeVar("Result")


def multiplied(numbers: Sequence[Floats], rows: Rows) -> Floats | float:
    """The row-wise product of some variables, or 1 if there are none."""
    return reduce(np.multiply, [x[rows] for x in numbers]) if numbers else 1.0


class ColumnRecipe(NamedTuple):
    """One column: a product of numeric variables. The intercept is the empty product."""

    position: int
    numbers: tuple[Floats, ...]


class ColumnGroup(NamedTuple):
    """Columns whose row i is `coding[cells[i]]` times a product of numeric variables."""

    positions: Ints
    numbers: tuple[Floats, ...]
    cells: Ints
    coding: Floats

    def times(self, coefficients: Floats, rows: Rows) -> Floats:
        """`(X @ coefficients).T` for these columns alone, given `coding @ coefficients`."""
        product = coefficients.T.take(self.cells[rows], axis=-1)
        return product * multiplied(self.numbers, rows) if self.numbers else product


class ModelMatrix:
    """The columns of a design, as recipes over the variables of the model frame.

    Methods that take a `shift` work on the columns less that row. With an intercept this is
    the same model, and far better conditioned. Only `ColumnRecipe`s are shifted: a group's columns
    stay sparse.
    """

    def __init__(
        self,
        n_rows: int,
        columns: Sequence[ColumnRecipe],
        groups: Sequence[ColumnGroup],
        intercept: bool,
    ) -> None:
        self.n_rows = n_rows
        self.columns = columns
        self.groups = groups
        self.intercept = intercept
        self.n_columns = len(columns) + sum(len(group.positions) for group in groups)
        is_small = n_rows <= BLOCK_ROWS and n_rows * self.n_columns <= _SMALL_CELLS
        #: All the rows as one block if the matrix is small, and otherwise None.
        self.whole = self._filled(slice(None), None) if is_small else None
        self._last_shifted: tuple[Floats | None, Any] = None, self.whole

    @classmethod
    def of(cls, columns: Sequence[Floats], n_rows: int, *, intercept: bool) -> ModelMatrix:
        """These columns, after a column of ones if `intercept`."""
        products: list[tuple[Floats, ...]] = [()] * intercept + [(x,) for x in columns]
        return cls(n_rows, [ColumnRecipe(*entry) for entry in enumerate(products)], (), intercept)

    def take(self, rows: Ints) -> ModelMatrix:
        """The matrix of these rows."""
        columns = [
            ColumnRecipe(c.position, tuple(x[rows] for x in c.numbers)) for c in self.columns
        ]
        groups = [
            g._replace(numbers=tuple(x[rows] for x in g.numbers), cells=g.cells[rows])
            for g in self.groups
        ]
        return ModelMatrix(len(rows), columns, groups, self.intercept)

    def select(self, positions: Ints) -> ModelMatrix:
        """The matrix of these columns, which are in increasing order."""
        if len(positions) == self.n_columns:
            return self
        moved = np.full(self.n_columns, -1)
        moved[positions] = np.arange(len(positions))
        columns = [
            ColumnRecipe(int(moved[c.position]), c.numbers)
            for c in self.columns
            if moved[c.position] >= 0
        ]
        groups = [
            g._replace(positions=moved[g.positions[wanted]], coding=g.coding[:, wanted])
            for g in self.groups
            if (wanted := moved[g.positions] >= 0).any()
        ]
        return ModelMatrix(self.n_rows, columns, groups, self.intercept and bool(moved[0] == 0))

    def beside(self, extra: Sequence[Floats]) -> ModelMatrix:
        """This matrix with more columns on its right."""
        added = [ColumnRecipe(j, (x,)) for j, x in enumerate(extra, self.n_columns)]
        return ModelMatrix(self.n_rows, [*self.columns, *added], self.groups, self.intercept)

    def block(self, rows: Rows = slice(None), shift: Floats | None = None) -> Floats:
        """Some rows, transposed so that each column of the design is contiguous."""
        if self.whole is None:
            return self._filled(rows, shift)
        return self.whole[:, rows].copy() if shift is None else self.whole[:, rows] - shift[:, None]

    def _whole_less(self, shift: Floats | None) -> Floats:
        """Not to be written to: a fit asks again at each step, with the same shift."""
        last, block = self._last_shifted
        if shift is not last:
            assert self.whole is not None
            block = self.whole if shift is None else self.whole - shift[:, None]
            self._last_shifted = shift, block
        return block  # type: ignore[no-any-return]

    def _filled(self, rows: Rows, shift: Floats | None, cells: Floats | None = None) -> Floats:
        size = len(range(self.n_rows)[rows]) if isinstance(rows, slice) else len(rows)
        shape = self.n_columns, size
        block = np.empty(shape) if cells is None else cells[: self.n_columns * size].reshape(shape)
        for position, numbers in self.columns:
            values = numbers[0][rows] if len(numbers) == 1 else multiplied(numbers, rows)
            if shift is None:
                block[position] = values
            else:
                np.subtract(values, shift[position], out=block[position])
        for group in self.groups:
            block[group.positions] = group.times(group.coding, rows)
        return block

    @property
    def _block_rows(self) -> int:
        return max(BLOCK_ROWS, _BLOCK_CELLS // max(self.n_columns, 4))

    def blocks(self, shift: Floats | None = None) -> Blocks:
        """Every row once, as `block` gives them."""
        if self.whole is not None and shift is not None:
            return [(slice(0, self.n_rows), self._whole_less(shift).copy())]
        return ((x, self.block(x, shift)) for x in spans(range(self.n_rows), self._block_rows))

    def in_parts(self, work: Callable[[Blocks], Result], shift: Floats | None) -> list[Result]:
        """`work` on the blocks of each part of the rows, on every core. No block may be kept.

        A very wide matrix is left whole, to BLAS's threads.
        """
        count, size = min(self.n_rows // WORTH_A_THREAD, _MOST_PARTS), self._block_rows
        if count < 2 or self.n_columns > _WIDEST_IN_PARTS:
            return [work(self.blocks(shift))]
        own = threading.local()

        def of_part(part: slice) -> Result:
            # Each thread fills the same memory again, since fresh pages cost more than the filling.
            if not hasattr(own, "cells"):
                own.cells = np.empty(self.n_columns * size)
            pieces = spans(range(self.n_rows)[part], size)
            return work((rows, self._filled(rows, shift, own.cells)) for rows in pieces)

        return mapped(of_part, spans(range(self.n_rows), -(-self.n_rows // count)))

    def each_block(self, work: Callable[[slice, Floats], object], shift: Floats | None) -> None:
        """Do something with each block, in any order."""
        self.in_parts(lambda blocks: list(starmap(work, blocks)), shift)

    def summed(self, term: Callable[[slice, Floats], Floats], shift: Floats | None) -> Floats:
        """The sum of an array that each block gives."""
        return reduce(np.add, self.in_parts(lambda x: reduce(np.add, starmap(term, x)), shift))

    @cached_property
    def split(self) -> Split:
        """The groups that are cheaper to handle by cell than by column, and the rest."""
        fewest = max(4, (len(self.columns) + len(self.groups)) // 2)
        wide = [g for g in self.groups if len(g.positions) >= fewest and self.n_rows > BLOCK_ROWS]
        positions = np.arange(self.n_columns)
        if not wide:
            return Split(None, positions, wide)
        positions = np.delete(positions, np.concatenate([group.positions for group in wide]))
        return Split(self.select(positions), positions, wide)

    def narrowed(self, shift: Floats | None) -> tuple[ModelMatrix, Floats | None]:
        """The matrix and a shift without the wide groups."""
        narrow, positions, _ = self.split
        return narrow or self, None if shift is None else shift[positions]

    def times(self, coefficients: Floats, shift: Floats | None = None) -> Floats:
        """`X @ coefficients`, for a vector or a matrix of coefficients."""
        if self.whole is not None:
            return np.asarray(self._whole_less(shift).T.dot(coefficients))
        _, positions, wide = self.split
        narrow = coefficients[positions].T
        by_cell = [group.coding @ coefficients[group.positions] for group in wide]
        product = np.empty((*coefficients.shape[1:], self.n_rows))

        def multiply(rows: slice, block: Floats) -> None:
            np.matmul(narrow, block, out=product[..., rows])
            for group, table in zip(wide, by_cell, strict=True):
                product[..., rows] += group.times(table, rows)

        matrix, shift = self.narrowed(shift)
        matrix.each_block(multiply, shift)
        return product.T

    def squared_norms(self, transform: Floats, shift: Floats | None = None) -> Floats:
        """The squared length of each row of `X @ transform`."""
        norms = np.empty(self.n_rows)
        self.each_block(lambda rows, block: _measure(transform, block, norms[rows]), shift)
        return norms

    def times_and_squared_norms(
        self, coefficients: Floats, transform: Floats, shift: Floats
    ) -> tuple[Floats, Floats]:
        """Both from one pass, for a vector of coefficients and a matrix with no wide group."""
        product, norms = np.empty(self.n_rows), np.empty(self.n_rows)

        def find(rows: slice, block: Floats) -> None:
            np.matmul(coefficients, block, out=product[rows])
            _measure(transform, block, norms[rows])

        self.each_block(find, shift)
        return product, norms

    def squared_norms_by_cell(self, transform: Floats, shift: Floats) -> Floats:
        """`squared_norms` without expanding wide groups, but in rows where that loses digits."""
        _, positions, wide = self.split
        if not wide:
            return self.squared_norms(transform, shift)
        narrow = transform[positions]
        by_cell = [group.coding @ transform[group.positions] for group in wide]
        for group, table in zip(wide, by_cell, strict=True):
            if self.intercept and not group.numbers:
                # A rare baseline gives the intercept a large part that the other levels cancel.
                typical = np.median(table, axis=0)
                table -= typical
                narrow[0] += typical
        norms = np.empty(self.n_rows)
        # In orthonormal coordinates, so that collinearity among these columns is not squared.
        axes, coordinates = np.linalg.qr(narrow.T)
        across = [2 * table @ axes for table in by_cell]

        def measure(rows: slice, block: Floats) -> None:
            block = coordinates @ block
            moved = block.copy()
            for group, table in zip(wide, across, strict=True):
                moved += group.times(table, rows)
            np.einsum("ij,ij->j", moved, block, out=norms[rows])

        matrix, narrow_shift = self.narrowed(shift)
        matrix.each_block(measure, narrow_shift)
        squares = np.zeros(self.n_rows)
        for i, (first, table) in enumerate(zip(wide, by_cell, strict=True)):
            own = np.einsum("ij,ij->i", table, table)
            squares += own[first.cells] * multiplied(first.numbers * 2, slice(None))
            for second, other in zip(wide[:i], by_cell, strict=False):
                shared = (2 * table @ other.T).take(first.cells * len(other) + second.cells)
                norms += shared * multiplied(first.numbers + second.numbers, slice(None))
        norms += squares
        squares /= MAX_CANCELLATION
        if len(rows_lost := np.flatnonzero(squares > norms)):
            norms[rows_lost] = self.take(rows_lost).squared_norms(transform, shift)
        return norms


def _measure(transform: Floats, block: Floats, norms: Floats) -> None:
    moved = transform.T @ block
    np.einsum("ij,ij->j", moved, moved, out=norms)


class Split(NamedTuple):
    """A matrix as its `wide` groups and the `narrow` rest, which is None if that is all of it."""

    narrow: ModelMatrix | None
    positions: Ints
    wide: Sequence[ColumnGroup]
