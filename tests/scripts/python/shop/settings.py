RATE = 100
_SECRET = "s"
count = 0


def describe():
    return f"{__name__} has rate {RATE}"


def bump():
    global count
    count += 1
    return count


if __name__ == "__main__":
    print("never")
