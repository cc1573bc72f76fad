"""Compiles the built-in templates to simpler, faster Python code than jinja's own.

The code does no HTML escaping, and passes the context only to filters. A dot finds only an
attribute, so a built-in template reads a key as `table["key"]`. A run with a user's templates does
not use this code, since those may rely on any feature of jinja and need its error messages.
"""

from keyword import iskeyword

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef


class DirectCodeGenerator(CodeGenerator):
    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Compile `a.b` as Python does. Unlike jinja's own look-up, it finds no keys."""
        if iskeyword(node.attr):
            super().visit_Getattr(node, frame)
            return
        self.write("(")
        self.visit(node.node, frame)
        self.write(f").{node.attr}")

    def visit_Call(
        self, node: nodes.Call, frame: Frame, forward_caller: bool = False
    ) -> None:
        if forward_caller or node.kwargs or node.dyn_args or node.dyn_kwargs:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.visit(node.node, frame)
        self._write_tuple(node.args, frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        """Compile a macro to a plain function, unless it needs a feature of `jinja2.Macro`."""
        names = [argument.name for argument in macro_ref.node.args]
        if (
            macro_ref.accesses_caller
            or macro_ref.accesses_kwargs
            or macro_ref.accesses_varargs
            or any(map(iskeyword, names))
        ):
            super().macro_def(macro_ref, frame)
            return
        # jinja names the body `macro`. The body replaces `missing` with the default value.
        parameters = "".join(f"{name}=missing, " for name in names)
        self.write(f"lambda {parameters}*, _body=macro: _body({', '.join(names)})")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """Writes a run of text and expressions as one piece."""
        if frame.require_output_check:
            super().visit_Output(node, frame)
            return
        self.start_write(frame, node)
        self._write_joined(node.nodes, frame)
        self.end_write(frame)

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self._write_joined(node.nodes, frame)

    def _write_joined(self, pieces: list[nodes.Expr], frame: Frame) -> None:
        """Writes `"a%sc" % (b,)`, which Python compiles as it does an f-string."""
        pattern, values = "", []
        for piece in pieces:
            match piece:
                case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
                    pattern += text.replace("%", "%%")
                    continue
                case nodes.CondExpr(expr2=None):
                    piece = nodes.CondExpr(piece.test, piece.expr1, nodes.Const(""))
                    piece.set_environment(self.environment)
            pattern += "%s"
            values.append(piece)
        self.write(f"({pattern!r} % ")
        self._write_tuple(values, frame)
        self.write(")")

    def _write_tuple(self, values: list[nodes.Expr], frame: Frame) -> None:
        self.write("(")
        for value in values:
            self.visit(value, frame)
            self.write(", ")
        self.write(")")
