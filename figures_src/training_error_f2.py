"""ML01.2.1-F2: the squared loss of a miss."""

import numpy as np
from matplotlib.figure import Figure

from lessonlib.style import INK, MUTED, WIDTH

from .style import label, number

MISSES = (-1, 1, 3)


def draw() -> Figure:
    figure = Figure(figsize=(WIDTH, 2.9))
    ax = figure.subplots()
    misses = np.linspace(-3.2, 3.2, 65)
    ax.plot(misses, misses**2, color=INK)
    for miss in MISSES:
        ax.vlines(miss, 0, miss**2, color=MUTED, linewidth=1, linestyle=":")
        ax.plot(miss, miss**2, "o", color=INK)
        label(ax, f"loss {number(miss**2)}", (miss, miss**2), -16 if miss > 0 else 16, 12)
    ax.set(xlabel="Miss (label − prediction)", ylabel="Loss", ylim=(0, 10.5), yticks=[0, 5, 10])
    return figure
