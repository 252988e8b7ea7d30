"""Writes the built-in units and items of Dominions 6 anew, with the figures of today's tables.

    python3 tests/audits/refresh_dominions.py target/release/wargauge FOLDER

FOLDER is the inspector's `gamedata`. To add a nation, a unit or an item, add it to the lists below.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

FILE = Path(__file__).resolve().parents[2] / "gui/workbench/data/units.toml"
NATIONS = ["MA Pythium", "MA Ulm", "MA Abysia", "MA Caelum", "MA Jotunheim"]
# No table lists what independent provinces have, so these are chosen here.
INDEPENDENT_TROOPS = [17, 18, 19, 22, 24, 28, 29, 30, 31, 32, 38, 39, 40, 47, 55, 137, 139, 140, 150]
INDEPENDENT_COMMANDERS = [23, 34, 44, 141, 240]
# Longdead, a wild elephant, and commanders who are often given items to fight alone.
OTHER_UNITS = [185, 191, 264, 559, 844, 998, 2398]
ITEMS = [
    "Amulet of Antimagic",
    "Amulet of Missile Protection",
    "Amulet of Resilience",
    "Armor of Knights",
    "Blacksteel Full Plate",
    "Blacksteel Helmet",
    "Blacksteel Tower Shield",
    "Boots of Quickness",
    "Boots of the Messenger",
    "Bracers of Protection",
    "Charcoal Shield",
    "Earth Boots",
    "Fire Brand",
    "Frost Brand",
    "Girdle of Might",
    "Horror Helmet",
    "Pendant of Luck",
    "Ring of Regeneration",
    "Shield of Gleaming Gold",
    "Sword of Sharpness",
    "Wraith Sword",
]
# What `import` works out from the other keys, and what it prints although it is a plain human's.
DERIVED_KEYS = {"per_square", "protection", "parry", "encumbrance"}
USUAL = {"count": 1, "morale": 10, "hit_points": 10, "magic_resistance": 10, "speed": 12}
USUAL |= {"strength": 10, "attack": 10, "defence": 10, "precision": 10}


def inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        keys = ", ".join(f"{key} = {inline(item)}" for key, item in value.items())
        return f"{{ {keys} }}" if keys else "{}"
    return json.dumps(value, ensure_ascii=False)


def table(header: str, keys: Json) -> str:
    lines = [header]
    for key, value in keys.items():
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
            lines += [f"{key} = [", *(f"  {inline(item)}," for item in value), "]"]
        else:
            lines.append(f"{key} = {inline(value)}")
    return "\n".join(lines) + "\n"


def unit_tables(header: str, unit: Json) -> list[str]:
    skipped = DERIVED_KEYS | {"mount", "shapes"}
    keys = {key: value for key, value in unit.items() if key not in skipped and USUAL.get(key) != value}
    tables = [table(header, keys)]
    if "mount" in unit:
        tables += unit_tables("[units.mount]", unit["mount"])
    for shape in unit.get("shapes", []):
        tables += unit_tables("[[units.shapes]]", shape)
    return tables


def named(items: list[Json], name: str) -> Json:
    for item in items:
        if item["name"] == name:
            return item
    sys.exit(f"the tables have no {name}")


def main(binary: str, folder: str) -> None:
    done = subprocess.run([binary, "import", folder, "--format", "json"], capture_output=True, check=True)
    game = json.loads(done.stdout)
    if game["warnings"]:
        sys.exit("\n".join(game["warnings"]))
    nations: list[Json] = [
        {"id": 0, "name": "Independents", "commanders": INDEPENDENT_COMMANDERS, "troops": INDEPENDENT_TROOPS}
    ]
    nations += [named(game["nations"], name) for name in NATIONS]
    wanted = set(OTHER_UNITS)
    for nation in nations:
        wanted.update(nation["commanders"], nation["troops"])

    tables = [f"# Names and figures of Dominions 6. tests/audits/{Path(__file__).name} writes this file.\n"]
    tables += [table("[[nations]]", nation) for nation in nations]
    for unit in game["units"]:
        if unit["id"] in wanted:
            tables += unit_tables("[[units]]", unit)
    items = sorted((named(game["items"], name) for name in ITEMS), key=lambda item: item["id"])
    tables += [table("[[items]]", item) for item in items]
    FILE.write_text("\n".join(tables), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
