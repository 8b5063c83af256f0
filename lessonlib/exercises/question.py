"""The widget that asks a question."""

import html
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lessonlib.exercises.definitions import Choice, Numeric, Variant, is_whole, show
from lessonlib.widget import Widget

HERE = Path(__file__).parent
ASKING = [HERE / "parsing.js", HERE / "judging.js", HERE / "asking.js", HERE / "question.css"]


class QuestionWidget(Widget):
    """Show one question, given what `data_for` returns."""

    def __init__(self, key: str, data: dict[str, Any]) -> None:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", key):
            raise ValueError(f"The key {key!r} must be lowercase words joined by hyphens.")
        choices = [f"• {choice['text']}" for choice in data.get("choices", [])]
        text = "\n".join([data["prompt"], *choices])
        files = [*ASKING, HERE / "question.js"]
        super().__init__("question", key, files=files, data=data, fallback=text, text=text)

    def to_html(self) -> str:
        """Return HTML that works with no kernel, and that has the solution without JavaScript."""
        fold = (
            '<noscript><details class="fold solution"><summary>Solution</summary>'
            f"<p>{html.escape(self.data['solution'])}</p></details></noscript>"
        )
        return super().to_html() + (fold if self.data["solution"] else "")


class Question(QuestionWidget):
    """Ask for a number, and say whether the reader's answer is right.

    Its numbers are fixed. For a question that also serves the review and quizzes, use `numeric`.

    Parameters
    ----------
    key : str
        Lowercase words and hyphens, unique in the book. Progress is saved under it.
    prompt, answer, slips, hint, solution, tolerance
        As for `Variant`, but only ``prompt`` and ``answer`` are needed.

    Examples
    --------
    >>> question = Question("a-gap", "What is the gap?", answer=1500 - 1200,
    ...                     slips={1200 - 1500: "The gap is test minus training."})
    >>> question.answer
    300.0
    """

    def __init__(
        self,
        key: str,
        prompt: str,
        *,
        answer: float,
        slips: Mapping[float, str] | None = None,
        hint: str = "",
        solution: str = "",
        tolerance: float | None = None,
    ) -> None:
        self.prompt = prompt
        self.answer = float(answer)
        self.slips = {float(value): words for value, words in (slips or {}).items()}
        variant = Variant(
            prompt,
            answer=self.answer,
            slips=self.slips,
            hint=hint,
            solution=solution,
            tolerance=tolerance,
        )
        # Here an answer below 1 is a share, even if the prompt speaks of percent.
        in_percent = bool(re.search(r"percent|in %", prompt, re.I)) and abs(self.answer) >= 1
        super().__init__(key, _variant_data(variant) | {"inPercent": in_percent})


def data_for(question: Numeric | Choice) -> dict[str, Any]:
    """Return what the view needs to ask a question."""
    if isinstance(question, Numeric):
        first, *others = map(_variant_data, question.on_site)
        return first | {"others": others}
    choices = [
        {"text": text, "reply": reply, "right": text in question.right}
        for text, reply in question.shuffled()
    ]
    return {"prompt": question.prompt, "choices": choices, "solution": question.solution}


def _variant_data(variant: Variant) -> dict[str, Any]:
    return {
        "prompt": variant.prompt,
        "answer": float(variant.answer),
        "shown": show(variant.answer),
        "whole": is_whole(variant.answer),
        "right": variant.right,
        "slips": [
            {"value": float(slip), "ranges": variant.ranges_of(slip), "hint": hint}
            for slip, hint in variant.slips.items()
        ],
        "hint": variant.hint,
        "solution": variant.solution,
        "inPercent": variant.in_percent,
    }
