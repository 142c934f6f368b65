"""Print ns.py's public classes and functions as JSON."""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Entry = dict[str, Any]


def default(parameter: inspect.Parameter) -> str:
    """The default as Python writes it, "..." if it is not a literal, or "" if there is none."""
    value = parameter.default
    if value is parameter.empty:
        return ""
    return repr(value) if value is None or type(value) in (bool, int, float, str) else "..."


def parameters(function: Callable[..., Any]) -> list[Entry]:
    stars = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return [
        {"Name": stars.get(p.kind.name, "") + p.name, "Default": default(p)}
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]


def assigned(cls: type) -> set[str]:
    """The attributes that a class's methods set on self."""
    return {
        node.attr
        for node in ast.walk(ast.parse(inspect.getsource(cls)))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and isinstance(node.value, ast.Name)
        and node.value.id in ("self", "cls")
    }


def describe_class(cls: type) -> Entry:
    if issubclass(cls, enum.Enum):
        return {"Attributes": list(cls.__members__)}
    names: set[str] = set()
    for ancestor in cls.__mro__:
        if ancestor.__module__.startswith("ns."):
            names |= assigned(ancestor) | set(vars(ancestor))
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    public = sorted(name for name in names if not name.startswith("_"))
    members = {name: getattr(cls, name, None) for name in public}
    methods = {name: parameters(f) for name, f in members.items() if inspect.isfunction(f)}
    return {"Params": parameters(cls), "Attributes": public, "Methods": methods}


def main() -> None:
    root = Path(importlib.import_module("ns").__path__[0])
    entries = []
    for path in sorted(root.rglob("[!_]*.py")):
        module = importlib.import_module(
            ".".join(("ns", *path.relative_to(root).with_suffix("").parts))
        )
        for name, value in vars(module).items():
            if name.startswith("_") or getattr(value, "__module__", None) != module.__name__:
                continue
            entry = (
                describe_class(value) if inspect.isclass(value) else {"Params": parameters(value)}
            )
            entries.append({"Module": module.__name__, "Name": name} | entry)
    print(json.dumps(entries))


if __name__ == "__main__":
    main()
