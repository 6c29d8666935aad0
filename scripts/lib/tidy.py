# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs clang-tidy on the files named on standard input, several at a time.

Usage: tidy.py BUILD_DIRECTORY... < FILES

clang-tidy spends most of its time on the system's headers, again for each file. So files with the
same compiler options are joined into one, and those headers are read once. A batch can only pass:
if it does not, each of its files is checked alone, and that is the verdict. A pass is remembered in
the user's cache folder, by all that went into it.
"""

import contextlib
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gst-cufilters", "tidy")
# Larger batches would save little more, and leave cores idle at the end.
MOST_FILES = 16
# Highway's other instruction sets count as part of a system header, so nothing is reported there.
ONE_INSTRUCTION_SET = "-DHWY_COMPILE_ONLY_STATIC"

OWN_INCLUDE = re.compile(r'^#include "(.*)"', re.MULTILINE)
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
# clang-format starts a namespace's declarations, and nothing else, in the first column.
DECLARED_NAME = re.compile(r"^(?!template|namespace|using namespace|[A-Z_]+\()[a-zA-Z][^\n(={;]*?"
                           r"\b(\w+)(?: final)?(?: : | ?[(={;])", re.MULTILINE)
FUNCTION_HEAD = re.compile(r"^\w.*?\) \{", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    build: Path
    options: tuple[str, ...]
    private_names: frozenset[str]
    visible_names: frozenset[str]

    def fits_beside(self, other: "Source") -> bool:
        same_options = (self.build, self.options) == (other.build, other.options)
        return (same_options and self.private_names.isdisjoint(other.visible_names)
                and other.private_names.isdisjoint(self.visible_names))


def private_names(path: Path) -> frozenset[str]:
    """Also the heads of its functions, since two programs may each define the same one."""
    text = path.read_text(encoding="utf-8")
    unnamed = "".join(UNNAMED_NAMESPACE.findall(text))
    return frozenset(DECLARED_NAME.findall(unnamed) + FUNCTION_HEAD.findall(text))


@functools.cache
def visible_names(path: Path) -> frozenset[str]:
    """Those that the file declares, and the project's headers that it includes."""
    text = path.read_text(encoding="utf-8")
    headers = [ROOT / name for name in OWN_INCLUDE.findall(text) if (ROOT / name).exists()]
    return private_names(path).union(DECLARED_NAME.findall(text), *map(visible_names, headers))


def compiler_options(command: str) -> tuple[str, ...]:
    """Without the include path that Meson adds for each target's objects."""
    words = shlex.split(command)
    first = next(index for index, word in enumerate(words) if word.startswith("-"))
    return tuple(word for word in words[first:words.index("-MD")]
                 if not re.fullmatch(r"-I.*\.p", word))


def compiled_by(path: Path) -> list[Path]:
    """The file itself, or those that Meson has joined in it."""
    if "-unity" not in path.name:
        return [path]
    names = re.findall(r"#include<(.*)>", path.read_text(encoding="utf-8"))
    return [(path.parent / name).resolve() for name in names]


def find_sources(builds: list[Path], files: list[str]) -> list[Source]:
    commands: dict[Path, tuple[Path, str]] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
            for path in compiled_by((build / entry["file"]).resolve()):
                commands.setdefault(path, (build, entry["command"]))

    sources = []
    for file in files:
        path = Path(file).resolve()
        if path not in commands:
            print(f"{file} is not built on this machine, so clang-tidy leaves it out.")
            continue
        build, command = commands[path]
        options = compiler_options(command)
        sources.append(Source(path, build, options, private_names(path), visible_names(path)))
    return sources


def in_batches(sources: list[Source]) -> list[list[Source]]:
    batches: list[list[Source]] = []
    for source in sources:
        for batch in batches:
            if len(batch) < MOST_FILES and all(source.fits_beside(other) for other in batch):
                batch.append(source)
                break
        else:
            batches.append([source])
    # Large ones go first, so that no core is left to finish one alone.
    return sorted(batches, key=lambda batch: -sum(source.path.stat().st_size for source in batch))


def joined_text(batch: list[Source]) -> str:
    """The texts themselves, since some checks and the analyzer look only at the main file."""
    lines: list[str] = []
    for source in batch:
        included = {line for line in lines if line.startswith("#include")}
        own = source.path.read_text(encoding="utf-8").splitlines(keepends=True)
        lines += [line for line in own if line not in included]
    return "".join(lines)


def tidy(file: Path, like: Source) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy", "--quiet", str(file), "--", *like.options, ONE_INSTRUCTION_SET]
    return subprocess.run(command, cwd=like.build, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, check=False)


def passes_together(batch: list[Source]) -> bool:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".cpp",
                                     dir=batch[0].build) as file:
        file.write(joined_text(batch))
        file.flush()
        run = tidy(Path(file.name), batch[0])
    if run.returncode != 0:
        cause = next(iter(re.findall(r"error: (.*)", run.stdout)), "a crash")
        print(f"Checking {len(batch)} files one by one, because of: {cause}", flush=True)
    return run.returncode == 0


def passes_alone(source: Source) -> bool:
    run = tidy(source.path, source)
    if run.returncode != 0:
        print(run.stdout, end="", flush=True)
    return run.returncode == 0


def fingerprint(batch: list[Source]) -> str:
    """Of the linter, its rules, the options, and the texts with every header and comment."""
    text = joined_text(batch)
    preprocess = ["c++", "-E", "-P", "-C", "-dD", *batch[0].options, ONE_INSTRUCTION_SET,
                  "-xc++", "-"]
    parts = [subprocess.check_output(["clang-tidy", "--version"], text=True),
             (ROOT / ".clang-tidy").read_text(encoding="utf-8"), *preprocess, text,
             subprocess.run(preprocess, input=text, cwd=batch[0].build, capture_output=True,
                            text=True, errors="replace", check=False).stdout]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def passes(batch: list[Source]) -> bool:
    record = PASSED / fingerprint(batch)
    if record.exists():
        return True
    together = len(batch) > 1 and passes_together(batch)
    if not together and not all([passes_alone(source) for source in batch]):
        return False
    with contextlib.suppress(OSError):  # the home folder may be read-only
        PASSED.mkdir(parents=True, exist_ok=True)
        record.touch()
    return True


def main(builds: list[Path], files: list[str]) -> int:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(passes, in_batches(find_sources(builds, files))))) else 1


if __name__ == "__main__":
    sys.exit(main([Path(build).resolve() for build in sys.argv[1:]], sys.stdin.read().splitlines()))
