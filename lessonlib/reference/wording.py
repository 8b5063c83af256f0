"""Say the facts of an assessment in plain sentences. Only ``ADVICE`` tells a reader what to do."""

from ..display import Parts, as_html, as_text, writer
from .diagnosis import Diagnosis
from .verdict import Direction, Gap, Verdict

ADVICE = {
    "check the test rows": (
        "Look at the data before the model. The test rows may come from another time or place, or "
        "have noisier labels. Or repeated rows or shared groups flatter the folds: check_split "
        "finds those."
    ),
    "distrust the test score": (
        "Do not report the test score alone, for it may flatter the model. Find out why the test "
        "rows are easier: check_split finds those that repeat training rows."
    ),
    "check the pipeline": (
        "Move every step that saw all the training rows, such as picking columns or oversampling, "
        "inside the pipeline. Look for rows that repeat across folds."
    ),
    "check the columns": (
        "Look at the columns that differ before you use the test score. A changed unit or lost "
        "values need mending."
    ),
    "change the metric": (
        'Compare models by a metric that needs no threshold, such as scoring="roc_auc". Then set '
        "the threshold on the folds, by what each kind of mistake costs."
    ),
    "find better columns": "Look for columns that say more about the label.",
    "constrain the model": "Try a more constrained model{or_better}. {confirm}",
    "free the model": "Try a more flexible model{or_better}. {confirm}",
    "try another model": "Try {better}. {confirm}",
    "report": "Report the test score with its interval, and tune no more on these test rows.",
}
CONFIRM = "Choose on the folds alone, and confirm on fresh test rows."
STEP_FOR = {
    "threshold": "change the metric",
    "no signal": "find better columns",
    "overfits": "constrain the model",
    "underfits": "free the model",
    "behind": "try another model",
    "good": "report",
}
BLIND = (
    "This check cannot see a leak that helps on the folds and the test rows alike, a test set that "
    "was used to choose the model, or data that changes later."
)


class Shown:
    """A result that prints its parts as text, or as HTML in a notebook."""

    def _parts(self) -> Parts:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._parts())

    def _repr_html_(self) -> str:
        return as_html(self._parts())


def advice(step: str, better: str | None) -> str:
    or_better = "" if better is None else f", or {better}"
    return ADVICE[step].format(better=better, or_better=or_better, confirm=CONFIRM)


def describe_verdict(verdict: Verdict, direction: Direction) -> str:
    if verdict == "typical":
        return "Luck can explain the difference between the folds and the test rows."
    if verdict == "model":
        return "The folds flatter this model clearly more than they flatter the panel."
    way = "easier" if direction == "better" else "harder"
    return f"The test rows are clearly {way} than the folds."


def verdict(
    verdict: Verdict,
    direction: Direction,
    own: Gap,
    panel: Gap,
    excess: Gap,
    validation_gap: float,
    is_capped: bool,
) -> str:
    """``own``, ``panel`` and ``excess`` are matched gaps, which are capped in time order."""
    show = writer(own.standard_error or abs(own.size))
    gaps = (
        f"The model's matched gap is {show(own.size)} (standard error "
        f"{show(own.standard_error)}), and the panel's mean gap is {show(panel.size)} "
        f"({show(panel.standard_error)})."
    )
    if verdict == "model":
        gaps += f" The excess is {show(excess.size)} ({show(excess.standard_error)})."
        gaps += " If you find no fault, this may be a false alarm." * (own.z <= own.limit)
    definition = (
        "A matched gap takes the test score from the folds' own fits. The validation gap takes it "
        f"from the fit to all training rows, and is {show(validation_gap)}."
    )
    definition += " In time order, a matched gap is capped at the validation gap." * is_capped
    return f"Verdict: {verdict}. {describe_verdict(verdict, direction)} {gaps} {definition}"


def diagnosis(diagnosis: Diagnosis, better: str | None, is_wide: bool) -> str:
    wide = "It flatters itself on its training rows, but harmlessly"
    good = wide if is_wide else "No sign of overfitting or underfitting"
    rival = "the panel" if better is None else better
    return {
        "good": f"{good}: on the folds it keeps up with the panel.",
        "behind": f"It learns, but on the folds {rival} does clearly better.",
        "overfits": (
            f"It overfits: it shines on its training rows, yet trails {rival} on the folds."
        ),
        "underfits": f"It underfits: it trails {rival} on the folds, and fits its own rows poorly.",
        "no signal": "On the folds, neither it nor the panel clearly beats a constant answer.",
        "threshold": (
            "It ranks the rows well, by its AUC on the folds. Its poor score comes from where it "
            "draws the line between a common class and a rare one."
        ),
    }[diagnosis]
