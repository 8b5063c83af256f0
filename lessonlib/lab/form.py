"""The lab's form: a file goes in, the reader makes a few choices, and a report comes out."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import display
from sklearn.datasets import load_diabetes

from ..display import render
from ..reference import ModelError
from ..tables import Question, read_table
from ..widget import keep_keys
from .checks import check_table
from .fields import Choices, Reading, message
from .headline import trust
from .markup import style
from .pulse import Pulse
from .report import Report
from .script import script
from .upload import Upload

SHOWN_ROWS, SHOWN_COLUMNS = 5, 50
QUEUED = 1.0  # seconds after a run, within which a click is taken to have waited for its end


class Form(widgets.VBox):
    """The form that ``lab_form`` returns."""

    def __init__(self) -> None:
        self.table: pd.DataFrame | None = None
        self.report: Report | None = None
        self.code = ""
        self._path: str | None = None  # as the code names the file; None for the example
        self._content: bytes | None = None  # an upload, which never touches the disk
        self._is_new, self._ended_at = True, -QUEUED
        self._tried: set[str] = set()

        self.upload, self._pulse = Upload(self.receive, self._refuse), Pulse()
        self.example = widgets.Button(description="Use an example")
        self.path = widgets.Text(
            description="Or a path", placeholder="such as data/visits.csv", continuous_update=False
        )
        self.read = widgets.Button(description="Read")
        self.reading, self.choices = Reading(self._read), Choices(self._changed)
        self.answers = widgets.Box().add_class("ll-chips").add_class("ll-answers")
        self.run = widgets.Button(description="Run the checks", button_style="primary")
        self.preview, self.status, self.download, self.python = (widgets.HTML() for _ in range(4))
        self._progress, self._shown = widgets.Output(), widgets.Output()
        self._options = widgets.Accordion([self.reading], titles=["Reading options"])
        steps = [widgets.HTML(f"<h3>{step}</h3>") for step in _STEPS]
        self._later = widgets.VBox([steps[1], self.choices, steps[2], self.run])
        self.example.on_click(self._use_example)
        self.read.on_click(self._open_path)
        self.path.observe(self._open_path, "value")
        self.run.on_click(self._run)

        card = widgets.VBox(
            [
                widgets.HTML(style("form.css")),
                steps[0],
                widgets.HBox([self.upload, self.example]),
                widgets.HBox([self.path, self.read]),
                *(self.preview, self.answers, self._options, self._later),
                *(self.status, self._progress, self.download, self.python, self._pulse),
                keep_keys(),
            ]
        )
        super().__init__([card.add_class("ll-lab").add_class("ll-form"), self._shown])
        self.add_class("ll-whole")
        self._forget_table()
        _show(self._options, False)

    @property
    def _name(self) -> str:
        return Path(self._path or "diabetes").name

    def receive(self, name: str, content: bytes) -> None:
        """Take an uploaded file."""
        self._take(Path(name).name, content)

    def _use_example(self, _: Any) -> None:
        table = load_diabetes(as_frame=True, scaled=False).frame
        self._take(
            None, table.rename(columns={"target": "progression"}).to_csv(index=False).encode()
        )

    def _open_path(self, _: Any) -> None:
        # A file manager's "copy as path" adds quotation marks.
        if path := self.path.value.strip().strip("\"'"):
            self._take(path, None)

    def _refuse(self, why: str) -> None:
        self._forget_table()
        _show(self._options, False)
        self.preview.value = message(why, look="problem")

    def _take(self, path: str | None, content: bytes | None) -> None:
        if content is not None:
            self.path.value = ""
        if content is not None or (path, content) != (self._path, self._content):
            self._path, self._content, self._is_new = path, content, True
            self.reading.reset()
            self._options.selected_index = None
            self._tried.clear()
        self._read()

    def _read(self) -> None:
        self._forget_table()
        self.preview.value = message("Reading…")
        _show(self._options, True)
        with self._working(self.preview):
            source = str(self._path) if self._content is None else self._content
            table = read_table(source, **self.reading.options())
            self.choices.offer(table, is_new=self._is_new)
            self.table, self._is_new = table, False
            _show(self._later, True)
            self._changed()

    def _forget_table(self) -> None:
        self.table, self.answers.children = None, ()
        _show(self._later, False)
        self._changed()

    def _changed(self) -> None:
        """A report belongs to the choices that made it, so it goes when they change."""
        self.report, self._shown.outputs, self._ended_at = None, (), -QUEUED
        self.code = self.status.value = self.download.value = self.python.value = ""
        if self.table is not None:
            self.code = script(self._path, self.reading.options(), self._arguments())
            is_upload = self._path is not None and self._content is not None
            self.python.value = _filled("python", code=self.code, is_upload=is_upload)
            shown = self.table.iloc[:, :SHOWN_COLUMNS]
            self.preview.value = _filled(
                "preview",
                name=self._name,
                table=self.table,
                kinds=self.choices.kinds_found | self.choices.kinds,
                cells=shown.head(SHOWN_ROWS).astype("str").fillna(""),
            )

    def _arguments(self) -> dict[str, Any]:
        options = self.choices.options()
        return options and options | {"name": self._name}

    def _run(self, _: Any) -> None:
        if self.table is None or self.report or monotonic() - self._ended_at < QUEUED:
            return
        if not (arguments := self._arguments()):
            self.status.value = message("Choose the target: the column to predict.", look="problem")
            return
        self.status.value = message("Fitting the models… To stop, press ■ in the toolbar.")
        with self._progress, self._working(self.status):
            report = check_table(self.table, **arguments)
            data = {"text/html": report._repr_html_(), "text/plain": repr(report)}
            page = b64encode(report.to_html().encode()).decode()
            name = f"{Path(self._name).stem}-report.html"
            self.download.value = _filled("download", content=page, name=name)
            self._shown.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            self.report = report
            self._tried.add(report.assessment.name)
            warning = (
                f" You have now tested {len(self._tried)} models on this table. The best of their "
                "test scores is partly luck, so choose among them by their cross-validated scores."
            )
            self.status.value = message(
                "The report is under this form." + warning * (len(self._tried) > 1),
                lead=trust(report).answer,
            )
        self._progress.clear_output()
        self._ended_at = monotonic()

    @contextmanager
    def _working(self, place: widgets.HTML) -> Iterator[None]:
        """Hold the form still, and show any failure: raised, it would land in a hidden log."""
        controls = [self.run, self.example, self.read, self.path]
        controls += [*self.reading.fields.values(), *self.choices.fields.values()]
        try:
            # Reading is quick, and a field that is disabled loses the keyboard's focus.
            for control in controls * (place is self.status):
                control.disabled = True
            self._pulse.busy = True
            yield
        except (Exception, KeyboardInterrupt) as error:
            place.value = message(_explain(error), look="problem")
            if isinstance(error, Question) and error.argument in self.reading.fields:
                self.answers.children = [self._answer(answer) for answer in error.answers]
                self._options.selected_index = 0
        finally:
            self._pulse.busy = False
            for control in controls:
                control.disabled = False

    def _answer(self, answer: dict[str, Any]) -> widgets.Button:
        words = ", ".join(f"{name}={value!r}" for name, value in answer.items())
        button = widgets.Button(description=f"Use {words}")
        button.on_click(lambda _: self.reading.settle(answer))
        return button

    def _ipython_display_(self) -> None:
        # Without its kernel, JupyterLab shows a widget's output as an error and ignores the other
        # MIME types. So the fallback is an output of its own, and form.css hides one of the two.
        fallback = {
            "text/plain": "To get the form, choose Run > Run All Cells.",
            "text/html": style("form.css") + _filled("stand_in"),
        }
        display(fallback, raw=True)
        display(self._repr_mimebundle_() | {"text/plain": "", "text/html": ""}, raw=True)


_STEPS = ("1. Give a table (CSV, TSV or xlsx)", "2. Say what to predict", "3. Run")


def _explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "You stopped it, so there is no result. Start it again whenever you like."
    if isinstance(error, ModelError):
        other = " or another score" * (error.cause == "scoring")
        return f"The model, {error.name}, failed: {error.reason}. Choose another model{other}."
    if isinstance(error, ValueError):
        return str(error)
    return f"That did not finish ({type(error).__name__}). {error}"


def _filled(template: str, **values: Any) -> str:
    return render(__package__, f"templates/{template}.html", **values)


def _show(widget: widgets.DOMWidget, is_shown: bool) -> None:
    widget.layout.display = None if is_shown else "none"
