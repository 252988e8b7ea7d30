"""Compares the stats that Wargauge imports from BSData with those of Game Datacards.

    wargauge import wh40k-11e --format json > imported.json
    python3 tests/audits/audit_stats.py imported.json datasources/11th/gdc

The two are typed up apart, so a difference is a fault of the import, a slip in one of them, or a
change between their dates. Only what is in a unit's default loadout is compared.
"""

import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MODEL_STATS = {
    "move": "m",
    "toughness": "t",
    "save": "sv",
    "wounds": "w",
    "leadership": "ld",
    "objective_control": "oc",
}
WEAPON_STATS = ("attacks", "skill", "strength", "ap", "damage")


@dataclass(frozen=True)
class Difference:
    sort: str
    detail: str


def english(text: Json | str) -> str:
    return text if isinstance(text, str) else str(text["en"])


def fold(name: str) -> str:
    """A name without its case, accents, punctuation, plural or tag."""
    letters = unicodedata.normalize("NFKD", name.split("[")[0]).lower()
    return re.sub(r"[^a-z0-9]", "", letters).rstrip("s")


def plain(stat: object) -> str:
    """A stat without its marks, so that 3 and "3+" agree. Having none is "0"."""
    text = re.sub(r'["*]|\+(?!\d)', "", str(stat).upper()).strip()
    return "0" if text in ("NONE", "N/A", "-", "") else text


def model_differences(unit: Json, card: Json) -> Iterator[Difference]:
    theirs = [[plain(row[key]) for key in MODEL_STATS.values()] for row in card["stats"]]
    ours = [[plain(row.get(key)) for key in MODEL_STATS] for row in unit["models"]]
    for row, stats in zip(unit["models"], ours):
        if stats not in theirs:
            yield Difference("model", f"{row['name']} has {stats}, not one of {theirs}")


def save_differences(unit: Json, card: Json) -> Iterator[Difference]:
    theirs = plain(card["abilities"].get("invul", {}).get("value"))
    ours = {plain(row.get("invulnerable")) for row in unit["models"]}
    limited = [effect for effect in unit.get("defences", []) if effect["change"] == "invulnerable"]
    ours |= {plain(effect["value"]) for effect in limited}
    # Wargear can give a save that the card's header does not show.
    if theirs != "0" and theirs not in ours:
        yield Difference("invulnerable save", f"{sorted(ours)}, not {theirs}")


def weapon_differences(unit: Json, card: Json) -> Iterator[Difference]:
    for weapon in unit["weapons"]:
        listed = card["meleeWeapons" if weapon["melee"] else "rangedWeapons"]
        theirs = [
            [plain(profile[key]) for key in WEAPON_STATS]
            for entry in listed
            for profile in entry["profiles"]
            if fold(english(profile["name"])) == fold(weapon["name"])
        ]
        ours = [plain(weapon.get(key)) for key in WEAPON_STATS]
        if theirs and ours not in theirs:
            yield Difference("weapon", f"{weapon['name']} has {ours}, not one of {theirs}")


def size_differences(unit: Json, card: Json) -> Iterator[Difference]:
    theirs = sorted({int(step["models"]) for step in card["points"]})
    smallest = sum(row["count"] for row in unit["models"])
    ours = [size["models"] for size in unit.get("sizes", [])] or [smallest]
    if theirs and (ours[0], ours[-1]) != (theirs[0], theirs[-1]):
        yield Difference("size", f"{ours}, not {theirs}")


def price_differences(unit: Json, card: Json) -> Iterator[Difference]:
    theirs = sorted({int(step["cost"]) for step in card["points"]})
    if theirs and unit["points"] not in theirs:
        yield Difference("price", f"{unit['points']}, not one of {theirs}")


def differences(unit: Json, card: Json) -> list[Difference]:
    checks = (model_differences, save_differences, weapon_differences)
    checks_of_lists = (size_differences, price_differences)
    return [found for check in checks + checks_of_lists for found in check(unit, card)]


def read_cards(folder: Path) -> dict[str, list[Json]]:
    cards: dict[str, list[Json]] = {}
    for path in sorted(folder.glob("*.json")):
        army = json.loads(path.read_text(encoding="utf-8"))
        if isinstance(army, dict):
            for card in army.get("datasheets", []):
                cards.setdefault(fold(english(card["name"])), []).append(card)
    return cards


def main(imported: Path, folder: Path) -> None:
    cards = read_cards(folder)
    units = {unit["id"]: unit for unit in json.loads(imported.read_text(encoding="utf-8"))["units"]}
    compared = 0
    differing = 0
    sorts: Counter[str] = Counter()
    for unit in units.values():
        factions = {fold(name) for name in unit.get("faction", [])}
        namesakes = [
            card
            for card in cards.get(fold(unit["name"]), [])
            if factions & {fold(name) for name in card["factions"]}
        ]
        if not namesakes or "[Legends]" in unit["name"]:
            continue
        found = min((differences(unit, card) for card in namesakes), key=len)
        compared += 1
        differing += bool(found)
        sorts.update({difference.sort for difference in found})
        for difference in found:
            print(f"{unit['name']}: {difference.sort}: {difference.detail}")
    print(f"{compared} datasheets compared, {differing} differ: {dict(sorts)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
