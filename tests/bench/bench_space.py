"""Times building the real spaces beside Kernel Tuner and pyATF, in processor time.

Usage: bench_space.py build/tests/bench_space SPACES_FOLDER [--everyday-only]
"""

import argparse
import ast
import json
import math
import statistics
import subprocess
import time
import tomllib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kernel_tuner.searchspace import Searchspace
from pyatf import TP, Interval, Set
from pyatf.search_space import SearchSpace

EVERYDAY = ["dedispersion", "expdist", "hotspot", "gemm", "prl-2x2", "prl-8x8"]
LARGE = ["atf-sgemm", "atf-gemm", "atf-ccsdt"]


@dataclass
class Space:
    values: dict[str, list[int]]
    conditions: list[str]


def read_space(folder: Path) -> Space:
    """Takes the order and the conditions from the T1 file, which was written for the peers."""
    t1 = json.loads((folder / "t1.json").read_text())["ConfigurationSpace"]
    dimensions = tomllib.loads((folder / "kernel.toml").read_text())["dims"]

    def values_of(name: str) -> list[int]:
        if span := dimensions[name].get("range"):
            return list(range(span["from"], span["to"] + 1, span["step"]))
        return list(dimensions[name]["values"])

    names = [parameter["Name"] for parameter in t1["TuningParameters"]]
    return Space({name: values_of(name) for name in names}, [c["Expression"] for c in t1["Conditions"]])


def kernel_tuner(space: Space) -> Callable[[], int]:
    return lambda: int(Searchspace(space.values, space.conditions, max_threads=1024).size)


def pyatf(space: Space) -> Callable[[], int]:
    """Puts each condition on the last parameter that it reads."""
    names = list(space.values)
    reads = {
        text: {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)} & set(names)
        for text in space.conditions
    }

    def parameter(name: str) -> Any:
        values = space.values[name]
        is_interval = values == list(range(values[0], values[-1] + 1))
        domain = Interval(values[0], values[-1]) if is_interval else Set(*values)
        own = [text for text in space.conditions if max(reads[text], key=names.index) == name]
        if not own:
            return TP(name, domain)
        arguments = ", ".join(sorted(set().union(*(reads[text] for text in own))))
        return TP(name, domain, eval(f"lambda {arguments}: " + " and ".join(f"({text})" for text in own)))

    parameters = [parameter(name) for name in names]
    return lambda: int(SearchSpace(*parameters, verbosity=0).constrained_size)


def median_milliseconds(build: Callable[[], int], rows: int, runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        found = build()
        times.append(1000 * (time.process_time() - start))
        if found != rows:
            raise SystemExit(f"the peer found {found} rows, and we {rows}")
    return statistics.median(times)


def compare(
    program: Path, folders: list[Path], peer: Callable[[Space], Callable[[], int]], runs: int, target: int
) -> None:
    print(f"\n{'':14}{'ours ms':>10}{'peak MB':>10}{peer.__name__ + ' ms':>18}")
    ours, theirs = [], []
    for folder in folders:
        build = json.loads(subprocess.check_output([program, folder.name]))
        ours.append(build["ms"])
        theirs.append(median_milliseconds(peer(read_space(folder)), build["rows"], runs))
        print(f"{folder.name:14}{ours[-1]:10.3f}{build['peak_mb']:10.1f}{theirs[-1]:18.1f}", flush=True)
    print(f"Together {math.fsum(theirs) / math.fsum(ours):.0f} times as fast; the target is {target}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("spaces", type=Path)
    parser.add_argument("--everyday-only", action="store_true", help="skip the half minute that pyATF takes")
    options = parser.parse_args()
    warnings.simplefilter("ignore", SyntaxWarning)  # Kernel Tuner raises them as it tries to parse conditions.
    compare(options.program, [options.spaces / name for name in EVERYDAY], kernel_tuner, runs=3, target=200)
    if not options.everyday_only:
        compare(options.program, [options.spaces / name for name in LARGE], pyatf, runs=1, target=250)


if __name__ == "__main__":
    main()
