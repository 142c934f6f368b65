import abc
import collections
import dataclasses
import enum
import io
import numbers
import types
import typing
import unittest

value = one(0, 1, 1.0, 1 + 1e-9, True, None, "a", "ab", [1, 2], [2, 1], (1, 2), {1}, {1: 2}, range(2), 1j)
MAKERS = dict(x=value, y=value, i=between(0, 7), j=between(0, 7), yes=flag, no=flag, word=text("ab"))

table("""
    isinstance(x, collections.abc.$(Callable Collection Container Generator Hashable Iterable Iterator Mapping MutableMapping MutableSequence MutableSet Sequence Set Sized))
    isinstance(x, numbers.$(Complex Integral Number Real))
    [isinstance(v, types.$(FunctionType GeneratorType LambdaType NoneType)) for v in (x, shown, (v for v in ""), len)]
    types.MethodType(lambda self, other: (self, other), [x])(y)
    s = types.SimpleNamespace(b=x, a=y); s, vars(s), s == types.SimpleNamespace(a=y, b=y)
    class Base(abc.ABC):
    |     @abc.abstractmethod
    |     def put(self): pass
    |     @abc.abstractproperty
    |     def size(self): pass
    | type("Port", (Base,), dict.fromkeys(["put"] * yes + ["size"] * no, i))().put
    @dataclasses.dataclass(order=yes, frozen=no)
    | class Job:
    |     size: int
    |     scale: dataclasses.InitVar[int] = 1
    |     _: dataclasses.KW_ONLY
    |     tags: list = dataclasses.field(default_factory=list, compare=i > 3, repr=j > 3)
    | job = Job(i, 2, tags=[x])
    | try: job.size = j
    | except dataclasses.FrozenInstanceError: job = dataclasses.replace(job, scale=3, size=-j)
    | fields = [(f.name, f.default is dataclasses.MISSING, isinstance(f, dataclasses.Field)) for f in dataclasses.fields(job)]
    | repr(job).partition("(")[2], job == Job(j), dataclasses.asdict(job), dataclasses.astuple(job), dataclasses.is_dataclass(x), fields, job < Job(i)
    Kind = enum.$(Enum IntEnum Flag IntFlag)("Kind", "A B C"); Kind(i), Kind(i).name, Kind(i).value, str(Kind(i)), f"{Kind(i)}", Kind(i) == i, list(Kind), Kind["B"]
    Kind = enum.$(Flag IntFlag)("Kind", "A B C"); Kind(i) | Kind(j), Kind(i) & Kind(j), Kind(i) ^ Kind(j), ~Kind(i), Kind(i) in Kind(j), list(Kind(i))
    @enum.unique
    | class Colour(enum.StrEnum):
    |     A = enum.auto()
    |     B = word
    | list(Colour), Colour.A == word, Colour.B + "!", Colour(word).name
    class Row(typing.NamedTuple):
    |     a: int
    |     b: int = j
    | class Entry(typing.TypedDict):
    |     a: int
    | Row(x), Entry(a=y), typing.cast(int, x), typing.NewType("Id", int)(i), typing.TYPE_CHECKING, typing.Text is str
    typing.$(final no_type_check override)(lambda: x)()
    t = unittest.TestCase(); t.assert$(Equal NotEqual In NotIn AlmostEqual CountEqual)(x, y)
    t = unittest.TestCase(); t.assertNotAlmostEqual(1, 1 + 10**-i, j)
    t = unittest.TestCase(); t.assert$(Greater GreaterEqual Less LessEqual)(i, j)
    t = unittest.TestCase(); t.assert$(Dict List Set Tuple)Equal(x, one(x, y)())
    t = unittest.TestCase(); t.assertSequenceEqual(word, one("ab", ["a"], ())())
    t = unittest.TestCase(); t.assert$(True False IsNone IsNotNone)(x)
    t = unittest.TestCase(); t.assert$(Is IsNot)(x, one(None, True)())
    t = unittest.TestCase(); t.assert$(IsInstance NotIsInstance)(x, type(y))
    t = unittest.TestCase(); t.assert$(Regex NotRegex)(word, "ab+$")
    t = unittest.TestCase(); t.assertRaises(TypeError, int, x)
    t = unittest.TestCase(); t.assertRaisesRegex(ValueError, "a'", int, word)
""", **MAKERS)
