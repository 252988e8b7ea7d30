"""Fits the ledger's mission weights to a panel, and reports accuracy with each army left out in turn.

    pip install numpy scipy
    python3 tests/audits/fit_ledger.py target/release/wargauge CATALOGUES PANEL.csv

A unit's value is (base + each gain × its weight) × each (1 - cost × its weight). One run of the
program for each weight gives those gains and costs, so no rule of the ledger is written again here.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import rankdata

Json = dict[str, Any]
Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Each weight, with the highest value that it may take.
GAINS = {
    # The fit would take all of it, and leave no unit that both shoots and fights.
    "divided": 0.5,
    "early": 5.0,
    "deep_strike": 5.0,
    "lone": 5.0,
    "keeps_objectives": 5.0,
    "returns": 5.0,
    "actions": 100.0,
    "command_points": 5.0,
}
COSTS = {"overhead": 100.0, "large": 1.0, "hull": 1.0, "huge": 1.0}
WEIGHTS = GAINS | COSTS
PROBE = 0.5
# The kernel's limit on the overhead. No fitted share comes near it.
MOST_COST = 0.9
# The keywords-only model knows those that so many armies have.
FEWEST_ARMIES = 8
RIDGE = 5.0


@dataclass
class Panel:
    """The graded units, in one order."""

    armies: NDArray[np.str_]
    grades: Numbers
    keywords: list[set[str]]

    def characters(self) -> Mask:
        return np.array(["character" in own for own in self.keywords])

    def centred(self, values: Numbers) -> Numbers:
        """Ranks are only compared within an army."""
        result = values.copy()
        for army in np.unique(self.armies):
            result[self.armies == army] -= values[self.armies == army].mean(axis=0)
        return result

    def accuracy(self, values: Numbers, among: Mask) -> float:
        """As the program measures it: the correlation of percentiles within each army."""
        ours: list[float] = []
        theirs: list[float] = []
        for army in np.unique(self.armies[among]):
            own = among & (self.armies == army)
            middle, span = (own.sum() + 1) / 2, max(own.sum() - 1, 1)
            ours.extend((rankdata(values[own]) - middle) / span)
            theirs.extend((rankdata(self.grades[own]) - middle) / span)
        scale = np.linalg.norm(ours) * np.linalg.norm(theirs)
        return float(100 * np.dot(ours, theirs) / scale) if scale > 0 else 0.0

    def left_out(self, predict: Callable[[Mask], Numbers]) -> Numbers:
        """Each army's values, by a model that has seen only the other armies."""
        values = np.zeros(len(self.grades))
        for army in np.unique(self.armies):
            own = self.armies == army
            values[own] = predict(~own)[own]
        return values


@dataclass
class Ledger:
    """Each unit's value for its points, at any weights."""

    base: Numbers
    gains: Numbers
    costs: Numbers

    def values(self, weights: Numbers) -> Numbers:
        kept = 1 - np.minimum(self.costs * weights[len(GAINS) :], MOST_COST)
        return (self.base + self.gains @ weights[: len(GAINS)]) * kept.prod(axis=1)

    def fit(self, panel: Panel, seen: Mask) -> Numbers:
        """The weights at which values correlate best with the panel's percentiles."""
        grades = panel.centred(panel.grades)[seen]

        def misses(weights: Numbers) -> Numbers:
            values = panel.centred(self.values(weights))[seen]
            return grades - values * (values @ grades) / (values @ values)

        most = np.array(list(WEIGHTS.values()))
        return least_squares(misses, most / 10, bounds=(0, most), x_scale=most).x


def by_keywords(panel: Panel, seen: Mask) -> Numbers:
    """A ridge regression on the common keywords."""
    pairs = {(army, keyword) for army, own in zip(panel.armies, panel.keywords, strict=True) for keyword in own}
    common = [keyword for keyword, count in Counter(keyword for _, keyword in pairs).items() if count >= FEWEST_ARMIES]
    table = np.array([[float(keyword in own) for keyword in sorted(common)] for own in panel.keywords])
    rows, grades = panel.centred(table)[seen], panel.centred(panel.grades)[seen]
    return table @ np.linalg.solve(rows.T @ rows + RIDGE * np.eye(len(common)), rows.T @ grades)


def graded_units(program: str, scenario: Json) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ledger.json"
        path.write_text(json.dumps(scenario))
        printed = subprocess.check_output([program, "run", path, "--format", "json"])
    return sorted(json.loads(printed)["panel"]["misses"], key=lambda unit: (unit["army"], unit["unit"]))


def measure(program: str, scenario: Json) -> tuple[Panel, Ledger]:
    def per_point(units: list[Json]) -> Numbers:
        return np.array([unit["per_point"] for unit in units])

    none = dict.fromkeys(WEIGHTS, 0.0)
    units = graded_units(program, scenario | {"mission": none})
    base = per_point(units)
    slopes = {
        key: (per_point(graded_units(program, scenario | {"mission": none | {key: PROBE}})) - base) / PROBE
        for key in WEIGHTS
    }
    gains = np.column_stack([slopes[key] for key in GAINS])
    costs = np.column_stack([-slopes[key] / np.maximum(base, 1e-9) for key in COSTS])
    panel = Panel(
        np.array([unit["army"] for unit in units]),
        np.array([unit["panel"] for unit in units]),
        [{keyword.lower() for keyword in unit["keywords"]} for unit in units],
    )
    return panel, Ledger(base, gains, costs)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    program, catalogues, grades = (str(Path(path).resolve()) for path in sys.argv[1:])
    scenario = {"version": 1, "kind": "ledger", "army": "Orks", "catalogues": catalogues, "panel": grades}
    panel, ledger = measure(program, scenario | {"dials": "as-played"})
    everyone = np.ones(len(panel.grades), dtype=bool)
    for key, weight in zip(WEIGHTS, ledger.fit(panel, everyone), strict=True):
        print(f"{key} = {weight:.2f}")

    models = [
        panel.left_out(lambda seen: ledger.values(ledger.fit(panel, seen))),
        panel.left_out(lambda seen: by_keywords(panel, seen)),
        np.array([unit["per_point"] for unit in graded_units(program, scenario)]),
    ]
    print("\n| Army | Units | Ledger | Keywords | Baseline | Characters | Ledger | Keywords | Baseline |")
    groups = [("All", everyone)] + [(str(army), panel.armies == army) for army in np.unique(panel.armies)]
    for name, group in groups:
        cells = [name]
        for among in (group, group & panel.characters()):
            cells += [str(among.sum())] + [f"{panel.accuracy(values, among):.0f}" for values in models]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
