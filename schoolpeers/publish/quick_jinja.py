"""Jinja without the generality that the built-in templates do not use.

A city's school pages print, look up and call some millions of times, and Jinja's own wrappers for
those three are a third of the work. A newsroom's templates get the sandbox instead, and a test
holds the two to the same bytes.
"""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

import markupsafe
from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context

escape = lru_cache(maxsize=16384, typed=True)(markupsafe.escape)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """In a school's templates `a.b` is always an attribute, and never a key."""
        if (self.name or "").startswith("school/"):
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)


class _Context(Context):
    def call(  # type: ignore[override]
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """No function of ours asks to be passed the context."""
        return function(*args, **kwargs)


class QuickEnvironment(Environment):
    code_generator_class = _Generator
    context_class = _Context

    def getitem(self, obj: Any, argument: Any) -> Any:
        """`row[name]` is a field of a named tuple, which Jinja finds only after an exception."""
        if type(argument) is str and isinstance(obj, tuple):
            return getattr(obj, argument)
        return super().getitem(obj, argument)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja would walk a chain of them at every import."""
        return {**self.globals, **(d or {})}
