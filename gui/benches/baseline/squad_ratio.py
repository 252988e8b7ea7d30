"""How many times less CPU time Wargauge needs than squad.c for the same standard error, on one thread.

    python3 squad_ratio.py PATH/TO/wargauge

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


def ratio(program: str, folder: Path, morale: int, spells: list[str], size: int) -> float:
    has_rain = int("blood-rain" in spells)
    plain_time, rows = timed(folder / "squad", "dom6", morale, has_rain, 1, size, 3, 20_000)
    plain_error = max(float(row.split()[1]) for row in rows.splitlines())

    scenario = {
        "version": 1,
        "kind": "morale",
        "rules": "dom6",
        "spells": spells,
        "morale": morale,
        "squad_size": size,
        "per_square": 3,
        "trials": 200_000,
    }
    path = folder / "squad.json"
    path.write_text(json.dumps(scenario))
    time, result = timed(program, "run", path, "--format", "json", "--threads", 1)
    error: float = max(json.loads(result)["curves"][0]["routed_error"])
    return plain_time * plain_error**2 / (time * error**2)


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = Path(__file__).with_name("squad.c")
        timed("gcc", "-O3", "-march=native", source, "-o", folder / "squad", "-lm")
        ratios = [
            ratio(program, folder, morale=10, spells=WINDS, size=10),
            ratio(program, folder, morale=14, spells=BOTH, size=30),
            ratio(program, folder, morale=18, spells=BOTH, size=50),
        ]
    each = ", ".join(f"{one:.1f}" for one in ratios)
    print(f"{statistics.geometric_mean(ratios):.1f}x the plain C loop ({each})")


if __name__ == "__main__":
    main(sys.argv[1])
