from . import cycle_b


def ping(n):
    return "ping" if n == 0 else cycle_b.pong(n - 1)
