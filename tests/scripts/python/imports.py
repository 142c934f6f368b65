"""Local modules, packages, and imports of what is not there."""

from __future__ import annotations

import os.path
import tkinter.colorchooser as unused
from fractions import Fraction
from math import *

import shop.parts.link
import shop.settings as settings
from shop import Link, parts
from shop.settings import _SECRET as secret, describe
from space.loose import *

print(os.path.basename("a/b"), floor(pi), secret, parts.link is shop.parts.link, shop.__name__)
settings.RATE = 200
print(describe(), Link().delay(100), settings.bump(), settings.count)
print(visible, helper(), sqrt(4), 2**2, "_hidden" in globals())

try:
    import no_such_module
except ImportError as e:
    no_such_module = None
    print(e)
try:
    from shop import no_such_name
except ImportError:
    print("no such name")


def late():
    from shop.parts.link import Link as Inner
    import shop.cycle_a
    return Inner is Link, shop.cycle_a.ping(3)


print(no_such_module, late())
