"""What the leak checks hand back."""

import textwrap
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from .._stats.results import convert_fields
from ..display import WIDTH, render

Status = Literal["found", "clear", "not applicable"]


@dataclass(frozen=True, repr=False)
class Check:
    """The outcome of one leak check."""

    name: str  #: Which check this is, such as ``"shared rows"``.
    status: Status  #: ``"found"``, ``"clear"`` or ``"not applicable"``.
    evidence: str  #: What the check saw, or why it could not look.
    mend: str = ""  #: What to do about it. Empty unless something was found.
    columns: tuple[Hashable, ...] = ()  #: The columns at fault, or those in which copies differ.
    rows: tuple[int, ...] = ()  #: The positions of the test rows at fault, counted from 0.
    train_rows: tuple[int, ...] = ()  #: The positions of repeated or synthetic training rows.

    def __repr__(self) -> str:
        details = filter(None, [self.evidence, self.mend and f"Mend: {self.mend}"])
        lines = [line for detail in details for line in textwrap.wrap(detail, WIDTH - 2)]
        return "\n  ".join([f"{self.name}: {self.status}", *lines])

    def _repr_html_(self) -> str:
        return render(__package__, "checks.html", checks=[self])


@dataclass(frozen=True, repr=False)
class SplitReport:
    """All the leak checks of one split. Loop over it, or look up ``report["shared rows"]``."""

    checks: tuple[Check, ...]  #: Every check, whatever its outcome.
    #: The columns that seem to name subjects who are on both sides, likeliest first, unless groups
    #: were given. That is a leak only if the model is meant for new subjects.
    possible_groups: tuple[Hashable, ...] = ()
    #: The columns that by themselves nearly give the target. Honest ones can be that good, too.
    possible_giveaways: tuple[Hashable, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold."""
        return convert_fields(self)

    @property
    def found(self) -> list[str]:
        """The names of the checks that found something."""
        return [check.name for check in self if check.status == "found"]

    def __iter__(self) -> Iterator[Check]:
        return iter(self.checks)

    def __getitem__(self, name: str) -> Check:
        for check in self:
            if check.name == name:
                return check
        raise KeyError(f"{name!r} is not one of the checks, {[check.name for check in self]}.")

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return render(__package__, "checks.html", checks=self.checks)
