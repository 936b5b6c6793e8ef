"""Sweeps the same kernels with `kscope run` and with Kernel Tuner, on one device, each time from empty caches.

    python tests/bench/bench_sweep.py [--build build] [--device opencl:0] [--scale 1]

Needs kernel-tuner and pyopencl, and the targets kscope, kscope-opencl and opencl_timeline. With --device cuda:0 it
needs cuda-python, leaves out the first comparison, which reads OpenCL's calls, and adds CUPTI against events.
On a GPU, give --scale 8.
"""

import argparse
import ctypes
import json
import multiprocessing
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

SOURCE = Path(__file__).with_name("sweep_kernels.cl").read_text()
SPACE = {"ROWS": [1, 2, 4, 8], "block_x": [8, 16, 32, 64], "block_y": [1, 2, 4, 8]}
SIZES = {"MATMUL": 256, "STENCIL": 1024}
SAMPLES = 7  # Kernel Tuner's default.
TOLERANCE = 1e-2
TARGET = 0.5

Config = dict[str, int]


@dataclass
class Sweep:
    """When a tool began and ended, on the clock that the timeline uses, and what it picked."""

    began: float
    ended: float
    winner: Config


@dataclass
class Case:
    """One kernel with its data and expected output, in a folder."""

    folder: Path
    size: int
    device: str
    build: Path

    @property
    def source(self) -> Path:
        return self.folder / ("k.cu" if self.device.startswith("cuda") else "k.cl")

    def write(self, kernel: str) -> None:
        a, b = np.random.default_rng(1).standard_normal((2, self.size, self.size), dtype=np.float32)
        c = a @ b if kernel == "MATMUL" else b + a + sum(np.roll(a, by, axis) for by in (1, -1) for axis in (0, 1))
        for name, array in {"a": a, "b": b, "c": c}.items():
            np.save(self.folder / name, array)
        self.source.write_text(f"#define {kernel}\n{SOURCE}")

    def spec(self, sampling: str) -> Path:
        dimensions = "\n".join(f"dims.{name}.values = {values}" for name, values in SPACE.items())
        path = self.folder / "kernel.toml"
        path.write_text(f"""
            kernel = {{ name = "tuned", entry = "tuned", source = "{self.source.name}" }}
            reference = {{ atol = {TOLERANCE}, rtol = 1e-5 }}
            {dimensions}
            [bench]
            {sampling}
            grid_x = "{self.size} / block_x"
            grid_y = "{self.size} / (block_y * ROWS)"
            args = [{{ kind = "in_f32", file = "a.npy" }}, {{ kind = "in_f32", file = "b.npy" }},
                    {{ kind = "out_f32", expect = "c.npy" }}, {{ kind = "i32", value = {self.size} }}]""")
        return path

    def empty_caches(self) -> dict[str, str]:
        """The environment of a tool that has never run."""
        home = tempfile.mkdtemp(dir=self.folder)
        return {"XDG_CACHE_HOME": home, "XDG_DATA_HOME": home, "POCL_CACHE_DIR": home, "CUDA_CACHE_PATH": home}

    def kscope(self, environment: dict[str, str], *arguments: str | Path) -> str:
        command = [self.build / "bin" / "kscope", *arguments]
        return subprocess.run(command, env=os.environ | environment, check=True, capture_output=True, text=True).stdout

    def measure(self, environment: dict[str, str], spec: Path, *options: str) -> list[dict[str, Any]]:
        lines = self.kscope(environment, "run", spec, "--device", self.device, "--json", *options)
        return [json.loads(line) for line in lines.splitlines()]


def sweep_with_kscope(case: Case, environment: dict[str, str], *, equal_samples: bool) -> Sweep:
    # Kernel Tuner launches once to check and then takes its samples, and never flushes the cache.
    spec = case.spec(f"repeats = {SAMPLES}\nwarmup = 0" if equal_samples else "")
    began = time.monotonic()
    results = case.measure(environment, spec, *(["--warm", "--no-finals"] if equal_samples else []))
    ended = time.monotonic()
    assert all(result["verified"] for result in results)
    shipped = json.loads(case.kscope(environment, "ship", "latest", "--format", "json"))
    return Sweep(began, ended, shipped["winners"][0]["config"])


def tune(case: Case, environment: dict[str, str]) -> Sweep:
    """Runs in a process of its own. Starting Python and importing are not counted."""
    os.environ.update(environment)
    # pyopencl brings a loader of its own that leaves the layer out; the system's, loaded first, takes its place.
    ctypes.CDLL("libOpenCL.so.1", ctypes.RTLD_GLOBAL)
    import kernel_tuner

    back_end, _, index = case.device.partition(":")
    began = time.monotonic()
    a, b, c = (np.load(case.folder / f"{name}.npy") for name in "abc")
    results, _ = kernel_tuner.tune_kernel(
        "tuned",
        case.source.read_text(),
        (case.size, case.size),
        [a, b, np.zeros_like(c), np.int32(case.size)],
        SPACE,
        grid_div_y=["block_y", "ROWS"],
        block_size_names=["block_x", "block_y"],
        answer=[None, None, c, None],
        atol=TOLERANCE,
        lang="NVCUDA" if back_end == "cuda" else "OpenCL",
        device=int(index),
        quiet=True,
    )
    best = min(results, key=lambda result: result["time"])
    return Sweep(began, time.monotonic(), {name: int(best[name]) for name in SPACE})


def sweep_with_kernel_tuner(case: Case, environment: dict[str, str]) -> Sweep:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(tune, case, environment).result()


def with_timeline(case: Case) -> dict[str, str]:
    environment = case.empty_caches()
    return environment | {
        "OPENCL_LAYERS": str(case.build / "tests" / "bench" / "libopencl_timeline.so"),
        "OPENCL_TIMELINE": environment["XDG_DATA_HOME"] + "/timeline",
    }


def time_outside(sweep: Sweep, environment: dict[str, str]) -> float:
    """Seconds in which none of the tool's processes was compiling or running the kernel."""
    lines = (line.split() for line in Path(environment["OPENCL_TIMELINE"]).read_text().splitlines())
    outside, reached = 0.0, sweep.began
    for start, end in sorted((float(start), float(end)) for what, start, end in lines if what in ("build", "tuned")):
        outside += max(start - reached, 0)
        reached = max(reached, end)
    return outside + sweep.ended - reached


def report(what: str, ours: float, theirs: float) -> None:
    print(f"  {what}: {ours:.2f} s against {theirs:.2f} s, ratio {ours / theirs:.2f} (target {TARGET})", flush=True)


def compare_winners(case: Case, ours: Config, theirs: Config, *options: str) -> str:
    """Times both afresh, alike."""
    if ours == theirs:
        return "the same config"
    either = " or ".join(" and ".join(f"{name} == {value}" for name, value in one.items()) for one in (ours, theirs))
    results = case.measure(case.empty_caches(), case.spec("repeats = 50"), *options, "--where", either)
    mine, other = (next(result for result in results if result["config"] == one) for one in (ours, theirs))
    verdict = (
        "beats" if mine["high_ms"] < other["low_ms"] else "loses to" if other["high_ms"] < mine["low_ms"] else "ties"
    )
    return f"ours ({mine['median_ms']:.4g} ms) {verdict} Kernel Tuner's ({other['median_ms']:.4g} ms)"


def compare_sweeps(case: Case) -> None:
    on_opencl = case.device.startswith("opencl")
    their_environment = with_timeline(case) if on_opencl else case.empty_caches()
    theirs = sweep_with_kernel_tuner(case, their_environment)
    if on_opencl:
        environment = with_timeline(case)
        equal = sweep_with_kscope(case, environment, equal_samples=True)
        report(
            f"outside the compiler and the kernels, {SAMPLES} samples each",
            time_outside(equal, environment),
            time_outside(theirs, their_environment),
        )
    ours = sweep_with_kscope(case, case.empty_caches(), equal_samples=False)
    report("whole sweep at each tool's defaults", ours.ended - ours.began, theirs.ended - theirs.began)
    print("  winners, cold as we tune:", compare_winners(case, ours.winner, theirs.winner))
    print("  winners, warm as it tunes:", compare_winners(case, ours.winner, theirs.winner, "--warm"), flush=True)


def compare_timers(case: Case) -> None:
    (case.folder / "spin.cu").write_text("""
        __device__ long long now() { long long ns; asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns)); return ns; }
        __global__ void spin() { for (const long long start = now(); now() - start < 2000;) {} }""")
    spec = case.folder / "spin.toml"
    spec.write_text('kernel = { name = "spin", entry = "spin", source = "spin.cu" }\ndims.block_x.values = [1]\n')
    print("A kernel that spins for 2 µs")
    for options in ([], ["--event-timer"]):
        (result,) = case.measure(case.empty_caches(), spec, *options)
        low, median, high = (1000 * result[key] for key in ("low_ms", "median_ms", "high_ms"))
        print(f"  {result['timer']}: {median:.2f} µs ({low:.2f} to {high:.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--device", default="opencl:0")
    parser.add_argument("--scale", type=int, default=1, choices=(1, 2, 4, 8), help="multiplies the matrices' sides")
    parser.add_argument("--kernel", choices=SIZES, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for kernel in arguments.kernel or SIZES:
            case = Case(Path(folder), SIZES[kernel] * arguments.scale, arguments.device, arguments.build.resolve())
            case.write(kernel)
            configs = np.prod([len(values) for values in SPACE.values()])
            print(f"{kernel.lower()} of side {case.size}, {configs} configs, on {case.device}", flush=True)
            compare_sweeps(case)
        if case.device.startswith("cuda"):
            compare_timers(case)


if __name__ == "__main__":
    main()
