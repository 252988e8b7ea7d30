"""How many times less CPU time Wargauge needs than squad.c for the same standard error, on one thread.

    python3 squad_ratio.py PATH/TO/wargauge classic|full

The loop plays the classic rules, so for the full ones it is a yardstick and not the same work.
The error is the worst over the 101 rounds, and the result is the geometric mean over three squads.
It trusts the error that Wargauge reports, which the tests hold against the spread over seeds.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

WINDS = ["wailing-winds"]
BOTH = ["wailing-winds", "blood-rain"]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*command: object) -> tuple[float, str]:
    before = cpu_seconds()
    output = subprocess.check_output([str(word) for word in command], text=True)
    return cpu_seconds() - before, output


def classic(morale: int, spells: list[str], size: int) -> dict[str, object]:
    return {
        "kind": "morale",
        "spells": spells,
        "morale": morale,
        "squad_size": size,
        "per_square": 3,
        "trials": 200_000,
    }


def full(morale: int, spells: list[str], size: int) -> dict[str, object]:
    """The squad has a commander, and takes casualties."""
    squad = {"commander": "Captain", "units": [{"morale": morale, "count": size}]}
    return {
        "kind": "dominions",
        "sets": [{"sources": [{"spell": spell} for spell in spells]}],
        "army": {"commanders": [{"name": "Captain", "morale": morale + 4}], "squads": [squad]},
        "casualties": 0.01,
        "precision": 0.3,
    }


# For each set of rules: its scenario, and the morale, spells and size of three squads.
RULES = {
    "classic": (classic, [(10, WINDS, 10), (14, BOTH, 30), (18, BOTH, 50)]),
    "full": (full, [(12, WINDS, 10), (16, BOTH, 30), (20, BOTH, 50)]),
}


def plain_cost(folder: Path, morale: int, spells: list[str], size: int) -> float:
    has_rain = int("blood-rain" in spells)
    time, rows = timed(folder / "squad", "dom6", morale, has_rain, 1, size, 3, 20_000)
    return time * max(float(row.split()[1]) for row in rows.splitlines()) ** 2


def own_cost(program: str, folder: Path, keys: dict[str, object]) -> float:
    path = folder / "squad.json"
    path.write_text(json.dumps({"version": 1, "rules": "dom6", **keys}))
    time, result = timed(program, "run", path, "--format", "json", "--threads", 1)
    error: float = max(json.loads(result)["curves"][0]["routed_error"])
    return time * error**2


def main(program: str, rules: str) -> None:
    scenario, squads = RULES[rules]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = Path(__file__).with_name("squad.c")
        timed("gcc", "-O3", "-march=native", source, "-o", folder / "squad", "-lm")
        ratios = [
            plain_cost(folder, *squad) / own_cost(program, folder, scenario(*squad))
            for squad in squads
        ]
    each = ", ".join(f"{one:.1f}" for one in ratios)
    print(f"{statistics.geometric_mean(ratios):.1f}x the plain C loop ({each})")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
