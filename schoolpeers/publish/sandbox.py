"""Where a newsroom's templates run. Outside it a template can run any Python, and so could work
out for itself what the gate holds back."""

from typing import Any

from jinja2.sandbox import SandboxedEnvironment

# Their methods read files, unpickle or evaluate text, which Jinja's own rules allow.
POWERFUL = ("pydantic", "pandas", "numpy", "pathlib")
HARMLESS = {
    *("get", "items", "keys", "itertuples", "iterrows", "to_dict", "tolist", "loc", "iloc"),
    *("all", "any", "min", "max", "sum", "count", "head", "tail", "unique", "nunique"),
    *("at", "isin", "isna", "notna", "dropna", "sort_values", "round"),
}


class Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # The helpers that a page is given hold the site, and through it every school's scores.
        if type(obj).__module__ == "schoolpeers.publish.site":
            return False
        if callable(value) and attr not in HARMLESS and _is_powerful(obj, value):
            return False
        return super().is_safe_attribute(obj, attr, value)


def _is_powerful(owner: object, method: object) -> bool:
    home = getattr(method, "__module__", None) or type(owner).__module__
    return home.startswith(POWERFUL)
