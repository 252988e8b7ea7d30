"""Writes the built-in units, items and spells of Dominions 6 anew, with the figures of today's tables.

    python3 tests/audits/refresh_dominions.py target/release/wargauge FOLDER

FOLDER is the inspector's `gamedata`. To add a nation, a unit, an item or a spell, add it to the lists below.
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
SPELLS = [
    "Fire Darts",
    "Fireball",
    "Falling Fires",
    "Incinerate",
    "Fire Storm",
    "Lightning Bolt",
    "Thunder Strike",
    "Wrathful Skies",
    "Cold Bolt",
    "Frozen Heart",
    "Falling Frost",
    "Acid Bolt",
    "Blade Wind",
    "Magma Eruption",
    "Gifts from Heaven",
    "Mind Burn",
    "Soul Slay",
    "Dust to Dust",
    "Shadow Blast",
    "Frighten",
    "Terror",
    "Panic",
    "Despair",
    "Wailing Winds",
    "Agony",
    "Blood Rain",
    "Banishment",
    "Blessing",
    "Divine Blessing",
    "Communion Master",
    "Communion Slave",
    "Sabbath Master",
    "Sabbath Slave",
    "Summon Earthpower",
    "Phoenix Power",
    "Power of the Spheres",
    "Legions of Steel",
    "Strength of Giants",
    "Body Ethereal",
    "Heal",
    "Earth Meld",
    "Stellar Cascades",
    "Breath of the Dragon",
    "Paralyze",
    "Drain Life",
    "Poison Cloud",
    "Summon Imps",
    "Summon Fire Elemental",
    "Enslave Mind",
    "Orb Lightning",
    "Storm",
]
# The kernel has these for both games, under these keys.
FEAR_SPELLS = {
    "Frighten": "frighten",
    "Terror": "terror",
    "Panic": "panic",
    "Despair": "despair",
    "Wailing Winds": "wailing-winds",
    "Blood Rain": "blood-rain",
}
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


def unit_tables(place: str, unit: Json, is_listed: bool = True) -> list[str]:
    skipped = DERIVED_KEYS | {"mount", "shapes"}
    keys = {key: value for key, value in unit.items() if key not in skipped and USUAL.get(key) != value}
    tables = [table(f"[[{place}]]" if is_listed else f"[{place}]", keys)]
    if "mount" in unit:
        tables += unit_tables(f"{place}.mount", unit["mount"], is_listed=False)
    for shape in unit.get("shapes", []):
        tables += unit_tables(f"{place}.shapes", shape)
    return tables


def spell_tables(spell: Json) -> list[str]:
    keys = {key: value for key, value in spell.items() if key not in {"id", "units"}}
    if spell["name"] in FEAR_SPELLS:
        keys["effects"] = [{"like": FEAR_SPELLS[spell["name"]]}]
    tables = [table("[[spells]]", keys)]
    for unit in spell.get("units", []):
        tables += unit_tables("spells.units", unit)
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

    heading = f"# Names and figures of Dominions 6. tests/audits/{Path(__file__).name} writes this file.\n"
    tables = [heading]
    tables += [table("[[nations]]", nation) for nation in nations]
    for unit in game["units"]:
        if unit["id"] in wanted:
            tables += unit_tables("units", unit)
    items = sorted((named(game["items"], name) for name in ITEMS), key=lambda item: item["id"])
    tables += [table("[[items]]", item) for item in items]
    FILE.write_text("\n".join(tables), encoding="utf-8")
    spells = [text for name in SPELLS for text in spell_tables(named(game["spells"], name))]
    FILE.with_name("spells.toml").write_text("\n".join([heading, *spells]), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
