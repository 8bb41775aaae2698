"""Finds and runs the `wildtick` command, which is a Node program."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

PathLike = str | os.PathLike[str]

_GET_WILDTICK = (
    "In this folder, `npm install` Wildtick's git URL or the file that `npm pack` makes. "
    "Or set WILDTICK_BIN to the command, or to dist/cli/main.js of a clone."
)


class LaunchError(RuntimeError):
    """The `wildtick` command is missing, or ended with an error."""


def find_command() -> list[str]:
    """Looks in WILDTICK_BIN, then in node_modules/.bin of this folder and those above it, then on PATH."""
    node = shutil.which("node")
    if node is None:
        raise LaunchError("Wildtick needs Node.js 20.19 or newer on PATH. Install it from https://nodejs.org.")
    given = os.environ.get("WILDTICK_BIN")
    if given:
        if given.endswith(".js") and os.path.isfile(given):
            return [node, given]
        found = shutil.which(given)
        if found is None:
            raise LaunchError(f"WILDTICK_BIN is {given}, which is no program. {_GET_WILDTICK}")
        return [found]
    projects = [str(folder / "node_modules" / ".bin") for folder in (Path.cwd(), *Path.cwd().parents)]
    found = shutil.which("wildtick", path=os.pathsep.join([*projects, os.environ["PATH"]]))
    if found is None:
        raise LaunchError(f"The wildtick command is not installed. {_GET_WILDTICK}")
    return [found]


def flags_of(plugins: Iterable[PathLike], options: Mapping[str, Any]) -> list[str]:
    """`max_worlds=5` is `--max-worlds=5`. True gives a bare flag, None and False give none, and a list repeats it."""
    files = [plugins] if isinstance(plugins, str | os.PathLike) else list(plugins)
    flags = []
    for name, given in {"plugin": files, **options}.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                flags.append(flag if value is True else f"{flag}={value}")
    return flags


def clean_environment() -> dict[str, str]:
    """Without the variables that are meant for another server, such as its port or its data folder."""
    return {name: value for name, value in os.environ.items() if not name.startswith("WILDTICK_")}
