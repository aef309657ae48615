"""A fit as R code: its raw variables, its options and its call, and never its model matrix."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.bridge.callable_names import checked_functions, python_function_error
from rlike.bridge.quoting import expression_code, name_code, string_code
from rlike.bridge.used_columns import Place, UsedColumns
from rlike.bridge.vectors import (
    Send,
    frame_code,
    indented,
    list_code,
    row_names_code,
    vector_code,
)
from rlike.dispatch import use_method
from rlike.errors import RlikeError
from rlike.formulas.contrasts import as_coding
from rlike.formulas.frame import RowArguments
from rlike.mass.negative_binomial_fit import NegativeBinomialFit
from rlike.mass.robust_fit import RobustFit
from rlike.models.families import Family
from rlike.models.fit import Fit, Model, needs, offers
from rlike.models.generalised import GeneralisedFit
from rlike.models.linear import LinearFit
from rlike.models.protocols import Rows
from rlike.numerics.negative_binomial import NegativeBinomialResponse
from rlike.printing.options import current
from rlike.syntax import tree
from rlike.values import coerce
from rlike.values.vectors import Factor, Matrix, Numeric, Record, Value, Vector

#: Up to this many residual degrees of freedom, a summary prints each residual under its label.
_FEW_DEGREES = 5
#: R's package for the functions in a package of rlike's, where it is not stats.
_PACKAGES = {"mass": "MASS"}


def fit_code(fit: Rows, send: Send) -> str:
    """One R expression whose value is the fit. It leaves no variable and no option behind."""
    return _Description(fit, send).code()


def has_summary(fit: Rows) -> bool:
    """Whether `summary` applies, as it does not to `lm_gls`."""
    try:
        use_method("summary", fit)
    except RlikeError:
        return False
    return True


def printing_options_code() -> str:
    """The R list of the options that decide how a summary is printed."""
    now = current()
    return (
        f"list(digits = {now.digits}, scipen = {now.scipen}, width = {now.width},"
        f' show.signif.stars = {str(now.show_signif_stars).upper()}, OutDec = ".")'
    )


class _Description:
    def __init__(self, fit: Rows, send: Send) -> None:
        self.fit, self.call, self.send = fit, fit.call, send
        if offers(fit, NegativeBinomialFit):
            self.call = fit.given_call.with_formula(fit.call.formula)
        self.source = copy.copy(fit.frame.source)  # Reading a Series can change its labels.
        self.labels = self.source.labels_for(fit.frame.n_source_rows)
        given = self.call.row_arguments._asdict()
        self.text_arguments = [name for name, x in given.items() if isinstance(x, str)]
        roots = [fit.frame.terms.formula, *(self.call.written[k] for k in self.text_arguments)]
        self.nodes = [node for root in roots for node in tree.walk(root)]
        self.functions = checked_functions(self.nodes, self.source.functions)
        self.names = {node.name for node in self.nodes if isinstance(node, tree.Name)}
        terms = fit.frame.terms
        in_model = {0, *terms.offsets, *(v for term in terms.terms for v in term)}
        variables = enumerate(terms.variables)
        needed = [node for v, node in variables if v in in_model or not isinstance(node, tree.Name)]
        coded = map(tree.Name, self.call["contrasts"] or ())
        self.used = UsedColumns([*needed, *coded, *roots[1:]], self.source)
        #: The code of each variable that the call can see.
        self.variables: dict[str, str] = {}

    def code(self) -> str:
        for name in self.source.outside:
            if name in self.names and name not in self.source.columns:
                self.variables[name] = self._value(self.source.value(name), (name,))
        shown = self.call.node
        arguments = {k: self._argument(k) for k in self.call.defaults if k in self.call.written}
        if "data" not in arguments and not self.labels.equals(_numbered(len(self.labels))):
            arguments["data"] = self._bound("rows", self._data())
        named = (tree.Argument(k.replace("_", "."), node) for k, node in arguments.items())
        made = tree.Call(shown.function, (shown.arguments[0], *named))
        own_call = f".fit$call <- quote({expression_code(self.fit.call.node)})"
        amendments = [] if made == shown else [own_call]
        amendments += self._relabelling()
        call = expression_code(made)
        lines = [
            f".saved <- options({self._options()})",
            "on.exit(options(.saved))",
            *(f"{name_code(name)} <- {code}" for name, code in self.variables.items()),
            *([f".fit <- {call}", *amendments, ".fit"] if amendments else [call]),
        ]
        code = f"local({{\n{indented(lines)}\n}})"
        homes = dict.fromkeys(sorted(self.functions & {"bs", "ns"}), "splines")
        if (package := _package_of(type(self.fit))) != "stats":
            homes[shown.function] = package
        imports = ", ".join(f"{name} = {home}::{name}" for name, home in homes.items())
        return f"with(list({imports}), {code})" if imports else code

    def _options(self) -> str:
        """The default contrasts of the time of the fit show in what its factors were given."""
        frame, contrasts = self.fit.frame, list(current().contrasts)
        names, given = frame.terms.variable_names, self.call["contrasts"] or ()
        for node, name, value in zip(frame.terms.variables, names, frame.values, strict=True):
            chosen = self.fit.design.contrasts.get(name)
            is_attached = isinstance(value, Factor) and value.contrasts is not None
            is_default = not is_attached or (isinstance(node, tree.Call) and not node.arguments[1:])
            if isinstance(chosen, str) and is_default and name not in given:
                contrasts[isinstance(value, Factor) and value.ordered] = chosen
        return (
            f"contrasts = c({', '.join(map(string_code, contrasts))}),"
            f" na.action = {string_code(frame.na_action)}"
        )

    def _argument(self, argument: str) -> tree.Node:
        """The argument as it is written in the Call line, if R can be made to read it so."""
        written = self.call.written[argument]
        if argument in self.text_arguments or argument not in ("data", *self.call.given):
            return written
        if argument == "data":
            code = self._data()
        else:
            value = self.call[argument]
            if self._speaks_for_itself(written, value):
                return written
            code = self._setting(argument, value)
        return self._bound(written.name if isinstance(written, tree.Name) else argument, code)

    def _speaks_for_itself(self, written: tree.Node, value: Any) -> bool:
        """Whether the argument is made of constants and of functions that R has too."""
        if isinstance(written, tree.Name):
            is_hidden = written.name in self.variables
            is_in_stats = _is_ours(value) and _package_of(value) == "stats"
            return is_in_stats and written.name == _r_name(value) and not is_hidden
        if isinstance(value, str) and value.startswith("psi"):
            return False
        if isinstance(value, Family) and value.family.startswith("Negative"):
            return False
        if isinstance(written, tree.Call) and written.function == "list":
            pairs = zip(tree.children(written), value.values(), strict=True)
            return all(self._speaks_for_itself(*pair) for pair in pairs)
        return not any(isinstance(node, tree.Name) for node in tree.walk(written))

    def _bound(self, name: str, code: str) -> tree.Name:
        """A variable for the code, under this name unless the model has another use for it."""
        while name in self.variables or name in self.names or name in (".saved", ".fit"):
            name += "_"
        self.variables[name] = code
        return tree.Name(name)

    def _setting(self, argument: str, value: Any) -> str:
        if argument == "family":
            return _family_code(needs(self.fit, GeneralisedFit, "to_r").family)
        if argument == "na_action":
            return string_code(self.fit.frame.na_action)
        if isinstance(value, Model):  # The fit that `rlm` starts from.
            return self._item(argument, value.coefficients)
        if argument == "psi":
            value = needs(self.fit, RobustFit, "to_r").psi.func
            if not _is_ours(value):
                raise python_function_error("'psi'", "pass psi_huber, psi_hampel or psi_bisquare")
        if isinstance(value, Mapping):
            return list_code({str(k): self._item(str(k), item) for k, item in value.items()})
        if argument in RowArguments._fields:
            return self._value(self.source.read(value, argument), None)
        return self._item(argument, value)

    def _item(self, name: str, value: Any) -> str:
        """A coding of a factor, or some numbers that do not go by row."""
        if isinstance(value, str):
            return string_code(value.replace("_", "."))
        if _is_ours(value):
            return f"{_package_of(value)}::{name_code(_r_name(value))}"
        if callable(value):
            raise python_function_error(
                f"the contrast of '{name}'", "pass the matrix that it gives"
            )
        numbers = np.array(value, dtype=float, ndmin=1)
        if numbers.ndim == 1:
            return self.send(numbers)
        return vector_code(as_coding(value), self.send)

    def _data(self) -> str:
        """The columns that the model reads, in the data's order, which `.` depends on."""
        table, read = self.source.table, self.source.columns
        order = [name for name in (*(table.names if table else ()), *read) if name in read]
        used = {name: read[name] for name in order if name in self.names}
        columns = {name: self._value(vector, (name,)) for name, vector in used.items()}
        if any(len(vector) != len(self.labels) for vector in used.values()):
            return list_code(columns)
        return frame_code(columns, row_names_code(self.labels, self.send))

    def _value(self, value: Value, place: Place | None) -> str:
        """What the model read of the value at a place. With no place, all of it."""
        if value is None:
            return "NULL"
        if not isinstance(value, Record):
            return vector_code(self._masked(value, place) if place else value, self.send)
        if isinstance(value.source, Fit):
            return fit_code(needs(value.source, Rows, "to_r", several_responses=True), self.send)
        return self._record(value, place)

    def _masked(self, vector: Vector, place: Place) -> Vector:
        if not self.used.includes(place):
            # The model still drops the rows that are missing in `id`, given `y ~ . - id`.
            return Numeric(np.where(coerce.missing(vector), np.nan, 0))
        if not isinstance(vector, Matrix):
            return vector
        is_read = [self.used.includes((*place, j)) for j in range(vector.values.shape[1])]
        names = vector.column_names and tuple(np.where(is_read, vector.column_names, "").tolist())
        return type(vector)(np.where(is_read, vector.values, np.nan), names)

    def _record(self, record: Record, place: Place | None) -> str:
        """A column that was not read keeps its position, for `d[, 2]`, and nothing else."""
        codes, values = {}, []
        for j, name in enumerate(record.names):
            inner = place and (*place, j)
            if inner is None or self.used.includes(inner):
                values.append(_readable_field(record, name))
                if values[-1] is not None:
                    codes[j] = self._value(values[-1], inner)
        values = [value for value in values if value is not None]
        values = values or [_readable_field(record, name) for name in record.names[:1]]
        lengths = {None if isinstance(v, Record | None) else len(v) for v in values}
        n_rows = lengths.pop() if len(lengths) == 1 else None
        blank = "NULL" if n_rows is None else f"rep(NA, {n_rows})"
        columns = {
            name if j in codes else f".unread{j + 1}": codes.get(j, blank)
            for j, name in enumerate(record.names)
        }
        if n_rows is None:
            return list_code(columns)
        labels = self.labels if n_rows == len(self.labels) else _numbered(n_rows)
        return frame_code(columns, row_names_code(labels, self.send))

    def _relabelling(self) -> list[str]:
        """R numbers repeated labels, which shows where a summary lists the residuals."""
        fit = self.fit
        is_listed = offers(fit, LinearFit) and 0 < fit.df_residual <= _FEW_DEGREES
        if not is_listed or not has_repeated_labels(fit):
            return []
        names = "names" if fit.rows.y.ndim == 1 else "rownames"
        labels = self.send(list(map(str, fit.frame.labels)))
        return [f"{names}(.fit$residuals) <- {labels}[seq_len(NROW(.fit$residuals))]"]


def has_repeated_labels(fit: Rows) -> bool:
    """Whether R has to number some labels, in the data or after a subset that repeats rows."""
    labels = fit.frame.source.labels_for(fit.frame.n_source_rows)
    is_unique = labels.is_unique and fit.frame.selected_labels.is_unique
    return not is_unique or (labels.dtype == object and len(set(map(str, labels))) < len(labels))


def _family_code(family: Family) -> str:
    link = f"link = {string_code(family.link)}"
    if isinstance(family.distribution, NegativeBinomialResponse):
        return f"MASS::negative.binomial({family.distribution.theta!r}, {link})"
    variance = f", variance = {string_code(family.varfun)}" if family.varfun else ""
    return f"{family.family}({link}{variance})"


def _readable_field(record: Record, name: str) -> Value:
    """A column that cannot be read was not used."""
    try:
        return record.field(name)
    except RlikeError:
        return None


def _numbered(n_rows: int) -> pd.Index[Any]:
    return pd.RangeIndex(1, n_rows + 1)


def _is_ours(value: object) -> bool:
    return callable(value) and getattr(value, "__module__", "").startswith("rlike.")


def _package_of(ours: Any) -> str:
    return _PACKAGES.get(ours.__module__.removeprefix("rlike.").partition(".")[0], "stats")


def _r_name(function: Any) -> str:
    return str(function.__name__).replace("_", ".")
