import shop.cycle_a


def pong(n):
    return "pong" if n == 0 else shop.cycle_a.ping(n - 1)
