"""The walk over a script's tree, which hands each kind of node to its own module."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rlike.errors import RlikeError
from rlike.formulas.public import Formula
from rlike.porting.translating import (
    advice,
    assignments,
    calls,
    control,
    functions,
    handlers,
    omissions,
    operators,
    own_calls,
    references,
    results,
    special_forms,
    subscripts,
    synonyms,
    usage,
    visibility,
)
from rlike.porting.translating import code as py
from rlike.porting.translating.code import Code, Line, NotPortable, called, imported
from rlike.porting.translating.context import Assigned, Context, Returned, Sink, Use
from rlike.porting.translating.directives import DIRECTIVES, is_chunk_setting
from rlike.porting.translating.kinds import NULL, Visibility
from rlike.porting.translating.library import library_function, of_faraway
from rlike.porting.translating.matching import first_argument, required
from rlike.porting.translating.quoting import Quoter
from rlike.porting.translating.special_forms import SPECIAL_FORMS, TRANSPARENT
from rlike.syntax import tree
from rlike.syntax.rewrite import call_of
from rlike.syntax.tree import Assign, Block, Call, Name, Node, Statement

_STATEMENTS = ("return", "break", "next", "stop", "q", "quit")


class Translator(Context):
    """Translates one script, statement by statement."""

    def is_r_function(self, name: str) -> bool:
        is_ours = name in SPECIAL_FORMS or name in DIRECTIVES or name in _STATEMENTS
        is_ours = is_ours or name in synonyms.NAMES or of_faraway(name) is not None
        return is_ours or library_function(name) is not None

    def top_level(self, block: Block) -> list[Line]:
        """Statements whose values R prints."""
        lines = []
        for statement in block.statements:
            self.line, self.before_top = statement.line, []
            own = self._statement(statement, Use.SHOWN, may_mark=True)
            setting = self.overflow.before(statement.node, self.survey.functions)
            lines += _comments(statement.above) + self.before_top + setting + own
        return lines + _comments(block.below)

    def _statement(self, statement: Statement, sink: Sink, *, may_mark: bool) -> list[Line]:
        """Without `may_mark`, it is marked only if the code around it can do without it."""
        is_spare = isinstance(sink, Use) and bool(statement.source)
        checkpoint = self.checkpoint()
        try:
            lines = self.run(statement.node, sink)
            if sink is Use.SHOWN:
                py.check_compiles(lines)
        except (NotPortable, RlikeError) as problem:
            checkpoint()
            if not (may_mark or (is_spare and omissions.can_stand_alone(self, statement.node))):
                raise
            lines = omissions.marked(self, statement, str(problem))
        if not statement.beside:
            return lines
        if lines and lines[-1].code and not lines[-1].comment and not lines[-1].depth:
            return [*lines[:-1], lines[-1]._replace(comment=statement.beside)]
        return [Line(comment=statement.beside), *lines]

    def _block(self, block: Block, sink: Sink) -> list[Line]:
        lines = []
        for place, statement in enumerate(block.statements, 1):
            own_sink = sink if place == len(block.statements) else Use.DISCARDED
            is_sourced = bool(self.sourcing) and self.local is self.top and self.jumps is None
            may_mark = is_sourced and isinstance(own_sink, Use) and bool(statement.source)
            lines += _comments(statement.above) + self._statement(
                statement, own_sink, may_mark=may_mark
            )
        ending = [] if block.statements else self.run(tree.Literal(None, "null"), sink)
        return lines + ending + _comments(block.below)

    def run(self, node: Node, sink: Sink) -> list[Line]:
        assignments.note_loans(self, node)
        with self.own_lines_before() as before:
            lines = self._run(node, sink)
        return before + lines

    def _run(self, node: Node, sink: Sink) -> list[Line]:
        match node:
            case Block():
                return self._block(node, sink)
            case Assign() | tree.Group(Assign()):
                return self._assignment(node, sink)
            case tree.Function() if (
                isinstance(sink, Assigned)
                and isinstance(sink.target, Name)
                and not sink.reaches_out
            ):
                return functions.define(self, sink, node)
            case tree.Chain(_, ("+" | "-", *_)) if isinstance(sink, Assigned) and isinstance(
                sink.target, Name
            ):
                return [assignments.store(self, sink, self._sum(sink.target.name, node), node)]
            case tree.If(tree.Unary("!", Call("require" | "requireNamespace") as check)):
                return self._run(check._replace(function="library"), sink)
            case tree.If() if not (isinstance(sink, Assigned) and _is_expression(node)):
                return control.if_statement(self, node, sink)
            case tree.For():
                return control.for_loop(self, node, sink)
            case tree.While():
                return control.while_loop(self, node, sink)
            case tree.Invoke() if is_chunk_setting(node) and isinstance(sink, Use):
                return []
            case Call() if not calls.is_own_function(self, node.function):
                node = synonyms.usual_form(self, node)
                if (lines := self._call_as_statement(node, sink)) is not None:
                    return lines
        return self._deliver(self.value(node), node, sink, visibility.of(self, node))

    def _sum(self, name: str, node: tree.Chain) -> Code:
        """The value for a variable. Reading it for its own increment does not show it."""
        was_shown, is_counter = name in self.shown, name in self.known_counters
        code = self.value(node, as_count=is_counter)
        self.sums.add(name)
        if not was_shown and all(isinstance(x, Name | tree.Literal) for x in node.operands):
            self.shown.discard(name)
        return code

    def _assignment(self, node: Assign | tree.Group, sink: Sink) -> list[Line]:
        """An assignment's own value is invisible, unless it is in parentheses."""
        assignment = node.inner if isinstance(node, tree.Group) else node
        assert isinstance(assignment, Assign)
        target, is_visible = assignment.target, assignment is not node
        is_local = isinstance(target, Name) and not assignment.reaches_out
        is_function = isinstance(assignment.value, tree.Function)
        if isinstance(sink, Returned) and is_local and not is_function:  # It would go unused.
            value = assignment.value
            return self.run(value if is_visible else call_of("invisible", value), sink)
        lines = self.run(assignment.value, Assigned(target, assignment.reaches_out))
        if sink is Use.DISCARDED or (sink is Use.SHOWN and not is_visible):
            return lines
        return lines + self.run(target if is_visible else call_of("invisible", target), sink)

    def _call_as_statement(self, call: Call, sink: Sink) -> list[Line] | None:
        name, first = call.function, first_argument(call)
        if name in ("break", "next"):
            return control.jump(self, call)
        if name == "return":
            return self._return(first)
        if name == "stop":
            parts = (self.value(x).text for _, x in call.arguments if x)
            return [Line(f"raise {called(imported('stop'), *parts)}")]
        if name in handlers.NAMES:
            return self._guarded(call, sink)
        if name in ("q", "quit"):
            return [Line(f"raise {py.builtin('SystemExit')}")]
        if name == "switch":
            return control.switch_statement(self, call, sink)
        if name in TRANSPARENT and first:
            return self.run(first, sink)
        if name == "with":
            data, expr = required(call, "data", "expr")
            if isinstance(sink, Assigned):
                return None
            with references.columns_in_reach(self, data):
                return self.run(special_forms.own_scope(expr), sink)
        if name in DIRECTIVES and (isinstance(sink, Use) or name != "options"):
            if isinstance(sink, Assigned):
                raise NotPortable(f"the value of `{name}` is not ported")
            return DIRECTIVES[name](self, call) + self._nothing(sink)
        if name == "invisible":
            return self._invisible(first, sink)
        if name == "print" and first and not isinstance(sink, Assigned):
            return self._print(call, first, sink)
        if visibility.gives_null(self, call) and not isinstance(sink, Assigned):
            return [Line(self.value(call).text), *self._nothing(sink)]
        return None

    def _guarded(self, call: Call, sink: Sink) -> list[Line]:
        """R prints the value only after `finally` has run, and outside the handlers."""
        if sink is not Use.SHOWN or "finally" not in handlers.clauses(self, call):
            return handlers.statement(self, call, sink)
        if (seen := visibility.of(self, call)) is Visibility.INVISIBLE:
            return handlers.statement(self, call, Use.DISCARDED)
        result = Name(self.spellings.fresh("result"))
        self.spellings.taken.remove(result.name)
        lines = handlers.statement(self, call, Assigned(result))
        return lines + self._deliver(self.value(result), result, sink, seen)

    def _return(self, value: Node | None) -> list[Line]:
        if self.returned is None:
            raise NotPortable("`return` is outside a function")
        lines = self.run(value or tree.Literal(None, "null"), self.returned)
        last = next((line for line in reversed(lines) if line.code), Line())
        is_over = not last.depth and last.code.startswith(("return", "raise "))
        return lines if is_over else [*lines, Line("return")]

    def _nothing(self, sink: Sink) -> list[Line]:
        """Deliver an invisible NULL."""
        if isinstance(sink, Returned):
            sink.ways.append(None)
        return (
            [assignments.store(self, sink, Code("None", NULL))]
            if isinstance(sink, Assigned)
            else []
        )

    def _invisible(self, value: Node | None, sink: Sink) -> list[Line]:
        if value is None or value == tree.Literal(None, "null"):
            return self._nothing(sink)
        if not isinstance(sink, Returned):
            return self.run(value, Use.DISCARDED if sink is Use.SHOWN else sink)
        count = len(sink.ways)
        lines = self.run(value, sink)
        sink.ways[count:] = [way and (way[0], Visibility.INVISIBLE) for way in sink.ways[count:]]
        return lines

    def _print(self, call: Call, shown: Node, sink: Use | Returned) -> list[Line]:
        value = self.value(shown)
        if isinstance(sink, Use):
            return [Line(special_forms.printed(self, call, value).text)]
        lines = []
        if not isinstance(shown, Name | tree.Literal):
            name = self.spellings.fresh("result")
            lines, value = [Line(f"{name} = {value.text}")], Code(name, value.kind)
        lines.append(Line(special_forms.printed(self, call, value).text))
        return lines + self._deliver(value, shown, sink, Visibility.INVISIBLE)

    def _deliver(self, code: Code, node: Node, sink: Sink, seen: Visibility) -> list[Line]:
        if isinstance(sink, Assigned):
            return [assignments.store(self, sink, code, node)]
        if isinstance(sink, Returned):
            code = operators.as_double(code)
            sink.ways.append((code.kind, seen))
            return [Line(f"return {code.text}")]
        if sink is Use.DISCARDED or seen is Visibility.INVISIBLE:
            is_call = isinstance(node, Call | tree.Invoke) and code.text.endswith(")")
            has_effect = any(isinstance(x, Call | tree.Invoke | Assign) for x in tree.walk(node))
            if not has_effect:
                return [Line(comment=f"# R does not print {code.text} here.")]
            return [Line(code.text if is_call else f"_ = {code.text}")]
        results.check_printable(code)
        if seen is Visibility.VARIES:
            raise NotPortable("whether R prints its value depends on the path that it takes")
        show = imported("rprint", "rlike") if seen is Visibility.VISIBLE else imported("autoprint")
        return [Line(called(show, code.text))]

    def value(self, node: Node, *, as_count: bool = False) -> Code:
        match node:
            case tree.Literal():
                return references.constant(node)
            case Name(name):
                if not as_count:
                    self.shown.add(name)
                return references.variable(self, name)
            case tree.Group(inner) | Block((Statement(inner),)):
                code = self.value(inner, as_count=as_count)
                # As an operand, it keeps the parentheses that its author gave it.
                is_kept = isinstance(node, tree.Group) and code.level < py.POWER
                return code._replace(level=py.LAMBDA) if is_kept else code
            case tree.Unary():
                return operators.unary(self, node, as_count=as_count)
            case tree.Chain((left, right), (symbol,)) if self.kind_of(symbol):
                return self.value(call_of(symbol, left, right))
            case tree.Chain():
                return operators.chain(self, node, as_count=as_count)
            case tree.Index():
                return subscripts.index(self, node)
            case tree.Member(Name(".Machine"), name):
                return references.of_machine(str(name))
            case tree.Member(target, name):
                return subscripts.member(self.value(target), str(name))
            case tree.Tilde():
                return self._formula(node)
            case tree.Function():
                return functions.as_value(self, node)
            case tree.If():
                return control.if_expression(self, node)
            case tree.Invoke(tree.Group(tree.Function() as function), arguments):
                callee = functions.anonymous(self, function, is_called=True)
                return own_calls.own_call(self, callee, arguments)
            case tree.Invoke(target, arguments):
                return own_calls.own_call(self, self.value(target), arguments)
            case Call():
                return self._call(node, as_count=as_count)
            case Assign(Name(name), value, False):
                code = self.value(value)
                kind = replace(code.kind, is_unshared=False, is_attached=False)
                self.share(value)
                return Code(f"({self.bind(name, kind)} := {code.text})", kind)
        raise NotPortable("statements stand where Python takes only an expression")

    def _formula(self, node: tree.Tilde) -> Code:
        quoter = Quoter(self, None, has_data=True)
        text = quoter.quote(node).text
        if quoter.env:
            raise NotPortable("the formula names a variable that Python has to spell otherwise")
        return Code(called(imported("as_formula", "rlike"), text), replace(NULL, result=Formula))

    def _call(self, call: Call, *, as_count: bool) -> Code:
        name = call.function
        if call.package is None and calls.is_own_function(self, name):
            return own_calls.own_call(self, references.variable(self, name), call.arguments, name)
        call = synonyms.usual_form(self, call)
        name = call.function
        if (moment := synonyms.of_moments(self, call)) is not None:
            return self.value(moment)
        function = references.function_named(self, name, call.package)
        if name in SPECIAL_FORMS:
            return SPECIAL_FORMS[name](self, call)
        if function is None or name in ("data", "load", "stop"):
            is_statement = name in DIRECTIVES or name in _STATEMENTS
            raise NotPortable(
                f"`{name}` is ported only as a statement" if is_statement else advice.lacking(name)
            )
        return calls.library_call(self, name, function, call.arguments, as_count=as_count)


def _comments(texts: Sequence[str]) -> list[Line]:
    return [Line(comment=text) for text in texts]


def _is_expression(node: Node) -> bool:
    """Whether Python can write it without statements."""
    parts = usage.in_own_scope(node)
    return not any(
        isinstance(x, Block | tree.For | tree.While | Assign)
        or (isinstance(x, Call) and x.function in (*_STATEMENTS, *handlers.NAMES))
        for x in parts
    )
