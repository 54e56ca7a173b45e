#!/usr/bin/python3
"""clang_checks.py BUILD ; the lint's checks that parse the code. BUILD must be up to date.

clang-tidy reads each unit of the build. In its folder's unit a source can lean on what another
includes, so the files that have changed lately are also read alone.
"""

import hashlib
import json
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, reduce
from operator import and_
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Includes = dict[str, list[str]]  # By file, all that it includes.
Key = list[str | Path]  # Texts, and files that stand for their contents.

ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "volery/tidy"
CLANG = "clang++-22"
TIDY = "clang-tidy-22"
CORES = len(os.sched_getaffinity(0))

# Those that can be included by themselves: the standard library's, Qt's and a few large ones.
LIBRARY_HEADER = re.compile(
    r"/usr/.*/(\w+|q[a-z0-9]+\.h|(gmock/gmock|gtest/gtest|rapidcheck|fmt/core|fmt/format)\.h|xsimd/xsimd\.hpp)"
)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(function, items))


@cache
def resolved(path: str) -> str:
    return os.path.realpath(path)


def is_ours(path: str) -> bool:
    return path.startswith(f"{ROOT}/")


def flags_for_all(commands: Iterable[str]) -> list[str]:
    """The include paths, definitions and warnings of all units, so that any can share a header."""
    flags: dict[str, str] = {}
    for command in commands:
        for word in shlex.split(command.replace(" -isystem ", " -isystem")):
            if re.match(r"-([DIW]|isystem|std=)", word):
                flags.setdefault(word.partition("=")[0], word)  # A macro keeps its first value.
    # GCC 12's own std::stable_sort calls what Clang takes for deprecated.
    return [*flags.values(), "-fPIC", "-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]


def language_of(file: str) -> str:
    return "-xc++-header" if file.endswith(".h") else "-xc++"


def directive_for(header: str) -> str:
    """By its full path, a library's header would raise warnings as ours do."""
    library = LIBRARY_HEADER.fullmatch(header)
    return f"#include <{library[1]}>\n" if library else f'#include "{header}"\n'


class Parser:
    """Runs checks over files. Nearly all of the time would go on headers, so it precompiles them."""

    def __init__(self, flags: list[str], scratch: Path) -> None:
        self.flags = flags
        self.scratch = scratch

    def includes_of(self, files: Iterable[str]) -> Includes:
        """For each file, all that it includes, in the order of reading."""
        database = self.scratch / "files.json"
        database.write_text(
            json.dumps(
                [
                    {
                        "directory": str(ROOT),
                        "file": file,
                        "arguments": [CLANG, *self.flags, language_of(file), "-c", file],
                    }
                    for file in files
                ]
            )
        )
        rules = output_of("clang-scan-deps-22", "-compilation-database", database)
        includes = {}
        for rule in rules.replace("\\\n", "").splitlines():
            _, file, *rest = (word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", rule.strip()))
            includes[file] = [resolved(path) for path in rest]
        return includes

    def precompile(self, headers: list[str]) -> list[str]:
        """Returns the flags that use the result, or none if the headers do not compile so."""
        source = tempfile.mkstemp(".h", dir=self.scratch)[1]
        Path(source).write_text("".join(map(directive_for, headers)))
        command = [
            CLANG,
            *self.flags,
            "-fpch-instantiate-templates",
            "-xc++-header",
            source,
            "-o",
            f"{source}.pch",
        ]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            print(f"Going on without precompiling {len(headers)} headers.", flush=True)
            return []
        return ["-include-pch", f"{source}.pch"]

    def check(
        self,
        includes: Includes,
        may_precompile: Callable[[str], object],
        command_for: Callable[[str, list[str]], list[str]],
        key_of: Callable[[str], Key],
    ) -> bool:
        """Runs `command_for(file, flags)` on each file of `includes`. Returns whether all pass."""
        groups = grouped(includes, may_precompile)
        uses = in_parallel(self.precompile, [headers for headers, _ in groups])
        use_for = {file: use for (_, files), use in zip(groups, uses) for file in files}

        def run(file: str, use: list[str]) -> subprocess.CompletedProcess[str]:
            return subprocess.run(
                command_for(file, self.flags + use),
                check=False,
                text=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )

        def passes(file: str) -> bool:
            result = run(file, use_for.get(file, []))
            if result.returncode and use_for.get(file):
                result = run(file, [])  # The headers may depend on their order.
            if result.returncode:
                print(result.stdout, file=sys.stderr)
            else:
                record_of(key_of(file)).touch()
            return result.returncode == 0

        return all(in_parallel(passes, sorted(includes, key=lambda file: -len(includes[file]))))


def grouped(includes: Includes, may_precompile: Callable[[str], object]) -> list[tuple[list[str], list[str]]]:
    """Pairs of headers to precompile and the files that use them, the most headers first.

    Every file of a group includes all of its headers anyway, so they hide no missing include.
    """
    bits: dict[str, int] = {}
    left = {
        file: sum(bits.setdefault(header, 1 << len(bits)) for header in set(headers))
        for file, headers in includes.items()
    }
    smallest = max(3, math.isqrt(len(includes)))
    candidates = [bit for header, bit in bits.items() if may_precompile(header)]

    def common(files: list[str]) -> int:
        return reduce(and_, (left[file] for file in files))

    groups: list[tuple[list[str], list[str]]] = []
    while True:
        users = ([file for file, read in left.items() if read & bit] for bit in candidates)
        files = max(
            (files for files in users if len(files) >= smallest),
            key=lambda files: common(files).bit_count(),
            default=None,
        )
        if not files:
            return groups
        shared = common(files)
        groups.append(
            (
                [header for header in includes[files[0]] if bits[header] & shared and may_precompile(header)],
                files,
            )
        )
        for file in files:
            del left[file]


@cache
def tidy_version() -> str:
    return output_of(TIDY, "--version")


def record_of(key: Key) -> Path:
    """The file that exists once a check has passed, by the contents of all that went into it."""
    digest = hashlib.sha256(tidy_version().encode())
    for part in key:
        digest.update(part.read_bytes() if isinstance(part, Path) else part.encode())
    return PASSES / digest.hexdigest()[:40]


def check_units(parser: Parser, includes: Includes) -> bool:
    def settings_of(unit: str) -> list[Path]:
        is_test = any(path.startswith(f"{ROOT}/tests/") for path in [unit, *includes[unit]])
        return [ROOT / ".clang-tidy", *([ROOT / "tests/.clang-tidy"] if is_test else [])]

    def key_of(unit: str) -> Key:
        return [*settings_of(unit), *map(Path, filter(is_ours, [unit, *includes[unit]]))]

    def command_for(unit: str, flags: list[str]) -> list[str]:
        return [TIDY, "--quiet", f"--config-file={settings_of(unit)[-1]}", unit, "--", *flags]

    due = {unit: read for unit, read in includes.items() if not record_of(key_of(unit)).exists()}
    print(f"clang-tidy: {len(due)} of {len(includes)} units", flush=True)
    # Some checks watch the preprocessor, and would not see headers of ours that were precompiled.
    return parser.check(due, LIBRARY_HEADER.fullmatch, command_for, key_of)


def check_alone(parser: Parser, built: set[str]) -> bool:
    def key_of(file: str) -> Key:
        return ["alone", os.path.relpath(file, ROOT), Path(file)]

    def command_for(file: str, flags: list[str]) -> list[str]:
        # This check looks only at the file that it is given, and so finds nothing in a unit.
        if file.endswith(".cpp") and re.search(r"^\s*using [\w:]+;", Path(file).read_text(), re.MULTILINE):
            return [TIDY, "--quiet", "--checks=-*,misc-unused-using-decls", file, "--", *flags]
        return [CLANG, *flags, "-fsyntax-only", language_of(file), file]

    def may_precompile(header: str) -> object:
        return (is_ours(header) and header.endswith(".h")) or LIBRARY_HEADER.fullmatch(header)

    if not (ROOT / ".git").exists():
        return True
    names = output_of("git", "log", "-20", "--format=", "--name-only")
    names += output_of("git", "ls-files", "--modified", "--others", "--exclude-standard")
    recent = sorted(built & {str(ROOT / name) for name in names.splitlines()})
    due = [file for file in recent if not record_of(key_of(file)).exists()]
    print(f"Read alone: {len(due)} of {len(recent)} files", flush=True)
    return not due or parser.check(parser.includes_of(due), may_precompile, command_for, key_of)


def main(build: Path) -> bool:
    PASSES.mkdir(parents=True, exist_ok=True)
    # A plugin's baseline build stands for its others.
    commands = {
        entry["file"]: entry["command"]
        for entry in json.loads((build / "compile_commands.json").read_text())
        if not re.search(r"_autogen/mocs_|/qrc_|-avx\d+\.dir/", entry["command"])
    }
    with tempfile.TemporaryDirectory() as scratch:
        parser = Parser(flags_for_all(commands.values()), Path(scratch))
        includes = parser.includes_of(commands)
        built = {resolved(unit) for unit in includes}.union(*includes.values())
        return all([check_units(parser, includes), check_alone(parser, built)])


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
