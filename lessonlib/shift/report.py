"""What ``check_shift`` hands back, with its wording and its picture."""

import textwrap
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
lazy from matplotlib.axes import Axes
lazy from matplotlib.pyplot import subplots

from .._arguments import listed
from .._stats.results import convert_fields
from ..display import as_html, as_text
from ..style import PAPER, TEST, TRAIN, WIDTH
from ..tables import written
from .changes import Change

SHOWN = 6  # changes, in words and in the picture


@dataclass(frozen=True, repr=False)
class ShiftReport:
    """How the test rows differ from the training rows, as ``check_shift`` returns it."""

    changes: tuple[Change, ...]  #: Each column that moved, and the labels if they did; worst first.
    jointly: bool  #: Whether only a classifier could tell the sides apart.
    auc: float | None  #: That classifier's AUC, or ``None`` if it was not needed or could not run.
    too_few: bool  #: Whether there are too few rows or groups for any difference to stand out.
    has_labels: bool  #: Whether the labels were compared.
    unit: str  #: What was compared, ``"rows"`` or ``"groups"``.
    n_train: int  #: How many of them the training side has.
    n_test: int  #: How many the test side has.

    def to_dict(self) -> dict[str, Any]:
        """Return the fields and ``moved`` in types that JSON can hold."""
        return convert_fields(self, "moved")

    @property
    def found(self) -> list[Hashable]:
        """The columns that differ, worst first."""
        return [change.column for change in self.changes if change.column is not None]

    @property
    def labels_moved(self) -> bool:
        """Whether the labels differ."""
        return any(change.column is None for change in self.changes)

    @property
    def moved(self) -> bool:
        """Whether anything differs: a column, the labels, or how they go together."""
        return bool(self.changes) or self.jointly

    def sentence(self) -> str:
        """The finding, in short."""
        sides = f"{self.n_test:,} test {self.unit} and {self.n_train:,} training {self.unit}"
        if self.changes:
            columns = f"column{'s' * (len(self.found) > 1)} {listed(self.found, SHOWN)}"
            what = [columns] * bool(self.found) + ["their labels"] * self.labels_moved
            return f"The test rows differ from the training rows in {', and in '.join(what)}."
        if self.jointly:
            return (
                "No single column differs, but a classifier tells test rows from training rows "
                f"(AUC {self.auc:.2f}, where 0.5 is a guess). So the columns"
                f"{' and the labels' * self.has_labels} go together differently."
            )
        if self.too_few:
            return f"With {sides}, no difference could be told from luck."
        return f"The {sides} differ no more than in a random split."

    def findings(self) -> list[str]:
        """The finding, and a sentence on each of the largest changes."""
        return [self.sentence(), *map(_sentence, self.changes[:SHOWN])]

    def parts(self) -> list[str]:
        """The findings, and what to do."""
        parts = self.findings()
        if self.moved:
            parts.append(
                "First look for a mistake, such as a changed unit or code. If the change is real, "
                "as is usual after a split by time, it is no leak: score the model on the rows "
                "that are most like those it will meet."
            )
        if not self.has_labels:
            parts.append("Without test labels, a change in what the columns predict is not seen.")
        return parts

    def __repr__(self) -> str:
        return as_text(self.parts())

    def _repr_html_(self) -> str:
        return as_html(self.parts())

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the largest changes: how common each kind of row is on the two sides."""
        changes = self.changes[:SHOWN]
        if ax is None:
            height = 1.2 + 0.7 * max(len(changes), 1)
            ax = subplots(figsize=(WIDTH, height), layout="constrained")[1]
        if not changes:
            ax.text(0, 0.5, textwrap.fill(self.sentence(), 48), va="center")
            ax.set_axis_off()
            return ax
        places = np.arange(len(changes))
        for side, offset, shares, fill, edge in (
            ("training", 0.25, [change.train_share for change in changes], TRAIN, TRAIN),
            ("test", 0.5, [change.test_share for change in changes], PAPER, TEST),
        ):
            bars = ax.barh(places + offset, shares, 0.2, label=f"{side} rows", fc=fill, ec=edge)
            ax.bar_label(bars, list(map(_percent, shares)), padding=3, fontsize="small")
        for place, change in zip(places, changes, strict=True):
            words = f"{_name(change)[:24]}: {_kind(change, 2)}"
            ax.text(
                0.01, place + 0.08, words if len(words) < 50 else f"{words[:48]}…", parse_math=False
            )
        ax.set(xlim=(0, 1.12), ylim=(len(changes) - 0.25, -0.25), yticks=[], xlabel="Share of rows")
        ax.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderpad=0)
        return ax


def _sentence(change: Change) -> str:
    name = "The label" if change.column is None else f"Column {listed([change.column])}"
    sentence = (
        f"{name} is {_kind(change, 3)} in {_percent(change.train_share)} of the training rows and "
        f"{_percent(change.test_share)} of the test rows."
    )
    if change.how in ("at least", "at most") and len(set(change.medians)) == 2:
        sentence += " Its median went from {} to {}.".format(*map(_value, change.medians))
    return sentence


def _name(change: Change) -> str:
    return "label" if change.column is None else str(change.column)


def _kind(change: Change, most: int) -> str:
    if change.how in ("one of", "none of"):
        shown = [value[:40] for value in change.values]
        how = f"{change.how} " if len(shown) > 1 else "not " * (change.how == "none of")
        return how + listed(shown, most)
    words = {
        "at least": "{} or more",
        "at most": "{} or less",
        "between": "from {} to {}",
        "outside": "up to {} or from {}",
    }
    if change.values and isinstance(change.values[0], pd.Timestamp):
        words |= {"at least": "{} or later", "at most": "{} or earlier"}
    return words.get(change.how, change.how).format(*map(_value, change.values))


def _value(value: Any) -> str:
    if isinstance(value, pd.Timestamp):
        return written(value.floor("s"))
    return f"{value:z.0f}" if 1000 <= abs(value) < 1e15 else f"{value:z.4g}"


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.02 else f"{share:.0%}"
