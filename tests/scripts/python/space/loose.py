"""A module in a folder without __init__.py."""

from math import *
from typing import *

visible, _hidden = 1, 2


def helper():
    return ceil(1.5)
