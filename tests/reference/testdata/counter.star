calls = 0

def count():
    global_("calls")
    calls += 1
    return calls
