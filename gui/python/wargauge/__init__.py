"""The odds of wargames. Scenarios and results are the dicts of the command line's JSON."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._native import Error

__all__ = ["Error", "dice", "load", "rule", "run"]
__version__: str = _native.VERSION

_Path = str | os.PathLike[str]


def run(scenario: Mapping[str, Any] | _Path, *, view: str | None = None) -> dict[str, Any]:
    """Solves a scenario, given as a dict or as the path of a file, in its own view or another."""
    if isinstance(scenario, Mapping):
        text = json.dumps({"version": 1, **scenario}, allow_nan=False, default=_plain)
        return _result(_native.run_text(text, view))
    return _result(_native.run_file(scenario, view))


def dice(expression: str) -> dict[str, Any]:
    """Gives the exact odds of an expression such as "2d6 + 1"."""
    return _result(_native.dice(expression))


def load(path: _Path, catalogues: _Path | Iterable[_Path] | None = None, *, search: str = "") -> dict[str, Any]:
    """Reads catalogues, an army list or Dominions units. A list's units are looked up in `catalogues`."""
    paths = [catalogues] if isinstance(catalogues, (str, os.PathLike)) else list(catalogues or ())
    return _result(_native.load(path, paths, search))


def rule(text: str) -> dict[str, Any]:
    """Reads what one Warhammer 40,000 rule does to the dice from its wording."""
    return _result(_native.rule(text))


def _result(text: str) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(text)
    return result


def _plain(value: Any) -> Any:
    """Lets paths, ranges, and the numbers and arrays of NumPy and pandas stand in a scenario."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a scenario cannot hold a {type(value).__name__}")
