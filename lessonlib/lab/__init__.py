"""The lab: every check of the course on one table, in one report.

``checks`` runs it all, and is the place to start reading. It takes the usable ``rows``, makes a
``holdout``, finds a ``baseline``, and collects the ``facts``. ``headline`` and ``sections`` put
them into words for the ``report``. ``form`` asks for the same choices with ipywidgets, which
nothing else here needs.
"""

from .baseline import Baseline
from .checks import check_table
from .report import Report
lazy from .form import Form

__all__ = ["Baseline", "Report", "check_table", "lab_form"]


def lab_form() -> Form:
    """Return a form that reads a file, asks what to predict, and runs ``check_table``.

    Make it the last line of a cell in JupyterLab. It needs ``lessonlib[notebooks]``. An uploaded
    file stays in memory, and is never written to disk.

    Returns
    -------
    ipywidgets.VBox
        The form. Its ``table`` is the file as it was read, its ``code`` is the Python that does
        the same, and its ``report`` is the result of the present choices, once they have been run.

    Examples
    --------
    >>> import lessonlib as ll
    >>> form = ll.lab_form()
    >>> form.report is None
    True
    """
    return Form()
