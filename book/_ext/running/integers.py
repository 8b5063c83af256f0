"""Give a cell the 64-bit integers of a notebook. This file runs in the reader's browser.

In WebAssembly, NumPy's default integer has 32 bits, and arrays overflow without a warning. That
default is compiled in, so a cell's code is rewritten instead: each call and each arithmetic
operator that returns an int32 value returns it as int64, and later arithmetic has 64 bits.
"""

import ast
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy._core import arrayprint

NOT_WIDENED = (
    "[This code names int32, so NumPy's integers have 32 bits in this run: "
    "results past 2,147,483,647 overflow. A notebook's default has 64 bits.]\n"
)
# NumPy's functions that would convert Python integers to int32 and then compute with them, each
# with its number of operands. Every ufunc does too.
OPERAND_COUNTS = {
    **dict.fromkeys(["sum", "nansum", "cumsum", "nancumsum", "cumulative_sum", "trace"], 1),
    **dict.fromkeys(["prod", "nanprod", "cumprod", "nancumprod", "cumulative_prod"], 1),
    **dict.fromkeys(["diff", "ptp", "vander", "matrix_power", "reduce", "accumulate"], 1),
    **dict.fromkeys(["dot", "vdot", "inner", "outer", "tensordot", "cross", "kron"], 2),
    **dict.fromkeys(["convolve", "correlate", "polyval"], 2),
}
# The methods that refuse int64, by their class and name, with the index of that argument.
INT32_ARGUMENTS = {("ufunc", "reduceat"): 1, ("RandomState", "binomial"): 0}
MAX_TUPLE_LENGTH = 8  # NumPy returns no longer tuple of arrays, and a reader's may be huge
_INT32 = np.dtype(np.int32)
_WRAPPED_NAMES = {*OPERAND_COUNTS, *(name for _, name in INT32_ARGUMENTS)}
_CONTAINERS = (np.ndarray, np.integer, tuple)

# Otherwise every integer array would be shown with "dtype=int64".
arrayprint._typelessdata.append(np.int64)  # type: ignore[attr-defined]


def names_int32(source: str) -> bool:
    """Whether the code asks for 32 bits, which no rewritten code could tell from the default."""
    return bool(re.search(r"""\b(int32|intc)\b|["'][<>=]?i4["']""", source))


def widen_code(tree: ast.Module) -> ast.Module:
    """Rewrite a cell so that it has 64-bit integers. It then needs ``BUILTINS``."""
    return ast.fix_missing_locations(_Widener().visit(tree))


class _Widener(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _wrap("__widen__", node)  # a Boolean array times 3 is int32

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        has_int = any(isinstance(each, ast.Name) and each.id == "int" for each in arguments)
        node.func = _wrap("__widen_arguments__", node.func, ast.Constant(has_int))
        return _wrap("__widen__", node)

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        self.generic_visit(node)
        match node:
            case ast.Compare(ast.Attribute(attr="dtype"), _, [ast.Name("int")]):
                node.comparators = [ast.Constant("int64")]
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.MatchValue:
        return node  # a pattern may hold no call


def _wrap(name: str, node: ast.expr, *more: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node, *more], []), node)


def _is_int32(value: Any) -> bool:
    return isinstance(value, (np.ndarray, np.integer)) and value.dtype == _INT32


def _widen(value: Any) -> Any:
    if not isinstance(value, _CONTAINERS):  # most values: keep loops in plain Python fast
        return value
    if not isinstance(value, tuple):
        return value.astype(np.int64) if value.dtype == _INT32 else value
    if len(value) <= MAX_TUPLE_LENGTH and any(map(_is_int32, value)):
        return getattr(value, "_make", tuple)(map(_widen, value))
    return value


def _widen_arguments(function: Any, has_int: bool) -> Any:
    """Return ``function``, or if it is NumPy's, a wrapper that passes it 64-bit arguments.

    ``has_int`` says whether the call names the type ``int`` as an argument.
    """
    name = getattr(function, "__name__", "")
    if not (has_int or name in _WRAPPED_NAMES or isinstance(function, np.ufunc)):
        return function
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None) or type(owner).__module__
    if not module.startswith("numpy") or isinstance(function, type):
        return function
    count = function.nin if isinstance(function, np.ufunc) else OPERAND_COUNTS.get(name, 0)

    def call(*args: Any, **kwargs: Any) -> Any:
        arguments = [np.int64 if argument is int else argument for argument in args]
        if kwargs.get("dtype") is int:
            kwargs["dtype"] = np.int64
        if (index := INT32_ARGUMENTS.get((type(owner).__name__, name), len(args))) < len(args):
            arguments[index] = np.asarray(args[index]).astype(np.intp, casting="same_kind")
        # An array's method, a dtype or an array operand decides the type of a Python integer.
        if not (isinstance(owner, np.ndarray | np.generic) or "dtype" in kwargs):
            has_array = any(isinstance(each, np.ndarray | np.generic) for each in args[:count])
            kinds = (list, tuple, range) if has_array else (list, tuple, range, int)
            arguments[:count] = (
                _widen(np.asarray(each)) if isinstance(each, kinds) else each
                for each in args[:count]
            )
        return function(*arguments, **kwargs)

    return call


BUILTINS: dict[str, Callable[..., Any]] = {
    "__widen__": _widen,
    "__widen_arguments__": _widen_arguments,
}
