"""Jinja without the generality that the built-in templates do not use, and pay for on every page.

A newsroom's templates get the sandbox instead, and a test holds the two to the same bytes.
"""

import re
from collections.abc import Callable, MutableMapping
from types import CodeType
from typing import Any

from jinja2 import Environment, Template
from jinja2.runtime import Context
from markupsafe import Markup, escape

_needs_escaping = re.compile("[&<>'\"]").search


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


def _printed(value: object) -> str:
    """What `escape` gives, without making a `Markup` of what is only joined into the page."""
    if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
        return value
    return str(value) if type(value) in (int, float) else escape(value)


class _Template(Template):
    @classmethod
    def from_code(cls, environment: Environment, code: CodeType, *rest: Any) -> Template:
        template = super().from_code(environment, code, *rest)
        template.root_render_func.__globals__["escape"] = _printed
        return template


class QuickEnvironment(Environment):
    context_class = _Context
    template_class = _Template

    def getitem(self, obj: Any, argument: Any) -> Any:
        """`row[name]` is a field of a named tuple, which Jinja finds only after an exception."""
        if type(argument) is str and isinstance(obj, tuple):
            return getattr(obj, argument)
        return super().getitem(obj, argument)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: no global changes later, and Jinja would walk a chain at every import."""
        return {**self.globals, **(d or {})}
