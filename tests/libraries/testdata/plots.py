import matplotlib.pyplot as plt
import numpy as np

DESCRIPTIONS.append((np.ndarray, lambda a: f"{a.dtype}{a.tolist()}"))

# Only what a script can read back is compared. All the cases draw on one figure, since matplotlib is slow to make one.
table("""
    plt.cla(); plt.hist(xs, one(n, "auto", [0, 1, 5, 9])(), one(None, (1, 5))(), yes, cumulative=no, histtype="step")[:2]
    plt.cla(); plt.plot(xs, xs[::-1]); [float(end) for end in plt.xlim() + plt.ylim(bottom=n - 9)]
""", xs=several(real(0, 9), 2, 20), n=between(1, 5), yes=flag, no=flag)
