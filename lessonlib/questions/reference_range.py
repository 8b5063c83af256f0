"""The questions of the lesson on the reference range."""

from lessonlib.exercises import Choice, Variant, numeric, show


@numeric(
    "reference-sign",
    section="Step 4: Take the gaps",
    cv=[0.82, 0.71, 0.76, 0.79, 0.88, 0.93],
    test=[0.87, 0.64, 0.68, 0.73, 0.78, 0.84, 0.91],
)
def sign(cv: float, test: float) -> Variant:
    gap = round(cv - test, 2)
    return Variant(
        f"A model's accuracy is {cv} on the folds and {test} on the test set. What is its "
        "validation gap, with the sign? Positive means worse on test.",
        answer=gap,
        slips={-gap: "Check the sign. More accuracy is better: did it do worse on test?"},
        hint="Take the difference of the two scores, then ask which of them is the better one.",
        solution=f"More accuracy is better, so the gap is cv minus test: {cv} − {test} = "
        f"{show(gap)}. The model did {'worse' if gap > 0 else 'better'} on the test set.",
    )


@numeric(
    "reference-panel-error",
    section="The formal statement",
    n_cv=[900, 400, 625, 1600],
    n_test=[100, 25, 64, 225],
    s_cv=[30, 10, 20, 25],
    s_test=[40, 35, 45, 50, 60],
)
def panel_error(n_cv: int, n_test: int, s_cv: int, s_test: int) -> Variant:
    variance = s_cv**2 / n_cv + s_test**2 / n_test
    return Variant(
        f"Cross-validation gives {n_cv:,} losses, with standard deviation {s_cv}. The test set "
        f"gives {n_test} losses, with standard deviation {s_test}. What is the standard error of "
        "the validation gap?",
        answer=variance**0.5,
        slips={
            variance: "That is the variance. Take its square root.",
            s_cv / n_cv**0.5 + s_test / n_test**0.5: "Add the variances, not the standard errors.",
            s_test / n_test**0.5: "The cv error has luck in it too. Add its variance.",
        },
        hint="Each of the two errors is a mean, with variance s²/n. Variances add.",
        solution=f"The variance is {s_cv}² / {n_cv:,} + {s_test}² / {n_test} = {show(variance)}. "
        f"The standard error is √{show(variance)} ≈ {show(variance**0.5)}.",
    )


@numeric(
    "reference-panel-z",
    section="Step 7: Reach a verdict",
    cv=[50, 45, 55, 70],
    test=[62, 38, 41, 58, 66, 76],
    error=[4.12, 3.5, 5.2, 6.4],
)
def panel_z(cv: int, test: int, error: float) -> Variant | None:
    z = (test - cv) / error
    if abs(abs(z) - 2.5) < 0.1:
        return None
    verdict = (
        "That is more than 2.5 from zero, so the verdict is split, whatever your own model did."
        if abs(z) > 2.5
        else "That is within 2.5 of zero, so the verdict now depends on your own model's gap."
    )
    return Variant(
        f"A panel's mean error is {cv} on the folds. The same fits have a mean error of {test} on "
        f"the test set. The standard error of this matched gap is {error}. What is its z-score?",
        answer=z,
        slips={
            -z: "For an error, the gap is test minus cv.",
            z / error: "Divide by the standard error, not by the variance.",
            test - cv: "That is the gap. Now count it in standard errors.",
        },
        hint="A z-score is a gap divided by its standard error.",
        solution=f"z is ({test} − {cv}) / {error} ≈ {show(z)}. {verdict}",
    )


@numeric(
    "reference-big-reach",
    section="Step 6: Summarize the reference",
    models=[100, 16, 25, 49, 64, 400],
    s=[0.02, 0.01, 0.03, 0.045, 0.05, 0.06],
)
def big_reach(models: int, s: float) -> Variant:
    reach = 1.96 * s / models**0.5
    return Variant(
        f"The gaps of a panel of {models} models have standard deviation {s}. The 95% confidence "
        "interval of their mean reaches 1.96 standard errors to either side. How far is that?",
        answer=reach,
        slips={
            1.96 * s: "That is for single gaps. Their mean moves less.",
            1.96 * s / models: "You divided by the number of models. Divide by its square root.",
            s / models**0.5: "That is the standard error. The interval reaches farther.",
        },
        hint="The standard error of a mean of n values is s/√n.",
        solution=f"It reaches 1.96 × {s} / √{models} ≈ {show(reach)}. That is far less than the "
        f"{s} by which one model typically strays.",
    )


@numeric(
    "reference-big-alarms",
    section="Step 6: Summarize the reference",
    w=[0.196, *(hundredths / 100 for hundredths in range(4, 34))],
)
def big_alarms(w: float) -> Variant:
    inside = 0.8 * w
    return Variant(
        f"Healthy models' gaps follow a bell curve. With a large panel, the interval of their mean "
        f"reaches only {w} standard deviations to either side. For small w, a share of about 0.8 w "
        "of a bell curve lies within w standard deviations of its mean. What share of healthy "
        "models fall outside the interval?",
        answer=1 - inside,
        slips={inside: "That is the share inside."},
        hint="First find the share inside the interval.",
        solution=f"The share outside is 1 − 0.8 × {w} ≈ {show(1 - inside)}. A larger panel gives a "
        "sharper view of the mean, and so rejects more healthy models.",
        tolerance=0.01,
    )


too_easy = Choice(
    "reference-too-easy",
    section="Step 7: Reach a verdict",
    prompt="Your model's error is 900 on the folds. The same fits have a mean error of 60 on the "
    "test set. The z-score of this matched gap is −6, and that of the panel's mean gap is −1.8. "
    "Which verdict follows?",
    right={
        "Split: the test set is easier": "Your gap is clear, and it points the better way. The "
        "test score probably flatters the model."
    },
    wrong={
        "Typical: the panel's gap is within luck": "The panel is only the first question. Your own "
        "gap is far beyond luck.",
        "Typical: a better test score is good news": "A test score that is too good misleads as "
        "much as a bad one. The rule has two sides.",
        "Model: only its gap is beyond luck": "A leak inside a model flatters the folds, so it "
        "makes the gap positive. This one is negative.",
    },
)

alone = Choice(
    "reference-alone",
    section="Step 7: Reach a verdict",
    prompt="Your model's matched gap is 0.20, with standard error 0.04. The panel's mean gap is "
    "0.01, with standard error 0.03. The excess has a z-score of 6. Where do you look first?",
    right={
        "At steps that ran before the folds were cut": "Only your model's folds promised too "
        "much. A step that saw all the training examples does that."
    },
    wrong={
        "At where the test examples came from": "Harder test examples would hurt the panel too, "
        "and the panel lost almost nothing.",
        "At whether the model memorizes its training set": "Memorizing flatters the training "
        "error. The folds score unseen examples, so it does not widen this gap.",
        "Nowhere, since luck explains a gap of this size": "The gap is 5 standard errors from "
        "zero, far beyond 2.5.",
    },
)

what_typical_means = Choice(
    "reference-typical",
    section="Pitfalls",
    prompt="A model was scored by cross-validation, and then on 30 test examples. Its matched "
    "gap gets the verdict typical. What have you learned?",
    right={
        "Little: so few examples hide most faults": "The standard error is so large that only "
        "a huge gap could raise an alarm."
    },
    wrong={
        "That no feature gives the answer away": "Such a feature helps on the folds and the test "
        "set alike, so it leaves no gap at any size.",
        "That the model is about as good as the panel": "The verdict compares gaps, not scores. A "
        "bad model can be typical.",
        "That the test set is like the training set": "No alarm is not proof of no difference, "
        "least of all with few examples.",
    },
)
