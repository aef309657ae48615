"""Random R programs in the subset that the porter supports. None of them stops in R."""

import random

#: Names that clash with Python's words, rlike's functions or one another.
_NAMES = "a b x y c t df mean lambda is None r.sq r_sq range l R base sum data in.1"
_NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "10",
    "1000",
    "0.5",
    "2.25",
    "2L",
    "100000",
    "NA_real_",
    "50000",
]
_ARITHMETIC = ["+", "-", "*", "/", "+", "-", "*", "%%", "%/%"]
_COMPARISONS = ["<", ">", "==", "!=", ">=", "<="]


class _Writer:
    """Keeps each variable a number, a vector of six or a frame of six rows.

    A frame's doubles get a fraction, since whole ones beside an NA would count as integers.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        names = self.random.sample(_NAMES.split(), 9)
        self.numbers, self.vectors, self.frames = names[:3], names[3:6], names[6:8]
        self.counter, self.functions = names[8], []

    def one_of(self, *makers):
        chosen = self.random.choice(makers)
        return chosen() if callable(chosen) else chosen

    def pick(self, options):
        return self.random.choice(options)

    def number(self, depth=2):
        if not depth:
            return self.pick(self.numbers * 3 + _NUMBERS)
        n, v = (lambda: self.number(depth - 1)), (lambda: self.vector(depth - 1))
        return self.one_of(
            n,
            lambda: f"{n()} {self.pick(_ARITHMETIC[:7])} {n()}",
            lambda: f"({n()} {self.pick(_ARITHMETIC)} {self.pick(_NUMBERS[1:9])})",
            lambda: f"-{self.number(0)}^{self.pick(['2', '-1', '0.5'])}",
            lambda: f"{self.pick(['sum', 'mean', 'max', 'length', 'median'])}({v()})",
            lambda: f"sum({self.truths(depth - 1)}, na.rm = TRUE)",
            lambda: f"({v()})[{self.random.randint(1, 7)}]",
            lambda: f"{self.pick(self.frames)}[{self.random.randint(1, 6)}, 'u']",
            lambda: f"(if ({self.test(depth - 1)}) {n()} else {n()})",
            lambda: f"{self.pick(self.functions)}({v()})" if self.functions else n(),
            lambda: f"with({self.pick(self.frames)}, mean(u) + {self.number(0)})",
            lambda: f"(length({v()}) {self.pick('+-*')} {self.pick(['1', '99994', '2L'])})",
            lambda: f"tryCatch(checked({n()}), error = function(e) {self.number(0)})",
        )

    def vector(self, depth=2):
        if not depth:
            column = f"{self.pick(self.frames)}${self.pick(['u', 'w.1', 'w'])}"
            return self.pick([*self.vectors, column, "(1:6)"])
        n, v = (lambda: self.number(depth - 1)), (lambda: self.vector(depth - 1))
        return self.one_of(
            v,
            lambda: f"{v()} {self.pick(_ARITHMETIC[:7])} {self.one_of(v, n, 'c(1, -2)')}",
            lambda: f"{self.pick(['rev', 'abs', 'cumsum', 'unname'])}({v()})",
            lambda: f"({v()})[{self.pick(['6:1', 'c(2, 2, 5, 1, 3, 4)', f'order({v()})'])}]",
            lambda: f"c(({v()})[-1], {n()})",
            lambda: f"ifelse({self.truths(depth - 1)}, {v()}, {n()}) + 0",
            lambda: f"sapply({v()}, function(k) k * {self.number(0)})",
            lambda: f"round(rnorm(6), 2) + {self.number(0)}",
            lambda: f"(({v()}) |> rev())",
        )

    def truths(self, depth):
        def comparison():
            other = self.one_of(lambda: self.vector(depth), lambda: self.number(depth))
            return f"{self.vector(depth)} {self.pick(_COMPARISONS)} {other}"

        joined = f"{comparison()} {self.pick('&|')} {comparison()}"
        return self.one_of(comparison, f"!{comparison()}", joined, f"is.na({self.vector(depth)})")

    def test(self, depth):
        def one():
            return f"isTRUE({self.number(depth)} {self.pick(_COMPARISONS)} {self.number(depth)})"

        return self.one_of(one, f"!{one()}", f"{one()} {self.pick(['&&', '||'])} {one()}")

    def shown(self):
        value = self.one_of(self.number, self.vector, lambda: self.pick(self.frames))
        return self.one_of(
            f"print({value})",
            value,
            self.truths(1),
            f"{self.number(1)} > {self.number(1)}",
            f"cat({self.number()}, '\\n')",
        )

    def assignment(self):
        vector, frame, place = self.pick(self.vectors), self.pick(self.frames), self.pick("123456")
        return self.one_of(
            lambda: f"{self.pick(self.numbers)} {self.pick(['<-', '='])} {self.number()}",
            lambda: f"{self.vector()} -> {vector}",
            lambda: f"{vector} <- {self.pick(self.vectors)}",
            lambda: f"{frame} <- {self.pick(self.frames)}",
            lambda: f"{frame} <- {frame}[order({self.vector(1)}), ]",
            lambda: f"{vector}[{place}] <- {self.number()}",
            lambda: f"{vector}[which({self.truths(0)})] <- {self.number(1)}",
            lambda: f"{frame}$u <- ({self.vector()}) + 0.125",
            lambda: f"{frame}$u[{place}] <- 0.125 + ({self.number()})",
            lambda: f"names({vector}) <- letters[1:6]",
        )

    def block(self, depth):
        return "{\n" + "\n".join(self.statement(depth - 1) for _ in range(2)) + "\n}"

    def statement(self, depth=2):
        if not depth or self.random.random() < 0.6:
            return self.one_of(self.shown, self.assignment)
        i = self.counter
        return self.one_of(
            lambda: f"if ({self.test(1)}) {self.block(depth)} else {self.block(depth)}",
            lambda: f"for ({i} in {self.pick(['1:2', '1:0', 'seq_len(0)'])}) {self.block(depth)}",
            lambda: f"for ({i} in {self.vector(0)}) {{ if ({self.test(0)}) next; print({i}) }}",
            self.filling,
            self.counting,
            lambda: (
                f"tryCatch({{ {self.assignment()}; checked({self.number(1)}); {self.assignment()}"
                f" }}, error = function({i}) cat(conditionMessage({i})),"
                f" finally = {self.block(depth)})"
            ),
            lambda: f"print(class(try(checked({self.number(1)}), silent = TRUE)) == 'try-error')",
            lambda: f"repeat {{ {self.assignment()}; break }}",
            lambda: f"switch({self.pick(['1', '2', '3'])}, {self.block(depth)}, {self.shown()})",
        )

    def filling(self):
        """A loop over a new vector, whose subscripts may or may not be inside it."""
        i, size, copy = self.counter, self.pick("456"), self.pick(["", "kept <- filled;"])
        start = self.pick([f"numeric({size})", f"round(rnorm({size}), 2)", f"rep(1, {size})"])
        values = self.pick(["2:4", "2:6", f"seq_len({size})", "5:2", f"{size}:{size}"])
        other = self.pick([i, f"{i} + 1", f"7 - {i}", "1"])
        term = self.one_of(lambda: self.number(1), i, "round(runif(1), 2)", f"{i} %% 2")
        step = f"filled[{i}] <- filled[{other}] {self.pick('+-*/')} {term}"
        loop = f"for ({i} in {values}) {{ {copy} {step} }}"
        kept = self.pick(["kept <-", "kept <- 0;"])
        return f"{{ {kept} filled <- {start}; {loop}; print(c(kept, filled)) }}"

    def counting(self):
        """A count that may reach a round number, and may serve as a subscript alone."""
        step, use = self.pick(["1", "1L", "25000", "25000L"]), self.pick(["k.1", "(1:9)[k.1]"])
        loop = f"for ({self.counter} in 1:4) k.1 <- k.1 + {step}"
        return f"{{ k.1 <- {self.pick(['0', '0L'])}; {loop}; print({use}) }}"

    def function(self):
        name, vector = f"f.{len(self.functions)}", self.pick(self.vectors)
        body = f"{self.assignment()}\nif ({self.test(1)}) return(k)\n{self.number()}"
        # R draws for an argument when it is first used, and the porter refuses another order.
        text = f"{name} <- function({vector}, k = {self.number(0)}) {{\nforce({vector})\n{body}\n}}"
        self.functions.append(name)
        return text

    def program(self):
        lines = ["set.seed(1)", *(f"{x} <- {self.pick(_NUMBERS)}" for x in self.numbers)]
        for name in self.vectors:
            lines.append(f"{name} <- c({', '.join(self.pick(_NUMBERS) for _ in range(6))})")
        for name in self.frames:
            lines.append(f"{name} <- data.frame(u = {self.vectors[0]} + 0.125, w.1 = c(3, 1, 2))")
        lines.append("checked <- function(k) if (isTRUE(k > 1)) k else stop('too small')")
        lines += [self.function() for _ in range(2)]
        return "\n".join([*lines, *(self.statement() for _ in range(10)), ""])


def random_program(seed):
    return _Writer(seed).program()
