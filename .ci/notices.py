"""Prints the licences of everything that is linked into a package, for the machine that runs this.

Usage: notices.py MANIFEST PACKAGE
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl|^ufl", re.IGNORECASE)
FONT_SUFFIXES = {".ttf", ".otf"}
# Fonts under the Open Font License that their packages ship without it, and their own copyright lines.
BARE_FONTS = {
    "Cantarell-Regular.ttf": "Copyright (c) 2009-2011 Understanding Limited, 2010-2011 Jakub Steiner",
}


def cargo(*arguments: str) -> str:
    done = subprocess.run(["cargo", *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return done.stdout


def linked(manifest: str, name: str) -> list[Package]:
    """The package's dependencies that are not ours, without those that only help to build it."""
    common = ["--locked", "--manifest-path", manifest]
    tree = cargo("tree", *common, "-p", name, "-e", "normal,no-proc-macro", "--prefix", "none")
    wanted = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages: list[Package] = json.loads(cargo("metadata", *common, "--format-version", "1"))["packages"]
    return [own for own in packages if own["source"] and (own["name"], "v" + own["version"]) in wanted]


def notice_files(folder: Path) -> list[Path]:
    """Files that are named as notices, and the texts that lie beside fonts."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    font_folders = {path.parent for path in files if path.suffix in FONT_SUFFIXES}
    return [
        path
        for path in files
        if path.suffix not in {".rs", ".toml"}
        and not {"tests", "examples"} & set(path.relative_to(folder).parts)
        and (NOTICE_NAME.search(path.name) or path.parent in font_folders and path.suffix == ".txt")
    ]


def folder_of(package: Package) -> Path:
    return Path(package["manifest_path"]).parent


def texts_of(package: Package, packages: list[Package]) -> list[str]:
    folder = folder_of(package)
    files = notice_files(folder)
    texts = [path.read_text(encoding="utf-8", errors="replace").strip() for path in files]
    if not any(path.parent == folder for path in files):
        texts.append(usual_text(package))
    for font, holders in BARE_FONTS.items():
        if any(folder.rglob(font)):
            texts.append(f"{font}: {holders}\n\n{open_font_licence(packages)}")
    return texts


def open_font_licence(packages: list[Package]) -> str:
    """The copy that comes with egui's fonts, which names no holder."""
    fonts = next(own for own in packages if own["name"] == "epaint_default_fonts")
    return (folder_of(fonts) / "fonts" / "OFL.txt").read_text(encoding="utf-8").strip()


def usual_text(package: Package) -> str:
    """For a package that names its licence, but ships no copy of it."""
    licence = package["license"] or ""
    if "Apache-2.0" in licence:
        return (ROOT / "LICENSE-APACHE").read_text(encoding="utf-8").strip()
    if "MIT" in licence:
        terms = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8")
        holders = ", ".join(package["authors"]) or f"the authors of {package['name']}"
        return f"Copyright (c) {holders}\n\n{terms[terms.index('Permission') :].strip()}"
    sys.exit(f"{package['name']} ships no text of its licence, {licence}")


def main(manifest: str, name: str) -> None:
    packages = linked(manifest, name)
    lines = ["Wargauge includes the following, each under the licence named. Their sources are at these addresses.", ""]
    users: dict[str, list[str]] = defaultdict(list)
    for package in packages:
        title = f"{package['name']} {package['version']}"
        lines.append(f"{title}: {package['license']}, {package['repository'] or package['homepage']}")
        for text in dict.fromkeys(texts_of(package, packages)):
            users[text].append(title)
    for text, titles in users.items():
        lines += ["", "=" * 78, ", ".join(titles), "=" * 78, "", text]
    sys.stdout.buffer.write("\n".join(lines).encode() + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
