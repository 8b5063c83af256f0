"""Which statements of a page a statement needs, worked out by following its names.

The build asks this of the author's code, and the browser of the reader's, so it may use only the
standard library.
"""

import ast
import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

BRANCHES = (ast.If, ast.For, ast.While, ast.Try, ast.Match)
IMPORTS = (ast.Import, ast.ImportFrom)
READING = ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME")


@dataclass(eq=False)
class Step:
    """One top-level statement of a cell."""

    cell: int
    node: ast.stmt
    #: The names that it sets, or whose values it changes.
    touches: set[str] = field(default_factory=set)
    #: The earlier steps that it cannot do without, directly or through others.
    needs: set[Step] = field(default_factory=set)
    #: What keeps it from running in a page, such as "sklearn".
    obstacle: str | None = None


def statements(source: str) -> Iterator[ast.stmt]:
    """A cell's top-level statements, with one name to an import."""
    for node in ast.parse(source).body:
        if isinstance(node, IMPORTS):
            for alias in node.names:
                yield type(node)(**{**vars(node), "names": [alias]})
        else:
            yield node


def _names(node: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The global names that it reads before setting them, sets, and reads inside functions."""
    code = compile(ast.Module([node], []), "<cell>", "exec")
    reads, sets = set(), set()
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
            sets.add(instruction.argval)
        elif instruction.opname in READING and instruction.argval not in sets:
            reads.add(instruction.argval)
    return reads, sets, _inner_reads(code)


def _inner_reads(code: CodeType) -> set[str]:
    found: set[str] = set()
    for inner in (value for value in code.co_consts if isinstance(value, CodeType)):
        steps = dis.get_instructions(inner)
        found |= {step.argval for step in steps if step.opname in READING}
        found |= _inner_reads(inner)
    return found


def _changed(node: ast.stmt) -> set[str]:
    """The names whose values it may change: ``a[0] = 1``, ``a.append(1)``, ``rng.shuffle(a)``."""
    targets: list[ast.expr] = []
    for part in ast.walk(node):
        match part:
            case ast.AugAssign(target):  # an array changes in place
                targets.append(target)
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                targets.append(part)
            # A method whose result is thrown away is called for what it does.
            case ast.Expr(ast.Call(ast.Attribute(attr=method) as called, arguments)):
                targets += [called, *(arguments[:1] if method in ("shuffle", "at") else [])]
    names = set()
    for root in targets:
        while isinstance(root, ast.Subscript | ast.Attribute):
            root = root.value
        if isinstance(root, ast.Name):
            names.add(root.id)
    return names


class Story:
    """The steps of a page so far, and where each name has its value from."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._sources: dict[str, list[Step]] = {}
        # A function looks up its globals when it is called: what each reads, and what it changes.
        self._later: dict[str, tuple[set[str], set[str]]] = {}
        self._generators: set[str] = set()  # every draw changes one
        self._modules: set[str] = set()
        self._shared: list[set[str]] = []  # names for one object, as after b = a or b = a[:3]

    def add(self, cell: int, node: ast.stmt, obstacle: str | None = None) -> Step:
        reads, sets, inner = _names(node)
        changes = _changed(node)
        reads |= inner - sets
        waiting = list(reads)
        while waiting:
            more_reads, more_changes = self._later.get(waiting.pop(), (set(), set()))
            waiting += more_reads - reads
            reads |= more_reads
            changes |= more_changes
        changes = (changes | self._generators) & reads
        changes = changes.union(*(group for group in self._shared if group & changes))

        step = Step(cell, node)
        for source in (source for name in reads for source in self._sources.get(name, [])):
            step.needs |= {source, *source.needs}
        inherited = (earlier.obstacle for earlier in self.steps if earlier in step.needs)
        step.obstacle = obstacle or next(filter(None, inherited), None)

        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            done = set()  # until it is called
        else:
            # np.testing.assert_allclose(...) in a library cell leaves NumPy as it was.
            done = changes - self._modules if step.obstacle else changes
        for name in done:
            self._sources.setdefault(name, []).append(step)
        for name in sets:
            # A branch or a loop may leave the name as it was.
            kept = self._sources.get(name, []) if isinstance(node, BRANCHES) else []
            self._sources[name] = [*(source for source in kept if not source.obstacle), step]
            self._later[name] = (inner, changes) if _makes_function(node) else (set(), set())
        self._generators = self._generators - sets | _generators(node) & sets
        self._modules = self._modules | sets if isinstance(node, IMPORTS) else self._modules - sets
        self._note_sharing(node, sets)
        step.touches = sets | done
        self.steps.append(step)
        return step

    def _note_sharing(self, node: ast.stmt, sets: set[str]) -> None:
        if not isinstance(node, (*BRANCHES, ast.AugAssign)):
            self._shared = [group - sets for group in self._shared]
        match node:
            case ast.Assign(value=ast.Name(name) | ast.Subscript(ast.Name(name), ast.Slice())):
                self._shared.append({name, *sets}.union(*(g for g in self._shared if name in g)))

    def forget(self, names: list[str]) -> None:
        for name in names:
            self._sources.pop(name, None)


def _makes_function(node: ast.stmt) -> bool:
    return any(isinstance(part, ast.FunctionDef | ast.Lambda) for part in ast.walk(node))


def _generators(node: ast.stmt) -> set[str]:
    found = set()
    for part in ast.walk(node):
        match part:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(attr="default_rng"))):
                found.add(name)
    return found
