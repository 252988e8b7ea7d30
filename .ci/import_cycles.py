"""Fails if two files of any crate import each other, directly or through others.

A module and its own children may. A name is followed through `pub use` to the file that defines it.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]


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
        top = "lib" if (root / "lib.rs").exists() else "main"
        for path in root.rglob("*.rs"):
            parts = path.relative_to(root).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", top) else parts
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
                exported = self.export(module, step)
                return self.home(module, exported) if exported and len(exported) > 1 else module
        return module

    def export(self, module: Module, name: str) -> list[str] | None:
        """The path by which a module exports a name, by itself or through a `*` of its child."""
        for path in self.paths(module, r"\bpub(?:\([\w: ]+\))? use ([^;]+);"):
            if path[-1] == name:
                return path
            if path[-1] == "*" and (*module, *path[:-1]) in self.sources:
                named = [*path[:-1], name]
                source = self.sources[self.home(module, named)]
                if re.search(rf"\b(?:struct|enum|type|trait|fn|const) {name}\b", source):
                    return named
        return None

    def imports(self, module: Module) -> set[Module]:
        paths = [
            *self.paths(module, r"\buse ([^;]+);"),
            *self.paths(module, r"\b((?:crate|super)(?:::\w+)+)\b(?!::)"),
        ]
        homes = {self.home(module, path) for path in paths}
        return {home for home in homes if home[: len(module)] != module and module[: len(home)] != home}


def source_folders() -> list[Path]:
    manifests = subprocess.check_output(["git", "ls-files", "*Cargo.toml"], text=True).splitlines()
    folders = (Path(manifest).with_name("src") for manifest in manifests)
    return [folder for folder in folders if folder.is_dir()]


def cycles(crate: Crate) -> Iterator[str]:
    """Every cycle has an import in common with one of these."""
    imports = {module: crate.imports(module) for module in sorted(crate.sources)}
    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield " -> ".join("::".join(module) for module in cycle)
            imports[cycle[0]].remove(cycle[1])


def main() -> None:
    faults = [f"An import cycle in {root}: {cycle}" for root in source_folders() for cycle in cycles(Crate(root))]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
