"""From a formula's tree to its variables and terms, as R's `terms` expands them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rlike.caller.origin import Origin
from rlike.errors import RlikeError, warn
from rlike.limits import MAX_TERMS
from rlike.syntax.deparse import deparse, term_label
from rlike.syntax.parse import parse
from rlike.syntax.rewrite import DOT, names_in, substitute_dot, sum_of
from rlike.syntax.tree import Call, Chain, Group, Literal, Name, Node, Tilde, Unary, children

#: A term as the positions of its variables in `Terms.variables`, in increasing order.
Term = tuple[int, ...]

_TERM_OPERATORS = {"+", "-", "*", "/", ":", "^", "%in%"}


@dataclass(frozen=True, eq=False)
class Terms:
    """An expanded formula."""

    #: The formula with `.` written out.
    formula: Tilde
    #: Every expression that the formula names, the response first, even if no term uses it.
    variables: tuple[Node, ...]
    #: Lowest order first, and as written within an order.
    terms: tuple[Term, ...]
    intercept: bool
    #: Positions of the `offset()` variables.
    offsets: tuple[int, ...]

    @property
    def has_response(self) -> bool:
        """Whether the formula is two-sided."""
        return self.formula.left is not None

    @cached_property
    def variable_labels(self) -> tuple[str, ...]:
        """Each variable as it appears in the names of coefficients."""
        return tuple(map(term_label, self.variables))

    @cached_property
    def variable_names(self) -> tuple[str, ...]:
        """Each variable as the model frame names it, where a bare name has no back-ticks."""
        pairs = zip(self.variables, self.variable_labels, strict=True)
        return tuple(node.name if isinstance(node, Name) else label for node, label in pairs)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """R's term labels."""
        return tuple(":".join(self.variable_labels[v] for v in term) for term in self.terms)

    @cached_property
    def term_names(self) -> tuple[frozenset[str], ...]:
        """For each term, the names of the data's variables in it."""
        names = [names_in(node) for node in self.variables]
        return tuple(frozenset().union(*(names[v] for v in term)) for term in self.terms)

    @cached_property
    def needs_dummies(self) -> tuple[frozenset[int], ...]:
        """For each term, the variables that contrasts cannot code.

        Contrasts will do when the rest of the term lies within some earlier term.
        """
        holders: dict[int, set[int]] = {}
        result = []
        for i, term in enumerate(self.terms):
            earlier = {v: holders.setdefault(v, set()) for v in term}
            margins = {v: [earlier[u] for u in term if u != v] for v in term}
            lacking = (v for v, rest in margins.items() if rest and not set.intersection(*rest))
            result.append(frozenset(lacking))
            for held in earlier.values():
                held.add(i)
        return tuple(result)

    def simplified(self, terms: Iterable[Term] | None = None) -> Tilde:
        """The formula as a plain sum, as `update` writes it, of all the terms or of some."""
        parts = [self._written(term) for term in (self.terms if terms is None else terms)]
        parts += [self.variables[v] for v in self.offsets]
        one = Literal(1.0, "double")
        parts = parts or [one]
        if self.intercept:
            return Tilde(self.formula.left, sum_of(parts))
        operators = ("+",) * (len(parts) - 1) + ("-",)
        return Tilde(self.formula.left, Chain((*parts, one), operators))

    def _written(self, term: Term) -> Node:
        nodes = [self.variables[v] for v in term]
        nodes = [Group(node) if isinstance(node, Chain | Unary) else node for node in nodes]
        return nodes[0] if len(nodes) == 1 else Chain(tuple(nodes), (":",) * (len(nodes) - 1))


class Placed(Tilde):
    """A formula that knows where it was made."""

    origin: Origin

    @classmethod
    def at(cls, origin: Origin, formula: Tilde) -> Placed:
        """The formula, with its names to be looked up at `origin`."""
        placed = cls(*formula)
        placed.origin = origin
        return placed

    def __reduce__(self) -> tuple[type[Tilde], tuple[object, ...]]:
        return Tilde, tuple(self)


def parse_formula(text: str) -> Tilde:
    """The tree of formula text."""
    if not isinstance(text, str):
        raise RlikeError(
            f'invalid formula: expected text such as "y ~ x", not {type(text).__name__}'
        )
    tree = parse(text)
    while isinstance(tree, Group):
        tree = tree.inner
    if not isinstance(tree, Tilde):
        raise RlikeError(f"invalid formula {text!r}: it has no '~'")
    if isinstance(tree.left, Tilde) or isinstance(tree.right, Tilde):
        raise RlikeError(f"invalid formula {text!r}: it has more than one '~'")
    if "**" in text:
        _warn_of_idle_powers(tree.right)
    return tree if (origin := getattr(text, "origin", None)) is None else Placed.at(origin, tree)


def _warn_of_idle_powers(node: Node) -> None:
    """Whoever writes Python's `**` after one variable means arithmetic, and R drops it."""
    match node:
        case Chain((Name() | Call() as base, power), ("^",)) if base != DOT:
            warn(
                f"in a formula, {deparse(node)} crosses {deparse(base)} with itself, which adds"
                f" nothing: for the power, write I({deparse(base)}^{deparse(power)})"
            )
        case Chain() | Group():
            for child in children(node):
                _warn_of_idle_powers(child)


def updated(old: Tilde, new: Tilde) -> Tilde:
    """R's `update.formula`: each `.` stands for that side of the old formula."""
    left = old.left
    if new.left is not None:
        left = new.left if old.left is None else substitute_dot(new.left, old.left)
    return expand(Tilde(left, substitute_dot(new.right, old.right))).simplified()


@lru_cache(maxsize=256)
def expand(formula: Tilde, columns: tuple[str, ...] | None = None) -> Terms:
    """The terms of a formula, in which `.` is the `columns` that the response does not use."""
    expansion = _Expansion(formula.left, columns)
    found = expansion.terms_of(formula.right, adding=True)
    variables = tuple(expansion.variables)
    first = int(formula.left is not None)
    offsets = {v for v in range(first, len(variables)) if _is_offset(variables[v])}
    terms = sorted((term for term in found if offsets.isdisjoint(term)), key=len)
    if expansion.dot:
        formula = Tilde(formula.left, substitute_dot(formula.right, sum_of(expansion.dot)))
    return Terms(formula, variables, tuple(terms), expansion.intercept, tuple(sorted(offsets)))


def _is_offset(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "offset" and node.package is None


class _Expansion:
    """One walk over a right-hand side, which meets the variables and the intercept in order."""

    def __init__(self, response: Node | None, columns: Sequence[str] | None) -> None:
        self.response = response
        self.columns = columns
        self.variables: dict[Node, int] = {} if response is None else {response: 0}
        self.intercept = True
        self.dot: list[Node] = []

    def terms_of(self, node: Node, adding: bool) -> list[Term]:
        match node:
            case Group(inner) | Unary("+", inner):
                return self.terms_of(inner, adding)
            case Unary("-", inner):
                self.terms_of(inner, not adding)
                return []
            case Literal(value, kind):
                if kind != "null":
                    self._set_intercept(node, value, adding)
                return []
            case Chain(_, operators) if operators[0] in ("+", "-"):
                return self._sum(node, adding)
            case Chain(_, operators) if operators[-1] in _TERM_OPERATORS:
                return self._product(node, adding)
            case Chain(_, operators) if operators[0] in ("|", "||"):
                raise _bar_error(node)
        if node == DOT:
            return [self._variable(name) for name in self._dot()]
        return [self._variable(node)]

    def _variable(self, node: Node) -> Term:
        return (self.variables.setdefault(node, len(self.variables)),)

    def _set_intercept(self, node: Node, value: object, adding: bool) -> None:
        if value not in (0, 1):
            raise RlikeError(
                f"invalid model formula in ExtractVars: the constant {deparse(node)} is not a term;"
                " arithmetic goes inside I(), and odd names between back-ticks"
            )
        self.intercept = bool(value) == adding

    def _dot(self) -> list[Node]:
        if self.columns is None:
            raise RlikeError("'.' in formula and no 'data' argument")
        used = names_in(self.response) if self.response else ()
        self.dot = [Name(name) for name in self.columns if name not in used]
        _refuse_too_many(len(self.dot))
        return self.dot

    def _sum(self, node: Chain, adding: bool) -> list[Term]:
        terms: dict[Term, None] = {}
        for operator, operand in zip(("+", *node.operators), node.operands, strict=True):
            if operator == "+":
                terms.update(dict.fromkeys(self.terms_of(operand, adding)))
                _refuse_too_many(len(terms))
            else:
                for term in self.terms_of(operand, not adding):
                    terms.pop(term, None)
        return list(terms)

    def _product(self, node: Chain, adding: bool) -> list[Term]:
        from rlike.formulas import algebra

        # In `a %% b %in% c`, what stands left of the last arithmetic operator is one variable.
        start = max(i for i, op in enumerate(("", *node.operators)) if op not in _TERM_OPERATORS)
        head = Chain(node.operands[: start + 1], node.operators[:start])
        terms = self.terms_of(head if start else node.operands[0], adding)
        for operator, operand in zip(
            node.operators[start:], node.operands[start + 1 :], strict=True
        ):
            if operator == "^":
                terms = algebra.power(terms, _exponent(operand))
            else:
                terms = algebra.combine(operator, terms, self.terms_of(operand, adding))
        return terms


def _bar_error(node: Chain) -> RlikeError:
    """R's `lm` takes the bar for "or", and silently fits a model that nobody meant."""
    return RlikeError(
        f"invalid term {deparse(node)}: rlike fits no random effects, and absorbs no fixed ones."
        " For a mixed model, use statsmodels' mixedlm or R's lme4. For fixed effects, add"
        " factor(g) as a term, or use pyfixest, which also takes instruments."
        " A logical 'or' goes inside I()"
    )


def _refuse_too_many(n_terms: int) -> None:
    if n_terms > MAX_TERMS:
        raise RlikeError(f"the formula has more than {MAX_TERMS:,} terms")


def _exponent(node: Node) -> int:
    match node:
        case Literal(int() | float() as value) if 2 <= value < 2**31:
            return int(value)
    raise RlikeError(
        f"invalid power in formula: ^{deparse(node)} must be a whole number of at least 2;"
        " a power of a variable goes inside I()"
    )
