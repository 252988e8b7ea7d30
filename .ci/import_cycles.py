"""Fails if two files of the workbench or the app import each other, directly or through others.

A module and its own children may. A name is followed through `pub use` to the file that defines it.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
CRATES = (Path("gui/workbench/src"), Path("gui/src"))


def expanded(tree: str) -> Iterator[list[str]]:
    """The paths of a tree such as `a::{b, c::{d, e}}`."""
    innermost = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if innermost:
        paths = ",".join(innermost[1] + name for name in innermost[2].split(",") if name)
        yield from expanded(tree[: innermost.start()] + paths + tree[innermost.end() :])
    else:
        yield from (path.split("::") for path in tree.split(",") if path)


class Crate:
    def __init__(self, root: Path) -> None:
        self.sources: dict[Module, str] = {}
        for path in root.rglob("*.rs"):
            parts = path.relative_to(root).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
            code = path.read_text(encoding="utf-8").split("#[cfg(test)]")[0]
            self.sources[module] = re.sub(r"//.*", "", code)

    def paths(self, module: Module, pattern: str) -> Iterator[list[str]]:
        for tree in re.findall(pattern, self.sources[module]):
            yield from expanded(re.sub(r" as \w+|\s", "", tree))

    def home(self, module: Module, path: list[str]) -> Module:
        """The file that defines what a path names. For another crate's, the file that names it."""
        for step in path:
            if step == "crate":
                module = ()
            elif step == "super":
                module = module[:-1]
            elif (*module, step) in self.sources:
                module = (*module, step)
            elif step != "self":
                exports = self.paths(module, r"\bpub(?:\([\w: ]+\))? use ([^;]+);")
                exported = next((export for export in exports if export[-1] == step), None)
                return self.home(module, exported) if exported and len(exported) > 1 else module
        return module

    def imports(self, module: Module) -> set[Module]:
        paths = [
            *self.paths(module, r"\buse ([^;]+);"),
            *self.paths(module, r"\b((?:crate|super)(?:::\w+)+)\b(?!::)"),
        ]
        homes = {self.home(module, path) for path in paths}
        return {home for home in homes if home[: len(module)] != module and module[: len(home)] != home}


def main() -> None:
    for root in CRATES:
        crate = Crate(root)
        try:
            TopologicalSorter({module: crate.imports(module) for module in crate.sources}).prepare()
        except CycleError as error:
            cycle = " -> ".join("::".join(module) for module in reversed(error.args[1]))
            sys.exit(f"An import cycle in {root}: {cycle}")


if __name__ == "__main__":
    main()
