"""CPU milliseconds that icepool (from PyPI) takes on the benchmark workloads, with cold caches, as JSON.

`light` and `heavy` are the attacks of the benchmark fixtures in fixtures/attack.
"""

import importlib
import json
import statistics
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

# icepool is imported afresh for each run, so its own types are not at hand.
Die = Any


def slain(ip: ModuleType, unsaved: Die, damage: Die, wounds: int, models: int) -> Die:
    def harmed(lost: int) -> Die:
        dies_at = min((lost // wounds + 1) * wounds, wounds * models)
        return damage.map(lambda d: min(lost + d, dies_at), star=False)

    step = {lost: harmed(lost) for lost in range(wounds * models + 1)}
    after = {0: ip.Die([0])}
    for count in range(1, unsaved.max_outcome() + 1):
        after[count] = after[count - 1].map(step)
    return unsaved.map(after) // wounds


def chance(ip: ModuleType, times: int, out_of: int) -> Die:
    return ip.Die({1: times, 0: out_of - times})


def light(ip: ModuleType) -> Die:
    hit, lethal = chance(ip, 1, 3), chance(ip, 1, 2)
    attack = ip.d(6).reroll([1], depth=1).map(lambda face: lethal + hit if face == 6 else hit if face >= 3 else 0)
    return slain(ip, 20 @ attack, ip.d(3) @ chance(ip, 2, 3), 2, 10)


WORKLOADS: dict[str, Callable[[ModuleType], Die]] = {
    "light": light,
    "heavy": lambda ip: slain(ip, 10 @ ((2 @ ip.d(6)) @ chance(ip, 2, 9)), ip.d(6) + 1, 3, 20),
    "100d6": lambda ip: 100 @ ip.d(6),
    "10d10kh3": lambda ip: ip.d(10).highest(10, 3),
}


def measure(workload: Callable[[ModuleType], Die]) -> dict[str, float]:
    times = []
    for _ in range(7):
        for module in [name for name in sys.modules if name.split(".")[0] == "icepool"]:
            del sys.modules[module]
        icepool = importlib.import_module("icepool")
        start = time.process_time()
        mean = float(workload(icepool).mean())
        times.append((time.process_time() - start) * 1e3)
    return {"ms": round(statistics.median(times), 3), "mean": mean}


if __name__ == "__main__":
    print(json.dumps({name: measure(workload) for name, workload in WORKLOADS.items()}))
