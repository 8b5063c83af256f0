"""Cut a page into blocks, and find in each the numbers that a reader is told, and their names."""

import io
import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from book._ext.numbers.spelling import NUMBER, read

NAMES = "% numbers:"
FENCE = re.compile(r"\s*(`{3,}|:{3,})\s*(.*)")
# These fences are one block each. Any other directive holds blocks of its own.
WHOLE = re.compile(r"\{(figure|image|code-cell|math)\}|\w")
STRINGS = (tokenize.STRING, tokenize.FSTRING_MIDDLE)
MATHS = re.compile(r"\$\$.*?\$\$|\$[^$]*\$", re.DOTALL)
PLACE = r"(?:1[0-2]|\d)(?![\d%]|[.,]\d)"
NOT_READ = re.compile(
    rf"""\]\([^)]*\) | https?://\S+          # where a link goes
    | ^\(.*\)=$                              # a link target
    | \{{(?:figure|image)\}}.*               # a picture's file
    | ^\ *:(?:name|class|width|label):.*     # options that the reader does not see
    | \\[A-Za-z]+                            # a LaTeX command
    | [A-Za-z]+\d\w*(?:\.\d+)*(?:-[FX]\d+)?  # a code, such as ML01.2.3-F1
    | \d+(?:\.\d+){{2,}}                     # a section, such as 5.3.1
    | (?<=[A-Za-z}}])_(?:\d|\{{\d+\}})       # a subscript
    | \b(?i:step|leak|lesson|part|rule|figure|exercise|fold|turn)
      (?:\s{PLACE} | s\s{PLACE}(?:(?:,\s|\sand\s|\sto\s|\sor\s|–){PLACE})+)
    | \b(?i:chapter|section)s?\s[\d.]*\d(?:\sand\s[\d.]*\d)?""",
    re.VERBOSE | re.MULTILINE,
)
NUMBERING = re.compile(r"^[ #]*\d{1,2}\. (?=\S)", re.MULTILINE)
CLAUSE_END = re.compile(r"[,.;:?!](?=\s)|[|()]|\b(?:and|but|against|while|than|to|versus)\b")


@dataclass(frozen=True)
class Shown:
    """A number as it is typed."""

    text: str
    line: int
    start: int  # where it stands in the page
    value: float
    step: float  # the worth of its last digit
    place: Literal["prose", "maths", "code"]
    needs_name: bool
    clause: str  # the words around it


@dataclass(frozen=True)
class Block:
    """A paragraph, list, table, heading, formula, figure or cell, with the comment above it."""

    line: int
    start: int  # where the comment starts in the page, or would start
    body: int
    end: int
    names: tuple[str, ...]
    numbers: tuple[Shown, ...]


def blocks(page: str) -> list[Block]:
    """Every block that has a number or a name."""
    lines = page.splitlines(keepends=True)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    found = []
    for first, body, end in _cut(lines):
        comment = " ".join(line.strip().lstrip("%") for line in lines[first:body])
        names = tuple(comment.split()[1:])
        numbers = tuple(_numbers("".join(lines[body:end]), body + 1, starts[body]))
        if names or numbers:
            found.append(Block(first + 1, starts[first], starts[body], starts[end], names, numbers))
    return found


def without_names(text: str) -> str:
    """The text with no comment of names."""
    return re.sub(rf"(?m)^ *{NAMES}.*(\n *%.*)*\n?", "", text)


def _cut(lines: list[str]) -> Iterator[tuple[int, int, int]]:
    """For each block: its first line, its first line after the names, and the line after it."""
    bare = [line.strip() for line in lines]

    def until(pattern: str, at: int) -> int:
        return next((i for i in range(at, len(bare)) if re.match(pattern, bare[i])), len(bare))

    text_ends = r"$|%|```|:::|#+ "
    at = until("---$", 1) + 1 if bare[:1] == ["---"] else 0
    while (first := until(rf"{NAMES}|[^%]", at)) < len(bare):
        body = until(".", until("(?!%)", first))
        if body == len(bare) or bare[body].startswith("%"):
            at = body
        elif fence := FENCE.match(bare[body]):
            if WHOLE.match(fence[2]):
                at = min(until(f"{fence[1]}$", body + 1) + 1, len(bare))
            else:
                at = until(r"(?!:\w+:)" if body == first else text_ends, body + 1)
        else:
            at = body + 1 if bare[body].startswith("#") else until(text_ends, body + 1)
        yield first, body, at


def _numbers(source: str, first_line: int, offset: int) -> Iterator[Shown]:
    is_code = bool(re.match(r"\s*`{3,}(\{code-cell\}|python)", source))
    text = _readable_code(source) if is_code else source
    maths = [range(*match.span()) for match in MATHS.finditer(text)]
    plain = NOT_READ.sub(_blank, text)
    if NUMBERING.match(plain) or re.search(r"(?m)^ *1\. ", plain):  # else a sentence ends there
        plain = NUMBERING.sub(_blank, plain)
    cuts = [0, *(match.end() for match in CLAUSE_END.finditer(plain)), len(plain)]
    for match in NUMBER.finditer(plain):
        start, end = match.span()
        in_maths = any(start in span for span in maths)
        clause = text[max(c for c in cuts if c <= start) : min(c for c in cuts if c >= end)]
        yield Shown(
            match[0],
            first_line + text.count("\n", 0, start),
            offset + start,
            *read(match),
            place="maths" if in_maths else "code" if is_code else "prose",
            needs_name=not _is_structure(match, text[:start], text[end:], in_maths),
            clause=clause.lower(),
        )


def _is_structure(number: re.Match[str], before: str, after: str, in_maths: bool) -> bool:
    """Whether a number may go without a name. One that has a name is checked all the same."""
    before = before[-30:]
    if number["words"]:  # a count, unlike "ninety percent" or "four thousand"
        return number[0].isalpha()
    if number["power"] or (re.search(r"\^\{?$", before) and number["digits"].isdigit()):
        return not re.search(r"(?<![\d.])10(\^\{?)?$", before)  # 10⁶ is a way to write a result
    # The 1 of 1 − p is part of a formula. The 1 of "gap = 1" is a result.
    is_result = re.search(r"(=|\\approx|\\mathbf\{|\$)[\s&]*$", before) and re.match(
        r"\s*([.,]?\s*\$|\}|\\\\)", after
    )
    return in_maths and number[0] in ("0", "1", "2") and not is_result


def _readable_code(source: str) -> str:
    """Blank all of a cell but its alt text, its comments and, if it is hidden, its sentences."""
    head = re.match(r".*\n(---\n(?s:.*?)\n---\n|(?::.*\n)*)", source)
    if not head:
        return source
    code = source[head.end() :].rstrip().rstrip("`")
    starts = [0, *(match.end() for match in re.finditer("\n", code))]
    hidden = "remove-input" in head[0]
    readable = list(re.sub(".", " ", code))
    try:
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT:
                text = token.string
            elif hidden and token.type in STRINGS and " " in token.string:
                is_f = re.match("r?fr?[\"']", token.string)
                field = r"\{[^}]*\}" if is_f else r"\{[A-Za-z_][\w.]*(:[^}]*)?\}"
                text = re.sub(field, _blank, token.string)
            else:
                continue
            at = starts[token.start[0] - 1] + token.start[1]
            readable[at : at + len(text)] = text
    except tokenize.TokenError, SyntaxError:
        return source  # not Python after all, so all of it is read
    return head[0] + "".join(readable)


def _blank(match: re.Match[str]) -> str:
    return re.sub(".", " ", match[0])
