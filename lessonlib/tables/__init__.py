"""A file or a frame becomes typed columns, once.

``read_table`` reads a file and ``as_table`` takes any frame or array. ``Schema`` gives each column
its meaning, and ``read_target`` the labels theirs. ``with_preprocessing`` encodes the result.

The public names load on first use, so that reading a file does not wait for scikit-learn.
"""

lazy from .frames import as_labels, as_table
lazy from .names import is_named_like
lazy from .numbers import sentinels
lazy from .preprocessing import Prepare, with_preprocessing
lazy from .question import Question
lazy from .reading import read_table
lazy from .reading.files import MAX_BYTES, TOO_LARGE
lazy from .schema import Schema, as_text, read_times
lazy from .split import Split, as_split
lazy from .target import MAX_CLASSES, Target, check_task, guess_task, read_target
lazy from .values import same_spelling, written

__all__ = [
    "MAX_BYTES",
    "MAX_CLASSES",
    "TOO_LARGE",
    "Prepare",
    "Question",
    "Schema",
    "Split",
    "Target",
    "as_labels",
    "as_split",
    "as_table",
    "as_text",
    "check_task",
    "guess_task",
    "is_named_like",
    "read_table",
    "read_target",
    "read_times",
    "same_spelling",
    "sentinels",
    "with_preprocessing",
    "written",
]
