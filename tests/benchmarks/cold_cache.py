"""What a new install costs: each thing with an empty cache of compiled code, against the same with a full one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from resources import bundled
from simulation import warmup
from tests.benchmarks.timing import row, shown
from tests.helpers import PROJECT

COMMANDS = (
    "run hdpa-16",
    "run hssl-12",
    "run race-pursuit",
    "trace jumps-chase --steps 1000",
    "render hdpa-8 --step 30 -o {}/a.png",
    "render hssl-small --step 10 -o {}/a.png",
    "render jumps-chase --step 43 -o {}/a.png",
    "render race-pursuit --step 100 -o {}/a.png",
    "render race-walkers --step 100 -o {}/a.png",
)


def output_of(words, is_cold):
    with tempfile.TemporaryDirectory() as folder:
        added = {"XDG_CONFIG_HOME": folder, **({"NUMBA_CACHE_DIR": str(Path(folder, "cache"))} if is_cold else {})}
        command = [sys.executable, *(word.format(folder) for word in words)]
        return subprocess.run(command, cwd=PROJECT, env=os.environ | added, check=True, capture_output=True).stdout


def taken(words, is_cold, prints_the_time=False):
    began = time.time()
    output = output_of(words, is_cold)
    return (float(output) if prints_the_time else time.time()) - began


def cold_and_warm(words, tries, **options):
    times = [[taken(words, is_cold, **options) for is_cold in (True, False)] for _ in range(tries)]
    return tuple(map(min, zip(*times, strict=True)))


def cold_cache():
    subprocess.run(warmup.COMMAND, cwd=PROJECT, check=True)
    found = {}
    for name in (*bundled("scenarios"), *bundled("lessons")):
        words = ["-m", "tests.benchmarks.first_step", name]
        found[name] = cold_and_warm(words, 1, prints_the_time=True)
        if found[name][0] > 1.15 * found[name][1]:  # it may be noise
            found[name] = cold_and_warm(words, 3, prints_the_time=True)
    ranked = sorted(found, key=lambda name: found[name][0] / found[name][1])
    for what, name in (("median", ranked[len(ranked) // 2]), ("worst", ranked[-1])):
        cold, warm = found[name]
        row(
            f"First step, {what} of {len(found)} (`{name}`)",
            f"{cold / warm:.2f}x ({shown(cold)})",
            "1.2x",
        )
    plain, gap = map(float, output_of(["-m", "tests.benchmarks.changing_over", "jumps-chase"], True).split())
    row(
        "Flat out from the start: time as plain Python; longest gap between frames", f"{shown(plain)}; {shown(gap)}", ""
    )
    for text in COMMANDS:
        cold, warm = cold_and_warm(["main.py", *text.split()], 2)
        row(f"`treewalk {text.partition(' -o')[0]}`", f"{cold / warm:.2f}x ({shown(cold)})", "1.5x")
