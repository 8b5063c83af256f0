"""ML01.2.10-F1: our model's matched gap among those of the published panel."""

from matplotlib.figure import Figure

from lessonlib.experiments.reference_range import demonstration
from lessonlib.style import WIDTH


def draw() -> Figure:
    figure = Figure(figsize=(WIDTH, 3.8))
    ax = demonstration().plot(figure.subplots())
    ax.set_title("", loc="left")  # the lesson comes to the verdict later
    return figure
