load("nsstar", "param", "record")

rate, queue = param("rate", 1e6), param("queue", "fifo")
print("queue", queue)
record("delay", 8000 / rate)
record("drops", 3)
record("jitter", None)
