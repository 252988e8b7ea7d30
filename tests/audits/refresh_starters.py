"""Writes the starter armies anew, with today's figures and readings of the same units and detachments.

    python3 tests/audits/refresh_starters.py target/release/wargauge FOLDER

FOLDER holds `bsdata-10e`, `bsdata-11e` and `datacards-11e`. To add a unit, give a file a `[[units]]`
table with its name. No wording is kept, nor any key that quotes one.
"""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ARMIES = Path(__file__).resolve().parents[2] / "gui/workbench/data/armies"
QUOTING_KEYS = {"text", "doubt"}
# A starter unit belongs to no catalogue.
CATALOGUE_KEYS = {"id", "catalogue", "wargear"}


def imported(binary: str, folder: Path) -> Json:
    done = subprocess.run([binary, "import", folder, "--format", "json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def fold(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isalnum())


def find(items: list[Json], name: str, army: str) -> Json:
    """The army's own item of this name, or else another's."""
    namesakes = [item for item in items if fold(item["name"]) == fold(name)]
    if not namesakes:
        sys.exit(f"{army}: the data has no {name}")
    return max(namesakes, key=lambda item: fold(item["catalogue"]).endswith(fold(army)))


def without(value: Any, keys: set[str]) -> Any:
    if isinstance(value, list):
        return [without(item, keys) for item in value]
    if isinstance(value, dict):
        return {key: without(item, keys) for key, item in value.items() if key not in keys}
    return value


def starter_unit(unit: Json, before: Json) -> Json:
    """Its army rule is the built-in one. Its weapons keep their firing order, on which released fixtures rest."""
    order = [row["name"] for row in before.get("weapons", [])]
    own = {key: value for key, value in unit.items() if key not in CATALOGUE_KEYS}
    own["rules"] = [rule for rule in unit.get("rules", []) if rule.get("source") != "army"]
    own["weapons"] = sorted(
        unit.get("weapons", []), key=lambda row: order.index(row["name"]) if row["name"] in order else len(order)
    )
    return own


def starter_detachment(detachment: Json, card: Json) -> Json:
    """Only Game Datacards has the points and the stratagems. Those that change no dice are left out."""
    return {
        "name": detachment["name"],
        "points": card["points"],
        "rules": detachment["rules"],
        "enhancements": detachment["enhancements"],
        "stratagems": [rule for rule in card["stratagems"] if rule["status"] != "no-dice"],
    }


def inline(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if isinstance(value, dict):
        pairs = (f"{key} = {inline(item)}" for key, item in value.items() if is_said(item))
        return "{ " + ", ".join(pairs) + " }"
    return json.dumps(value, ensure_ascii=False)


def is_said(value: Any) -> bool:
    return value is not None and value is not False and value != []


def table(heading: str, keys: Json) -> str:
    lines = [f"[[{heading}]]"]
    for key, value in without(keys, QUOTING_KEYS).items():
        if value and isinstance(value, list) and isinstance(value[0], dict):
            lines += [f"{key} = [", *(f"  {inline(row)}," for row in value), "]"]
        elif is_said(value):
            lines.append(f"{key} = {inline(value)}")
    return "\n".join(lines)


def refreshed(army: Json, source: Json, cards: Json) -> str:
    name = army["name"]
    tables = [f"name = {inline(name)}\nedition = {army['edition']}"]
    for unit in army["units"]:
        tables.append(table("units", starter_unit(find(source["units"], unit["name"], name), unit)))
    for detachment in army["detachments"]:
        both = (find(data["detachments"], detachment["name"], name) for data in (source, cards))
        tables.append(table("detachments", starter_detachment(*both)))
    return "\n\n".join(tables) + "\n"


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    binary, folder = sys.argv[1], Path(sys.argv[2])
    editions = {edition: imported(binary, folder / f"bsdata-{edition}e") for edition in (10, 11)}
    cards = imported(binary, folder / "datacards-11e")
    for path in sorted(ARMIES.glob("*.toml")):
        army = tomllib.loads(path.read_text(encoding="utf-8"))
        path.write_text(refreshed(army, editions[army["edition"]], cards), encoding="utf-8")


if __name__ == "__main__":
    main()
