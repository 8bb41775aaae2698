"""Columns of equal length, as NumPy arrays."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .command import PathLike

if TYPE_CHECKING:
    import pandas


class Table:
    """`table["energy.level"]` is a column, and `len(table)` the number of rows. A missing number is NaN."""

    def __init__(self, columns: Mapping[str, Sequence[Any]]) -> None:
        self.columns = {name: _array_of(values) for name, values in columns.items()}

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise KeyError(f"There is no column {name!r}. There are: {', '.join(self.columns)}.")
        return self.columns[name]

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.columns)}>"

    def to_pandas(self) -> pandas.DataFrame:
        try:
            import pandas
        except ImportError as error:
            raise ImportError("Data frames need pandas. Run `pip install pandas`.") from error
        return pandas.DataFrame(self.columns)


def table_of(rows: Iterable[Mapping[str, Any]]) -> Table:
    """Rows may have different keys."""
    listed = list(rows)
    names = dict.fromkeys(name for row in listed for name in row)
    return Table({name: [row.get(name) for row in listed] for name in names})


def _array_of(values: Sequence[Any]) -> NDArray[Any]:
    types = set(map(type, values))
    if types <= {int, float} or types in ({bool}, {str}):
        return np.array(values)
    if types <= {int, float, type(None)}:
        return np.array(values, dtype=np.float64)
    # Element by element, so that lists stay lists.
    return np.fromiter(values, dtype=object, count=len(values))


#: A hash may consist of digits alone.
_TEXT_COLUMNS = ("hash", "error", "stopped")
_FLAGS = {"true": True, "false": False}


def _parsed(name: str, cells: Sequence[str]) -> Sequence[Any]:
    for parse in () if name in _TEXT_COLUMNS else (int, float, _FLAGS.__getitem__):
        try:
            return [parse(cell) if cell else None for cell in cells]
        except (ValueError, KeyError):
            continue
    return cells


def read_csv(path: PathLike) -> Table:
    """Reads the results of a sweep."""
    with open(path, newline="", encoding="utf-8-sig") as file:
        names, *rows = csv.reader(file)
    return Table({name: _parsed(name, [row[n] for row in rows]) for n, name in enumerate(names)})
