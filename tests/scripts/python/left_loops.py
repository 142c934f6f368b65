# Leaving a loop closes its generator. What goes wrong in that does not reach the loop's function.
def failing():
    try:
        yield 1
    finally:
        print("closing")
        raise ValueError("in finally")

def stubborn():
    try:
        yield 1
    except GeneratorExit:
        print("going on")
    yield 2

def first(generator):
    for item in generator():
        return item

for generator in failing, stubborn:
    for item in generator():
        break
    print(first(generator))
    try:
        for item in generator():
            raise KeyError(item)
    except KeyError as error:
        print(repr(error))
