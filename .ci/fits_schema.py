"""Checks that scenario files fit the schema, and that spoilt ones do not: fits_schema.py SCHEMA FILE..."""

import json
import sys
import tomllib
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator


def faults(validator: Draft202012Validator, path: Path) -> list[str]:
    scenario: dict[str, Any] = tomllib.loads(path.read_text())
    found: list[str] = [f"{path}, {error.json_path}: {error.message}" for error in validator.iter_errors(scenario)]
    spoilers: list[dict[str, Any]] = [{"unknown": 1}, {"view": "unknown"}, {"version": 3}]
    return found + [f"{path}: {spoiler} fits too" for spoiler in spoilers if validator.is_valid(scenario | spoiler)]


def main() -> None:
    schema: dict[str, Any] = json.loads(Path(sys.argv[1]).read_text())
    Draft202012Validator.check_schema(schema)
    found: list[str] = [fault for name in sys.argv[2:] for fault in faults(Draft202012Validator(schema), Path(name))]
    if found:
        sys.exit("\n".join(found))
    print(f"{len(sys.argv) - 2} files fit the schema")


if __name__ == "__main__":
    main()
