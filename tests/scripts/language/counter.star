"""A module for scopes.star."""

_start = 10
count = _start

def bump():
    global_("count")
    count += 1
    return count
