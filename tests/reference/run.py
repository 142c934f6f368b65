"""Run a .star or .py script under CPython, SimPy and ns.py.

usage: python run.py [--seed N] SCRIPT [ARG ...]

A .star file that keeps to ns.py's API is also Python, once `load` and the
keyword stand-ins exist. So one file runs on both engines, and its golden
output can come from ns.py and not from the code under test.
"""

import argparse
import ast
import importlib
import itertools
import operator
import os
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

Scope = dict[str, Any]


def called(node: ast.AST) -> str | None:
    """The name that a node calls, if it is a call of a plain name."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id
    return None


class RealKeywords(ast.NodeTransformer):
    """Turns the stand-ins that no function can imitate back into keywords."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if called(node) == "yield_":
            return ast.copy_location(ast.Yield(*node.args), node)
        if called(node) == "yield_from_":
            return ast.copy_location(ast.YieldFrom(*node.args), node)
        return node

    def visit(self, node: ast.AST) -> Any:
        """Also reads the identifier load_ as load."""
        for field in ("id", "attr", "arg", "name"):
            name = getattr(node, field, None)
            if isinstance(name, str) and re.fullmatch("load_+", name):
                setattr(node, field, name[:-1])
        return super().visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self.generic_visit(node)
        name = called(node.value)
        if isinstance(node.value, ast.Call) and name in ("global_", "nonlocal_"):
            names = [ast.literal_eval(arg) for arg in node.value.args]
            keyword = ast.Global(names) if name == "global_" else ast.Nonlocal(names)
            return ast.copy_location(keyword, node)
        return node


@cache
def flat_index() -> dict[str, str]:
    """The module that defines each public class and function of ns.py."""
    root = Path(importlib.import_module("ns").__path__[0])
    index = {}
    for path in sorted(root.rglob("*.py")):
        module = ".".join(("ns", *path.relative_to(root).with_suffix("").parts))
        for name in re.findall(r"^(?:class|def) ([A-Za-z]\w*)", path.read_text("utf-8"), re.M):
            index[name] = module
    return index


class FlatModule:
    """The module "ns" as a .star file sees it: all of ns.py's names in one place."""

    def __getattr__(self, name: str) -> Any:
        if name not in flat_index():
            raise AttributeError(f"ns.py has no class or function {name}")
        return getattr(importlib.import_module(flat_index()[name]), name)


def import_(module: str) -> Any:
    return FlatModule() if module == "ns" else importlib.import_module(module)


def member(module: str, name: str) -> Any:
    """What `from module import name` gives, which may be a submodule."""
    try:
        return getattr(import_(module), name)
    except AttributeError:
        return importlib.import_module(f"{module}.{name}")


def class_(name: str, /, *bases: type, **members: Any) -> type:
    return type(name, bases, {"__module__": "__main__"} | members)


def raise_(
    error: BaseException | type[BaseException] | None = None, cause: BaseException | None = None
) -> NoReturn:
    if error is None:
        raise
    raise error from cause


def try_(body: Callable[[], Any], *classes: type[BaseException]) -> tuple[Any, Any]:
    """Unlike nsstar's, this try_ and with_ cannot be left by a yield_ in the body."""
    try:
        return body(), None
    except classes or BaseException as error:  # noqa: B030
        return None, error


def with_(manager: Any, body: Callable[..., Any]) -> Any:
    with manager as entered:
        return body(entered) if body.__code__.co_argcount else body()


def assert_(condition: Any, *message: Any) -> None:
    if not condition:
        raise AssertionError(*message)


def unpack_(iterable: Iterable[Any], before: int, after: int) -> tuple[Any, ...]:
    items = list(iterable)
    end = len(items) - after
    if end < before:
        raise ValueError("not enough values to unpack")
    return *items[:before], items[before:end], *items[end:]


def for_(
    iterable: Iterable[Any],
    element: Callable[..., Any],
    if_: Callable[..., Any] = lambda *_: True,
    flat: bool = False,
) -> Iterator[Any]:
    spread = element.__code__.co_argcount > 1
    calls = (tuple(item) if spread else (item,) for item in iterable)
    elements = (element(*args) for args in calls if if_(*args))
    return itertools.chain.from_iterable(elements) if flat else elements


class Run:
    """One run of a script, with the local files that it loads."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.numpy_seeded = False
        self.loaded: dict[Path, Scope] = {}
        random.seed(seed)

    def execute(self, path: Path, name: str) -> Scope:
        source = path.read_bytes()
        tree = ast.parse(source, path)
        scope: Scope = {"__name__": name, "__file__": str(path)}
        if path.suffix == ".star":
            tree = RealKeywords().visit(tree)
            scope |= self.stand_ins(path.resolve().parent, scope)
        if may_use_numpy(path, source) and not self.numpy_seeded:
            importlib.import_module("numpy.random").seed(self.seed)
            self.numpy_seeded = True
        exec(compile(tree, path, "exec"), scope)
        return scope

    def local(self, path: Path) -> Scope:
        if path not in self.loaded:
            self.loaded[path] = self.execute(path, path.stem)
        return self.loaded[path]

    def stand_ins(self, folder: Path, scope: Scope) -> Scope:
        def load(module: str, /, *names: str, **renamed: str) -> None:
            for alias, name in ({n: n for n in names} | renamed).items():
                if module.endswith((".star", ".py")):
                    scope[alias] = self.local((folder / module).resolve())[name]
                else:
                    scope[alias] = member(module, name)

        return {
            "load": load,
            "import_": import_,
            "class_": class_,
            "raise_": raise_,
            "try_": try_,
            "with_": with_,
            "assert_": assert_,
            "unpack_": unpack_,
            "for_": for_,
            "is_": operator.is_,
            "del_": operator.delitem,
            "generator": lambda function: function,
        }


def may_use_numpy(path: Path, source: bytes) -> bool:
    """Whether to import and seed numpy, which would distort the timing of other scripts."""
    return path.suffix == ".py" or b"numpy" in source or b"MAP" in source


def run(script: Path, args: list[str], seed: int) -> None:
    os.environ.setdefault("MPLBACKEND", "Agg")
    sys.argv = [str(script), *args]
    sys.path[0] = str(script.resolve().parent)
    sys.dont_write_bytecode = True
    Run(seed).execute(script, "__main__")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("script", type=Path)
    parser.add_argument("args", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    run(options.script, options.args, options.seed)


if __name__ == "__main__":
    main()
