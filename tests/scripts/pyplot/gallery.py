"""Every kind of plot, with the limits and counts that matplotlib gives."""

import matplotlib.pyplot as plt
import numpy as np


def report(name, ax):
    print(name, *(f"{end:.6g}" for end in ax.get_xlim() + ax.get_ylim()))


np.random.seed(1)
t = np.linspace(0, 10, 50)
delays = np.random.exponential(2, 2000)
fig, axes = plt.subplots(3, 4, figsize=(16, 10))
fig.suptitle("Gallery")

ax = axes[0, 0]
(line,) = ax.plot(t, np.sin(t), label="sine")
ax.plot(t, np.cos(t), "r--o", t, t / 10, "k:", ms=3)
ax.axhline(0.5, color="gray", ls="-.", label="limit")
ax.set(title="plot", xlabel="time (s)", ylabel=r"$\lambda_{in}$")
ax.legend(loc="lower right")
print(line.get_label(), line.get_color())

ax = axes[0][1]
ax.step([0, 1, 3, 4], [2, 5, 1, 1], where="post", label="queue")
ax.fill_between([0, 1, 3, 4], [2, 5, 1, 1], step="post", alpha=0.3)
twin = ax.twinx()
twin.plot([0, 4], [100, 300], color="tab:red", label="delay")
twin.set_ylabel("delay (ms)", color="tab:red")
twin.tick_params(axis="y", labelcolor="tab:red")
(h1, l1), (h2, l2) = ax.get_legend_handles_labels(), twin.get_legend_handles_labels()
ax.legend(h1 + h2, l1 + l2)
print(l1 + l2)

ax = axes[0, 2]
bars = ax.bar(["Reno", "CUBIC", "BBR"], [4.5, 7.25, 9], yerr=[0.5, 0.25, 0.1], capsize=4, color=["C0", "#f80", (0, 0.6, 0)])
ax.bar_label(bars, fmt="%.1f", padding=8)
ax.grid(axis="y")
print([(float(round(bar.get_x(), 6)), float(bar.get_height())) for bar in bars])

axes[0, 3].barh(["a", "b"], [3, 5], left=[1, 0])
axes[0, 3].spines["top"].set_visible(False)

counts, edges, _ = axes[1, 0].hist(delays, bins=12, density=True, edgecolor="white")
print(counts, edges)
print(axes[1, 1].hist([delays[:90], delays[-50:]], 4, label=["early", "late"])[0])
axes[1, 1].legend(title="half")
print(axes[1, 2].hist(delays, range(0, 12, 2), cumulative=True, density=True, histtype="step")[0])
print(axes[1, 3].hist([[1, 2, 2], [2, 3]], bins=3, stacked=True, cumulative=-1, rwidth=0.8)[0])

ax = axes[2, 0]
ax.scatter(t, t * t, s=t * 10, c=t)
ax.annotate("knee", (4, 16), xytext=(1, 70), arrowprops={"arrowstyle": "->"})
ax.text(0.95, 0.05, "corner", transform=ax.transAxes, ha="right")
ax.axvspan(6, 7, color="gold", alpha=0.3)

ax = axes[2, 1]
ax.errorbar([1, 10, 100], [2, 30, 500], yerr=[[1, 10, 100], [2, 5, 300]], fmt="s-", capsize=3)
ax.set_xscale("log")
ax.set_yscale("log")
ax.grid(True, which="both", alpha=0.4)

axes[2, 2].boxplot([delays[:200], delays[200:400] / 2], tick_labels=["FIFO", "DRR"])
axes[2, 2].set_xlim(0.5, 2.5)

ax = axes[2, 3]
ax.stackplot([0, 1, 2], [1, 2, 1], [2, 1, 3], labels=["x", "y"])
ax.vlines([0.5, 1.5], 0, [4, 5], colors=["r", "k"])
ax.hlines(4.5, 0, 2, linestyles="dashed")
ax.set_ylim(bottom=0)
ax.set_xticks([0, 1, 2], ["start", "middle", "end"], rotation=30)

for i, ax in enumerate(axes.flat):
    report(i, ax)
print(axes.shape, len(axes[:, 0]), len(fig.axes))
fig.tight_layout()
fig.savefig("gallery.png", dpi=80)

# The functions act on the current figure and Axes.
plt.figure(figsize=(6, 4))
top = plt.subplot(211)
plt.plot(np.arange(6).reshape(3, 2))
plt.ylim(top=9)
bottom = plt.subplot(2, 1, 2, sharex=top)
plt.semilogy([5, 6], [1, 1000])
print(plt.gca() is bottom, plt.subplot(211) is top)
report("top", top)
report("bottom", bottom)
plt.close()

fig = plt.figure()
grid = fig.add_gridspec(2, 2, height_ratios=[2, 1])
wide, small = fig.add_subplot(grid[0, :]), fig.add_subplot(grid[1, 0])
wide.plot([3, None, 1], marker="x")
wide.invert_yaxis()
report("wide", wide)
report("empty", small)
