"""The reference range: is a model's validation gap normal for this data?

``procedure`` runs the panel, and is the place to start reading. ``results`` holds a model against
it, by the rule in ``verdict``.
"""

from .costs import Size, default_model, fit_seconds
from .curve import SHARES, LearningCurve
from .diagnosis import Search
from .failures import ModelError
from .fitting import prepares_itself
from .folds import Fold
from .panels import default_panel, model_names, named_model, settings_of
from .procedure import reference_range
from .results import Assessment, Reference, Summary
from .verdict import EXCESS_LIMIT, LIMIT, Gap, decide

__all__ = [
    "EXCESS_LIMIT",
    "LIMIT",
    "SHARES",
    "Assessment",
    "Fold",
    "Gap",
    "LearningCurve",
    "ModelError",
    "Reference",
    "Search",
    "Size",
    "Summary",
    "decide",
    "default_model",
    "default_panel",
    "fit_seconds",
    "model_names",
    "named_model",
    "prepares_itself",
    "reference_range",
    "settings_of",
]
