load("ns", "Port", "paretovariate_generator")
load("counter.star", "count")
load("counter.star", again = "count")

def inner():
    yield_(1)

def outer():
    yield_from_(inner())
    yield_(2)

print(list(generator(outer)()), count(), again(), Port.__name__, paretovariate_generator.__name__)
raise_(ValueError("on purpose"))
