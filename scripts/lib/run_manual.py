# SPDX-License-Identifier: LGPL-2.1-or-later
"""The command line of scripts/manual, which documents it and has built the plugin by now."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from manual import launch_lines, pictures, tables
from manual.plugin import Plugin, inspect_plugin
from manual.tools import ManualError

ROOT = Path(__file__).resolve().parents[2]


def shared_for(page: Path, plugin: Plugin) -> list[tables.SharedTable]:
    """A page in the folder X/ leaves out the properties that X.md has."""
    overview = page.resolve().parent.with_suffix(".md")
    if not overview.is_file():
        return []
    return tables.shared_tables(overview.read_text(encoding="utf-8"), plugin, f"../{overview.name}")


def update(page: Path, plugin: Plugin) -> None:
    text = tables.refreshed(page.read_text(encoding="utf-8"), plugin, shared_for(page, plugin))
    page.write_text(text, encoding="utf-8")
    for name, filters in pictures.wanted_by(text, plugin):
        pictures.draw(page.parent / name, filters)


def faults_of(page: Path, plugin: Plugin) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    if changes := tables.changes(text, plugin, shared_for(page, plugin)):
        yield f"a table is stale; run scripts/manual\n{changes}"
    for name, _ in pictures.wanted_by(text, plugin):
        if not (page.parent / name).is_file():
            yield f"{name} is missing; run scripts/manual"
    for line in launch_lines.find(text, plugin):
        try:
            launch_lines.try_out(line)
        except ManualError as error:
            yield f"this line does not run: {line}\n{error}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="manual", add_help=False, allow_abbrev=False)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("pages", metavar="PAGE", type=Path, nargs="*")
    arguments = parser.parse_args()

    faults: list[str] = []
    try:
        plugin = inspect_plugin()
        for page in arguments.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
            if arguments.check:
                faults += (f"{page}: {fault}" for fault in faults_of(page, plugin))
            else:
                update(page, plugin)
    except (ManualError, OSError) as error:
        faults.append(f"manual: {error}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
