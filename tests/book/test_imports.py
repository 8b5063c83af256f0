"""Imports run one way: pages and figures, widgets and the lab, checks, scoring and tables, core."""

import ast
import graphlib
import re
from pathlib import Path

from book._ext.pages import ROOT

# A part may import its own level and those above it in this list.
LEVELS = [
    {"core", "display", "style"},
    {"scoring", "tables"},
    {"leaks", "reference", "shift"},
    {"experiments"},
    {"widget", "exercises", "questions", "explorers", "lab"},
    {"figures_src", "book._ext", "book._values"},
]
LEVEL = {part: level for level, parts in enumerate(LEVELS) for part in parts}
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for folder in ("lessonlib", "figures_src", "book", "tests")
    for file in sorted((ROOT / folder).rglob("*.py"))
}


def imports(module, file):
    """Each module of the project that a file imports from, with the name that it takes."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    package = module.split(".") if file.stem == "__init__" else module.split(".")[:-1]
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {(alias.name, "") for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            source = ".".join(filter(None, [*start, node.module]))
            found |= {(source, alias.name) for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "ll":
            found.add(("lessonlib", node.attr))
    return {
        (f"{source}.{name}", "") if f"{source}.{name}" in FILES else (source, name)
        for source, name in found
        if source in FILES
    }


# `ll.reshuffle` is an import of the module that defines it, and not of the package.
HOME = {name: source for source, name in imports("lessonlib", ROOT / "lessonlib/__init__.py")}
IMPORTS = sorted(
    (module, HOME.get(name, source) if source == "lessonlib" else source, name)
    for module, file in FILES.items()
    for source, name in imports(module, file)
    if module != "lessonlib" and not module.startswith("tests")
)


def part(module):
    top, _, rest = module.partition(".")
    below = rest.partition(".")[0]
    if top != "lessonlib":
        return f"{top}.{below}" if top == "book" else top
    is_package = below and Path(ROOT, top, below).is_dir()
    return below if (is_package and below != "_stats") or below == "style" else "core"


def breaking(rule):
    return "\n".join(f"{a} imports {b} {name}" for a, b, name in IMPORTS if rule(a, b, name))


def test_every_part_has_a_level():
    assert {part(module) for module in FILES} - {"tests"} <= set(LEVEL)


def test_imports_run_one_way_and_nothing_imports_the_tests():
    found = breaking(lambda a, b, _: LEVEL.get(part(b), len(LEVELS)) > LEVEL.get(part(a), 0))
    assert not found, found


def test_no_modules_and_no_parts_import_each_other_in_a_circle():
    for unit in (str, part):
        graph = graphlib.TopologicalSorter()
        for a, b, _ in IMPORTS:
            if unit(a) != unit(b):
                graph.add(unit(a), unit(b))
        graph.prepare()


def test_a_part_uses_only_the_public_names_of_another():
    def is_private(a, b, name):
        # The core's helper modules start with "_" to keep them from students, not from lessonlib.
        shared = part(b) == "core" and a.startswith("lessonlib")
        hidden = "._" in b.removeprefix(part(b)) and not shared
        return part(a) != part(b) and (hidden or name.startswith("_"))

    found = breaking(is_private)
    assert not found, found


def test_the_library_uses_the_table_tools_through_what_their_packages_export():
    tools = LEVELS[1] | LEVELS[2]
    found = breaking(
        lambda a, b, name: (
            a.startswith("lessonlib")
            and part(b) in tools - {part(a)}
            and b != f"lessonlib.{part(b)}"
            and HOME.get(name) != b
        )
    )
    assert not found, found


def test_a_figure_imports_no_widget_and_no_figure_of_another_lesson():
    def is_foreign(a, b, _):
        lesson = re.fullmatch(r"(figures_src\.\w+)_f\d+", b)
        return LEVEL.get(part(b)) == LEVEL["widget"] or (lesson and not a.startswith(lesson[1]))

    found = breaking(lambda a, b, name: part(a) == "figures_src" and is_foreign(a, b, name))
    assert not found, found


def matching(pattern, folder):
    files = [file for name, file in FILES.items() if name.startswith(folder)]
    return [
        file.relative_to(ROOT).as_posix()
        for file in files
        if file != Path(__file__) and re.search(pattern, file.read_text(encoding="utf-8"))
    ]


def test_the_library_does_not_look_for_the_books_files():
    assert matching(r"""\.parents\[|\.parent\.parent|/ ?["']book\b|_toc\.yml""", "lessonlib") == []


def test_no_test_edits_the_path_reads_the_makefile_or_calls_make():
    pattern = r"""sys\.path\.(insert|append)|["']Makefile["']|[(\[,] ?["']make["'][,\]]"""
    assert matching(pattern, "tests") == []
