"""`make bench`: whole-process time, memory, calls and tokens against the stand-in server.

Name rows to run only those: `python -m tests.bench wide rerun`. To measure another checkout with the same
stories and server, set LOOM_BENCH_CODE to its folder.
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.plain_story import plain_bible, write_story

LATENCY = 2.0
EDITS = 7
COUNTS = ("calls", "input_tokens", "cached_tokens", "output_tokens")
ROOT = Path(__file__).parents[1]
CODE = Path(os.environ.get("LOOM_BENCH_CODE") or ROOT).absolute()


@dataclass
class Measurement:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    stats: dict


def main(names):
    rows = {
        "serial": serial,
        "wide": wide,
        "stories": ten_stories,
        "rerun": growth_and_rerun,
        "long": longest,
        "edit": first_run_and_edits,
        "idle": idle_stories,
    }
    if unknown := set(names) - rows.keys():
        sys.exit(f"No row is called {min(unknown)}. Choose from {', '.join(rows)}.")
    compileall.compile_dir(CODE / "loom_pipeline", quiet=1)
    for name in names or rows:
        with tempfile.TemporaryDirectory() as folder:
            rows[name](Path(folder))


def serial(folder):
    against_baseline(folder, stories=1, window=1, goal=2.5)


def wide(folder):
    against_baseline(folder, stories=1, window=36, goal=15)


def ten_stories(folder):
    against_baseline(folder, stories=10, window=1, goal=20)


def against_baseline(folder, stories, window, goal, sessions=36):
    for number in range(stories):
        bible = plain_bible(sessions, facts=True, name=f"Edda{'n' * number} Marsh")
        write_story(folder / "stories" / f"life{number}", bible)
    run = generate(folder, LATENCY, "--window", window)
    limit = (sessions / window + 1) * LATENCY
    baseline = stories * (3 * sessions + 1) * LATENCY
    report(
        f"{stories} x {sessions} sessions, --window {window}, {LATENCY:g} s a call", run, stories * sessions
    )
    speed = baseline / run.seconds
    print(f"  limit {limit:.0f} s, baseline {baseline:.0f} s: {speed:.1f} times its speed (goal {goal})")


def growth_and_rerun(folder):
    runs = {}
    for sessions in (100, 1000):
        write_story(folder / str(sessions) / "stories/life", plain_bible(sessions, facts=True))
        runs[sessions] = generate(folder / str(sessions), 0)
        report(f"{sessions:,} sessions, instant replies", runs[sessions], sessions)
    prompts = [run.stats["largest_prompt_tokens"] for run in runs.values()]
    print(
        f"  time grows {runs[1000].seconds / runs[100].seconds:.1f} times (goal 12), "
        f"the largest prompt {prompts[1] / prompts[0]:.2f} times (goal 1.15)"
    )
    rerun = generate(folder / "1000", 0)
    floor = sorted(timed([sys.executable, "-c", "import dagster"], folder)[0] for _ in range(5))[2]
    report("1,000 sessions, nothing stale", rerun, 1000)
    print(f"  {rerun.seconds / floor:.1f} times the {floor:.2f} s of `import dagster` (goal 6)")


def first_run_and_edits(folder):
    bible = plain_bible(600)
    for number, event in enumerate(bible["events"]):
        shed = number // 3 + 1
        about = f"the monthly rent of Edda's shed number {shed}"
        event["facts"] = [{"key": f"rent-{shed}", "about": about, "value": f"{300 + 7 * number} euros"}]

    def measure():
        write_story(folder / "stories/life", bible)
        size, floor = megabytes(folder / "home"), import_cpu_seconds(folder)
        run = generate(folder, 0)
        return run.cpu_seconds / floor, floor, megabytes(folder / "home") - size, run

    def report_median(title, goal, measured, sessions=0):
        measured.sort(key=lambda each: each[0])
        imports, floor, growth, run = measured[len(measured) // 2]
        report(title, run, sessions)
        print(f"  {imports:.1f} times the {floor:.2f} CPU s of `import dagster` (goal {goal})")
        if len(measured) > 1:
            print(
                f"  the median of {len(measured)} edits, from {measured[0][0]:.1f} to {measured[-1][0]:.1f}"
            )
        print(f"  the home grew by {growth:.1f} MB")

    report_median("600 sessions with a fact each, instant replies", 20, [measure()], 600)
    # One run is short enough for a busy machine to swing it by a fifth.
    details, values = [], []
    for number in range(EDITS):
        bible["events"][300 + 30 * number]["detail"] = "The lid sticks."
        details.append(measure())
        bible["events"][400 - 30 * number]["facts"][0]["value"] = f"{99 - number} euros"
        values.append(measure())
    report_median("One edit in that story: a detail", 6, details)
    report_median("One edit in that story: a fact's value", 6, values)


def idle_stories(folder, stories=30):
    for number in range(stories):
        bible = plain_bible(6, facts=True, name=f"Edda{'n' * number} Marsh")
        write_story(folder / "stories" / f"life{number}", bible)
    # One server for both runs: a new address would be a flag to remember.
    with stand_in(0) as url:
        generate_with(url, folder)
        runs = len(list(folder.glob("home/history/runs/*.db")))
        rerun = Measurement(*generate_with(url, folder), dict.fromkeys(COUNTS, 0))
    report(f"{stories} stories, nothing stale", rerun, 0)
    print(f"  {len(list(folder.glob('home/history/runs/*.db'))) - runs} Dagster runs were started (goal 0)")


def import_cpu_seconds(folder):
    return sorted(timed([sys.executable, "-c", "import dagster"], folder)[1] for _ in range(5))[2]


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def longest(folder):
    write_story(folder / "stories/life", plain_bible(2000, facts=True))
    report("2,000 sessions, instant replies", generate(folder, 0, "--window", 16), 2000)


def generate(folder, latency, *flags):
    with stand_in(latency) as url:
        measured = generate_with(url, folder, *flags)
        stats = json.loads(httpx.get(url.removesuffix("/v1") + "/stats", trust_env=False).text)
    return Measurement(*measured, stats)


def generate_with(url, folder, *flags):
    command = [sys.executable, "-m", "loom_pipeline", "generate", "--story", "stories", "--concurrency", "64"]
    model = ["--provider", "compatible", "--base-url", url, "--model", "stand-in"]
    return timed([*command, *model, *map(str, flags)], folder)


def timed(command, folder):
    """Peak memory is that of the largest process."""
    env = os.environ | {"DAGSTER_HOME": str(folder / "home"), "PYTHONPATH": str(CODE)}
    with tempfile.TemporaryFile("w+") as log:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        if status:
            log.seek(0)
            sys.exit(log.read())
    units_of_a_mb = 2**20 if sys.platform == "darwin" else 2**10
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / units_of_a_mb


@contextmanager
def stand_in(latency):
    command = [sys.executable, "-m", "tests.model_server", "--port", "0", "--latency", str(latency)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def report(title, run, sessions):
    calls, sent, cached, received = (run.stats[name] for name in COUNTS)
    print(title)
    print(f"  {run.seconds:.1f} s ({run.cpu_seconds:.1f} s of CPU), {run.peak_mb:.0f} MB, {calls:,} calls")
    if calls and sessions:
        print(
            f"  a session: {calls / sessions:.2f} calls, {sent // sessions:,} tokens in "
            f"({cached / sent:.0%} cached), {received // sessions:,} out"
        )


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    main(sys.argv[1:])
