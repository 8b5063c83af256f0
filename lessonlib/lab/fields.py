"""The form's fields: how to read the file, and what to do with the table."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import pandas as pd

from ..display import render
from ..leaks import likely_groups
from ..reference import model_names
from ..tables import Schema, guess_task
from .rows import likely_time

_HINTS = {
    "target": "The column to predict.",
    "task": "Classification predicts a class, and regression an amount.",
    "group": "Do several rows come from one person, place or thing? Whole groups are held out.",
    "time": "Is the model to predict the future? The latest rows are held out.",
    "leave_out": "Any column that is not yet known at the moment of predicting.",
    "kinds": "If the preview has the wrong kind for a column, correct it here.",
}
_SCORES = {
    "classification": {
        "accuracy": "accuracy",
        "balanced accuracy": "balanced_accuracy",
        "AUC (two classes)": "roc_auc",
        "average precision (two classes)": "average_precision",
        "F1 (two classes)": "f1",
        "recall (two classes)": "recall",
        "precision (two classes)": "precision",
        "F1, averaged over the classes": "f1_macro",
        "log loss": "neg_log_loss",
    },
    "regression": {
        "mean squared error": "neg_mean_squared_error",
        "root mean squared error": "neg_root_mean_squared_error",
        "mean absolute error": "neg_mean_absolute_error",
        "R²": "r2",
    },
}
_AUTOMATIC = ("automatic", "")


class Fields(widgets.VBox):
    """Named fields that call ``on_change`` once for each change that the reader makes.

    The value "" stands for no choice.
    """

    fields: dict[str, Any]

    def __init__(self, shown: list[widgets.Widget], on_change: Callable[[], None]) -> None:
        super().__init__(shown)
        self._on_change, self._settling = on_change, False
        for name, field in self.fields.items():
            field.observe(lambda _, name=name: self._changed(name), "value")

    def follow(self, name: str) -> None:
        """Set the fields that depend on the one that has changed."""

    @contextmanager
    def quietly(self) -> Iterator[None]:
        self._settling = True
        try:
            yield
        finally:
            self._settling = False

    def _changed(self, name: str) -> None:
        if not self._settling:
            with self.quietly():
                self.follow(name)
            self._on_change()


class Reading(Fields):
    """A field for each option of ``read_table``, under the name that its messages use."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        def pick(*options: tuple[str, Any]) -> widgets.Dropdown:
            return widgets.Dropdown(options=[_AUTOMATIC, *options])

        def write(example: str) -> widgets.Text:
            return widgets.Text(placeholder=example, continuous_update=False)

        self.fields = {
            "header": write("the line with the column names, or False"),
            "decimal": pick(("'.' as in 61.5", "."), ("',' as in 61,5", ",")),
            "dayfirst": pick(("True: the day is first", True), ("False: the month is", False)),
            "last_year": write("the latest year that 55 or 23 can mean"),
            "sep": pick(("comma", ","), ("semicolon", ";"), ("tab", "\t"), ("pipe", "|")),
            "quotes": pick(
                ("True: they stand around cells", True), ("False: they are text", False)
            ),
            "missing": write("more words for missing: unknown; -999"),
            "skip": write("lines that are no rows: 2; 58"),
            "text": write("columns to keep as text: postcode; room"),
            "sheet": write("the name of a workbook's sheet"),
            "encoding": write("such as shift_jis"),
        }
        for name, field in self.fields.items():
            field.description = name
        super().__init__(list(self.fields.values()), on_change)

    def reset(self) -> None:
        with self.quietly():
            for field in self.fields.values():
                field.value = ""

    def settle(self, answer: dict[str, Any]) -> None:
        """Take one of the answers to a question of ``read_table``."""
        before = self.options()
        with self.quietly():
            for name, value in answer.items():
                field = self.fields[name]
                if isinstance(field, widgets.Text):
                    value = repr(before.get(name, []) + value if isinstance(value, list) else value)
                elif value not in dict(field.options).values():
                    field.options += ((repr(value), value),)
                field.value = value
        self._on_change()

    def options(self) -> dict[str, Any]:
        """The arguments for ``read_table``."""
        return {
            name: _typed(name, field.value) if isinstance(field, widgets.Text) else field.value
            for name, field in self.fields.items()
            if str(field.value).strip(" ")
        }


def _typed(name: str, typed: str) -> Any:
    """Read what was typed, or pasted from a message: ``2, 58`` or ``skip=[2, 58]``."""
    text = typed.strip().removeprefix(f"{name}=")
    try:
        if name in ("header", "last_year"):
            return {"false": False, "true": True}[text.lower()] if text.isalpha() else int(text)
        if name in ("sheet", "encoding"):
            return ast.literal_eval(text) if text[0] == text[-1] in "'\"" else text
        # Between two digits a comma belongs to a number, as in -999,0. Line numbers have none.
        between = r"[;,]" if name == "skip" else r";|(?<!\d),|,(?!\d)"
        items = ast.literal_eval(text) if text.startswith("[") else re.split(between, text)
        words = filter(None, (str(item).strip() for item in items))
        return list(map(int, words) if name == "skip" else words)
    except ValueError, SyntaxError, KeyError, IndexError, TypeError:
        wanted = {"header": "a line number or False", "skip": "line numbers", "last_year": "a year"}
        raise ValueError(
            f"{name} cannot be {text!r}. Type {wanted.get(name, 'plain words')}, or nothing."
        ) from None


class Choices(Fields):
    """A field for each choice of ``check_table``."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        labels = {"leave_out": "Leave out", "kinds": "Wrong kind", "kind": "It holds"}
        names = [
            "target",
            "task",
            "group",
            "time",
            "leave_out",
            "kinds",
            "kind",
            "scoring",
            "model",
        ]
        self.fields = {
            name: widgets.Dropdown(description=labels.get(name, name.capitalize()))
            for name in names
        }
        self.fields["drop_repeats"] = widgets.Checkbox(
            description="Drop repeats of a row", indent=False
        ).add_class("ll-indented")
        self.hints = {name: widgets.HTML().add_class("ll-indented") for name in _HINTS}
        self.chips = {name: widgets.Box().add_class("ll-chips") for name in ("leave_out", "kind")}
        self._chosen: dict[str, dict[Any, Any]] = {name: {} for name in self.chips}
        self._table = pd.DataFrame()
        self.kinds_found: dict[Any, Any] = {}
        layers: list[dict[str, Any]] = [self.fields, self.hints, self.chips]
        shown = [layer[name] for name in self.fields for layer in layers if name in layer]
        super().__init__(shown, on_change)

    @property
    def kinds(self) -> dict[Any, Any]:
        return dict(self._chosen["kind"])

    def offer(self, table: pd.DataFrame, *, is_new: bool) -> None:
        """Offer a table's columns. A file that is read again keeps its choices, if they fit."""
        before, self._table = self._table, table
        self.kinds_found = Schema.of(table).kinds
        if not is_new and table.columns.equals(before.columns):
            return
        columns = [(str(name), name) for name in table.columns]
        kinds = {"numbers": "number", "categories": "category", "dates": "date", "words": "text"}
        with self.quietly():
            self._offer("target", "choose…", columns)
            self._offer("task", "choose…", [(task, task) for task in _SCORES])
            self._offer("group", "none", columns)
            self._offer("time", "none", columns)
            self._offer("leave_out", "add a column…", columns)
            self._offer("kinds", "a column…", columns)
            self._offer("kind", "choose…", [*kinds.items(), ("IDs", "id")])
            self.fields["drop_repeats"].value = False
            for name in self.chips:
                self._chosen[name].clear()
                self._show_chips(name)
            for name in self.hints:
                self._say(name)
            self.follow("target")
            self.follow("kinds")
            if (time := likely_time(table, self.kinds_found)) is not None:
                self.fields["time"].value = time
                self._say("time", "This is a guess: check it.")

    def options(self) -> dict[str, Any]:
        """The arguments for ``check_table``, or none before there is a target."""
        options = {name: field.value for name, field in self.fields.items() if name != "kind"}
        options |= {"leave_out": list(self._chosen["leave_out"]), "kinds": self.kinds}
        return {name: value for name, value in options.items() if value and options["target"]}

    def follow(self, name: str) -> None:
        target, column = self.fields["target"].value, self.fields["kinds"].value
        if name == "target":
            self._follow_target(target)
        if name in ("target", "task"):
            task = self.fields["task"].value
            models = [(n, n) for n in (model_names(task) if task else ()) if n != "constant"]
            self._offer("model", "automatic", models, keep=True)
            self._offer("scoring", "automatic", list(_SCORES.get(task, {}).items()), keep=True)
        elif name in ("group", "time"):
            self._say(name)
        elif name in self.chips:
            field = self.fields[name]
            self._chosen[name][column if name == "kind" else field.value] = field.value
            field.value = self.fields["kinds"].value = ""
            self._show_chips(name)
        self.fields["kind"].layout.display = None if self.fields["kinds"].value else "none"

    def _follow_target(self, target: Any) -> None:
        task = target and guess_task(self._table[target])
        self.fields["task"].value = task or ""
        self._say("task", "This target could be either, so you must choose." * (task is None))
        for role in "group", "time":
            if self.fields[role].value == target:
                self.fields[role].value = ""
                self._say(role)
        # A group is offered and never preset: a model for known shops should see the shop.
        if target and not self.fields["group"].value:
            groups = likely_groups(self._table, target, self.kinds)
            self._say("group", f"{groups[0]} looks like a group." if groups else "")

    def _offer(self, name: str, none: str, options: list[Any], *, keep: bool = False) -> None:
        field = self.fields[name]
        value = field.value if keep and field.value in dict(options).values() else ""
        field.options = [(none, ""), *options]
        field.value = value

    def _show_chips(self, name: str) -> None:
        def chip(column: Any, value: Any) -> widgets.Button:
            def remove(_: Any) -> None:
                self._chosen[name].pop(column, None)
                self._show_chips(name)
                self._on_change()

            words = f"{column}: {value}" if name == "kind" else column
            button = widgets.Button(description=f"{words} ✕", tooltip="Undo this choice")
            button.on_click(remove)
            return button

        self.chips[name].children = [chip(*pair) for pair in self._chosen[name].items()]

    def _say(self, name: str, remark: str = "") -> None:
        self.hints[name].value = message(_HINTS[name], after=remark, look="hint")


def message(text: str, *, lead: str = "", after: str = "", look: str = "status") -> str:
    """A paragraph that is a ``"status"``, a ``"problem"`` or a ``"hint"``."""
    template = "templates/message.html"
    return render(__package__, template, text=text, lead=lead, after=after, look=look)
