"""`wildtick sweep`, with its results as a table."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .command import LaunchError, PathLike, clean_environment, find_command, flags_of
from .sockets import to_json
from .table import Table, read_csv

_SOME_RUNS_FAILED = 1


def sweep(
    scenario: PathLike | Mapping[str, Any],
    vary: Mapping[str, Any] | None = None,
    *,
    plugins: Iterable[PathLike] = (),
    workers: int | None = None,
    **keys: Any,
) -> Table:
    """Runs a scenario for each combination of values and each seed, on all cores, and gives a row for each run.

    `keys` are those of a sweep file, such as `seeds`, `seconds`, `measure` and `group_by`. With `out`, the results
    are also kept in that CSV file, and a sweep that was interrupted goes on where it stopped.
    """
    if not isinstance(scenario, Mapping):
        scenario = os.path.abspath(scenario) if os.path.exists(scenario) else os.fspath(scenario)
    spec = {re.sub(r"_(\w)", lambda match: match[1].upper(), key): value for key, value in keys.items()}
    # A sweep file's paths count from its own folder.
    spec |= {key: os.path.abspath(spec[key]) for key in ("out", "report", "series") if key in spec}
    if spec.get("out", "").lower().endswith(".parquet"):
        raise ValueError("`out` must be a CSV file. For Parquet, call to_pandas().to_parquet() on the results.")
    values = {name: list(given) if isinstance(given, range) else given for name, given in (vary or {}).items()}

    with tempfile.TemporaryDirectory(prefix="wildtick-") as folder:
        file, out = Path(folder, "sweep.json"), Path(spec.get("out", Path(folder, "sweep.csv")))
        file.write_text(to_json({**spec, "scenario": scenario, "vary": values, "out": str(out)}), encoding="utf-8")
        written = out.stat().st_mtime_ns if out.exists() else None
        command = [*find_command(), "sweep", str(file), *flags_of(plugins, {"workers": workers})]
        ended = subprocess.run(command, capture_output=True, encoding="utf-8", env=clean_environment(), check=False)
        problem = re.sub(rf"{re.escape(str(file))}(:\d+)?: ", "", ended.stderr.strip())
        if ended.returncode == _SOME_RUNS_FAILED and out.exists() and out.stat().st_mtime_ns != written:
            warnings.warn(f"Some runs failed. The column 'error' says why.\n{problem}", stacklevel=2)
        elif ended.returncode != 0:
            raise LaunchError(problem)
        return read_csv(out)
