"""Any frame or array becomes a checked pandas table."""

from collections.abc import Collection, Hashable
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from scipy import sparse

from .._arguments import labels, listed

# The largest table that is accepted. It takes 400 MB as plain numbers, before any copy.
MAX_ROWS = 1_000_000
MAX_CELLS = 50_000_000


def has_names(X: Any) -> bool:
    """Whether ``X`` is a frame, whose columns go by name, and not an array."""
    return isinstance(X, pd.DataFrame) or nw.dependencies.is_into_dataframe(X)


def as_table(X: Any, name: str = "X") -> pd.DataFrame:
    """Return ``X`` as a DataFrame indexed from 0. An array's columns are named 0, 1, 2 and on."""
    if sparse.issparse(X):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if nw.dependencies.is_polars_lazyframe(X):
        raise ValueError(f"{name} is a lazy frame. Pass {name}.collect().")
    if not (has_names(X) or isinstance(X, np.ndarray)):
        X = np.asarray(X, dtype=object)
    if len(X.shape) != 2:
        raise ValueError(
            f"{name} must be a table of rows and columns, and its shape is {X.shape}. "
            "For a single column, pass table[['name']] or array.reshape(-1, 1)."
        )
    n_rows, n_columns = X.shape
    if n_rows == 0 or n_columns == 0:
        raise ValueError(f"{name} has {n_rows} rows and {n_columns} columns. Give it some of each.")
    if n_rows > MAX_ROWS or n_rows * n_columns > MAX_CELLS:
        raise ValueError(
            f"{name} has {n_rows:,} rows and {n_columns:,} columns. The limit is {MAX_ROWS:,} rows "
            f"and {MAX_CELLS:,} cells: pass a random sample of the rows."
        )
    if isinstance(X, np.ndarray):
        X = pd.DataFrame(X)
    elif not isinstance(X, pd.DataFrame):
        X = pd.DataFrame({c.name: _from_narwhals(c) for c in nw.from_native(X).iter_columns()})
    table = X.reset_index(drop=True)
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()].unique()
        raise ValueError(f"{name} has more than one column named {listed(repeated)}. Rename them.")
    for at, dtype in enumerate(table.dtypes):
        if dtype == np.dtype(object) or isinstance(dtype, pd.ArrowDtype | pd.SparseDtype):
            table.isetitem(at, _plain(table.iloc[:, at]))
    return table


def as_column(values: Any, name: Hashable) -> pd.Series:
    """One column of any library as a pandas Series, indexed from 0. It may have gaps."""
    if nw.dependencies.is_into_series(values) and not isinstance(values, pd.Series):
        values = _from_narwhals(nw.from_native(values, series_only=True))
    if not isinstance(values, pd.Series):
        values = np.asarray(values, dtype=None if hasattr(values, "dtype") else object)
        if values.shape[1:] not in ((), (1,)) or not values.ndim:
            raise ValueError(f"{name} has shape {values.shape}. Give a single column.")
        values = pd.Series(values.ravel())
    return _plain(values).reset_index(drop=True).rename(name)


def as_labels(y: Any, n_rows: int, name: str = "y") -> np.ndarray:
    """Return labels or groups as a plain array with one value a row and none missing."""
    values = labels(as_column(y, name), name)
    if len(values) != n_rows:
        raise ValueError(
            f"{name} must hold one value for each of the {n_rows:,} rows, and it has "
            f"{len(values):,}. Pass a single column, cut the same way as the table."
        )
    return values


def match_columns(
    table: pd.DataFrame, columns: Collection[Hashable], name: str, *, by_name: bool = True
) -> pd.DataFrame:
    """Give ``table`` the training ``columns``, in their order: by name, or else by position."""
    if list(table.columns) == list(columns):
        return table
    if not by_name:
        if table.shape[1] != len(columns):
            raise ValueError(
                f"The training rows have {len(columns)} columns and {name} has {table.shape[1]}. "
                "Give both the same columns."
            )
        return table.set_axis(list(columns), axis="columns")
    lacks = [column for column in columns if column not in table.columns]
    extra = [column for column in table.columns if column not in columns]
    if lacks or extra:
        faults = [f"lacks {listed(lacks)}"] * bool(lacks) + [f"adds {listed(extra)}"] * bool(extra)
        raise ValueError(
            f"The columns of {name} differ from the training columns: it {' and '.join(faults)}. "
            "Give both the same columns."
        )
    return table[list(columns)]


def _from_narwhals(column: nw.Series[Any]) -> pd.Series:
    # Column by column, since polars cannot make a pandas frame without pyarrow.
    if column.dtype in (nw.Categorical, nw.Enum):
        return pd.Series(column.to_list(), dtype="category")
    if column.dtype.is_integer() and column.null_count():  # floats would lose a long code's digits
        return pd.Series(pd.array(column.to_list()))
    in_bulk = column.dtype.is_numeric() or column.dtype in (nw.Date, nw.Datetime, nw.Duration)
    return pd.Series(column.to_numpy() if in_bulk else column.to_list())


def _plain(column: pd.Series) -> pd.Series:
    """A column in pandas' own everyday types, with any list or dict in a cell written as text."""
    if isinstance(column.dtype, pd.SparseDtype):
        return column.sparse.to_dense()
    if isinstance(column.dtype, pd.ArrowDtype):
        column = _from_narwhals(nw.from_native(column, series_only=True)).set_axis(column.index)
    if column.dtype == object and pd.api.types.infer_dtype(column).startswith(("mixed", "unknown")):
        column = column.map(_as_cell)
    return column.infer_objects()


def _as_cell(cell: Any) -> Any:
    cell = cell.tolist() if isinstance(cell, np.ndarray) else cell
    cell = sorted(cell, key=str) if isinstance(cell, set) else cell
    return str(cell) if isinstance(cell, list | tuple | dict) else cell
