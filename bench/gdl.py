#!/usr/bin/env python3
"""Checks and times games in GDL. GAMES is `war/root/games` of ggp-org/ggp-repository.

    bench/gdl.py GAMES matches                  plays ten random matches of every .kif file
    bench/gdl.py GAMES counts TABLE             checks a table with the columns file, depth and count
    bench/gdl.py GAMES speed TABLE CLASSPATH    times its games beside the prover of ggp-org/ggp-base
"""

import argparse
import csv
import itertools
import json
import resource
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import Any

HERE = Path(__file__).resolve().parent
LEAST_SECONDS = 0.1


def ask(knave: Path, *words: object) -> tuple[Any, float]:
    """An answer on one thread, and the CPU seconds of the whole process, compiling included."""
    command = [str(knave), "game", *map(str, words), "--threads", "1", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(output), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def random_match(knave: Path, file: Path, games: int) -> tuple[Any, float]:
    return ask(knave, "match", file, "--players", "random", "--games", games, "--seed", 1)


def matches(knave: Path, games: Path) -> bool:
    files, played = sorted(games.rglob("*.kif")), 0
    for file in files:
        try:
            cause = "unfinished" if random_match(knave, file, 10)[0]["unfinished"] else None
        except subprocess.CalledProcessError as error:
            cause = next((line for line in error.stderr.splitlines() if line.startswith("error")), str(error))
        except subprocess.TimeoutExpired:
            cause = "too slow"
        played += cause is None
        if cause:
            print(f"{file.relative_to(games)}: {cause}", flush=True)
    print(f"{played} of {len(files)} play to their end")
    return played == len(files)


def counts(knave: Path, games: Path, rows: list[dict[str, str]]) -> bool:
    found = [ask(knave, "count", games / row["file"], "--depth", row["depth"])[0]["count"] for row in rows]
    wrong = [row["file"] for row, count in zip(rows, found) if count != int(row["count"])]
    print(f"{len(rows) - len(wrong)} of {len(rows)} right", *wrong)
    return not wrong


def counting_rate(knave: Path, file: Path) -> tuple[int, float]:
    """The first depth that takes long enough or ends every game, and the states a second there."""
    states = 0
    for depth in itertools.count(1):
        answer, seconds = ask(knave, "count", file, "--depth", depth)
        states += answer["count"]
        if seconds >= LEAST_SECONDS or answer["count"] == 0:
            break
    return depth, states / seconds


def playing_rate(knave: Path, file: Path) -> float:
    """Joint moves a second. Each is taken to need as many turns as roles have a choice at the start."""
    for power in itertools.count():
        answer, seconds = random_match(knave, file, 4**power)
        if seconds >= 5 * LEAST_SECONDS:
            break
    openings = ask(knave, "count", file, "--depth", 1, "--divide")[0]["by_move"]
    roles = zip(*(joint.split() for joint in openings))
    choosers = max(1, sum(len(set(moves)) > 1 for moves in roles))
    return float(answer["moves"] / choosers / seconds)


def speed(knave: Path, games: Path, rows: list[dict[str, str]], classpath: str) -> bool:
    counting, playing = [], []
    for row in rows:
        file = games / row["file"]
        command = ["java", "-Xss64m", "-cp", classpath, str(HERE / "Prover.java"), str(file), row["depth"]]
        peer_counting, peer_playing = map(float, subprocess.check_output(command, text=True).split())
        depth, rate = counting_rate(knave, file)
        counting.append(rate / peer_counting)
        playing.append(playing_rate(knave, file) / peer_playing)
        print(f"{file.parent.relative_to(games)!s:40} count to {depth:2}: {rate:11,.0f} a second, "
              f"{counting[-1]:9,.1f} times; random games {playing[-1]:6.1f} times", flush=True)
    print(f"geometric means: counts {geometric_mean(counting):,.0f}, random games {geometric_mean(playing):.1f}")
    return True


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", type=Path)
    parser.add_argument("task", choices=["matches", "counts", "speed"])
    parser.add_argument("table", type=Path, nargs="?")
    parser.add_argument("classpath", nargs="?")
    parser.add_argument("--knave", type=Path, default=HERE.parent / "target/release/knave")
    options = parser.parse_args()
    if options.task == "matches":
        return matches(options.knave, options.games)
    if not options.table or (options.task == "speed" and not options.classpath):
        parser.error("counts needs a TABLE, and speed also a CLASSPATH")
    rows = list(csv.DictReader(options.table.read_text().splitlines(), delimiter="\t"))
    if options.task == "counts":
        return counts(options.knave, options.games, rows)
    return speed(options.knave, options.games, rows, options.classpath)


if __name__ == "__main__":
    sys.exit(not main())
