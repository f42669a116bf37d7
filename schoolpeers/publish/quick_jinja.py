"""Jinja without the generality that the built-in templates do not use, and pay for on every page.

A newsroom's templates get the sandbox instead, and a test holds the two to the same bytes.
"""

from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import Environment
from jinja2.runtime import Context


class _Context(Context):
    def call(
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
    context_class = _Context

    def getitem(self, obj: Any, argument: Any) -> Any:
        """`row[name]` is a field of a named tuple, which Jinja finds only after an exception."""
        if type(argument) is str and isinstance(obj, tuple):
            return getattr(obj, argument)
        return super().getitem(obj, argument)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: no global changes later, and Jinja would walk a chain at every import."""
        return {**self.globals, **(d or {})}
