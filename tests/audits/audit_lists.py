"""Prints army lists in the GW app's form from Game Datacards, and counts how Wargauge imports them.

    python3 tests/audits/audit_lists.py target/release/wargauge wh40k-11e datasources/11th/gdc

Game Datacards has the app's names, which often differ from BSData's. Every datasheet is printed
with its default loadout, at its smallest and its largest size. Armies whose BSData files are
incomplete are left out, and so are the Space Marines' chapters, which borrow from them.
 A list is whole if every unit has stats and the total is right, and clean
if no line is reported as not understood, not on the datasheet or not fitted as well.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from audit_stats import Json, english, fold

UNITS_IN_A_LIST = 15
COMPLAINTS = ("not understood", "not on the datasheet", "not be fitted", "is listed with")


@dataclass
class Model:
    name: str
    count: int


def unmarked(text: str) -> str:
    return re.sub(r"\*|</?\w+>", "", text).replace("\u2011", "-").strip()


def models_of(card: Json, largest: bool) -> list[Model] | None:
    """The unit's models, unless it can be made up in several ways."""
    models = []
    for line in card["composition"]:
        text = unmarked(english(line)).split(" – ")[0]
        found = re.fullmatch(r"(\d+)(?:-(\d+))? (\D+?)(?: models?)?", text)
        if not found:
            return None
        count = int(found[2] if largest and found[2] else found[1])
        models.append(Model(found[3], count))
    return [model for model in models if model.count > 0]


def wargear_of(card: Json, model: Model) -> Counter[str] | None:
    """What one model carries, unless the card says it in a way that is not read here."""
    text = unmarked(english(card["loadout"]))
    clauses = re.findall(r"([^.:\n]+) (?:is|are) equipped with:([^.\n]+)", text)
    for whom, wargear in clauses:
        bearer = re.sub(r"^(the|every|each|this|an?) | models?$", "", whom.strip().lower())
        if bearer == "model" or fold(bearer) == fold(model.name):
            carried: Counter[str] = Counter()
            for item in wargear.split(";"):
                count, _, name = item.strip().partition(" ")
                if count == "nothing":
                    continue
                if count.isdigit():
                    carried[name] += int(count)
                else:
                    carried[item.strip()] += 1
            return carried
    return None


def unit_text(card: Json, largest: bool) -> tuple[str, int] | None:
    """A unit's lines and its price."""
    models = models_of(card, largest)
    if not models or not card["points"]:
        return None
    size = sum(model.count for model in models)
    prices = [int(step["cost"]) for step in card["points"] if int(step["models"]) == size]
    if not prices:
        return None
    lines = [f"{english(card['name'])} ({prices[0]} points)"]
    for model in models:
        wargear = wargear_of(card, model)
        if wargear is None:
            return None
        indent = "  "
        if size > 1:
            lines.append(f"  • {model.count}x {model.name}")
            indent = "    "
        for place, (name, count) in enumerate(wargear.items()):
            bullet = "•" if place == 0 else " "
            lines.append(f"{indent}{bullet} {count * model.count}x {name}")
    return "\n".join(lines), prices[0]


def lists_of(army: Json) -> list[tuple[str, int]]:
    """Lists that together have every unit of an army, with their totals."""
    printed = (unit_text(card, largest) for card in army["datasheets"] for largest in (False, True))
    units = sorted({unit for unit in printed if unit})
    random.Random(1).shuffle(units)
    lists = []
    for start in range(0, len(units), UNITS_IN_A_LIST):
        chosen = units[start : start + UNITS_IN_A_LIST]
        total = sum(price for _, price in chosen)
        header = f"Audit ({total} points)\n\n{army['name']}\nStrike Force (2000 points)"
        body = "\n\n".join(text for text, _ in chosen)
        lists.append((f"{header}\n\nOTHER DATASHEETS\n\n{body}\n", total))
    return lists


def imported(program: str, text: str, catalogues: str) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list.txt")
        path.write_text(text, encoding="utf-8")
        command = [program, "import", str(path), "--catalogues", catalogues, "--format", "json"]
        result: Json = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return result


def main(program: str, catalogues: str, cards: Path) -> None:
    counts: Counter[str] = Counter()
    for path in sorted(cards.glob("*.json")):
        army = json.loads(path.read_text(encoding="utf-8"))
        if not isinstance(army, dict) or "datasheets" not in army or army.get("parent_id"):
            continue
        for place, (text, total) in enumerate(lists_of(army)):
            # Every other list has lost its indentation, as pasted lists often have.
            if place % 2:
                text = re.sub(r"(?m)^ +", "", text)
            result = imported(program, text, catalogues)
            bare = [unit for unit in result["units"] if not unit["models"]]
            if 2 * len(bare) > len(result["units"]):
                print(f"{army['name']}: left out")
                break
            complaints = [line for line in result["warnings"] if any(sign in line for sign in COMPLAINTS)]
            is_whole = not bare and result["points"] == total
            counts.update(lists=1, units=len(result["units"]), whole=is_whole, clean=is_whole and not complaints)
            for line in complaints + [f"{unit['name']} has no stats" for unit in bare]:
                print(f"{army['name']}: {line}")
    print(dict(counts))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
