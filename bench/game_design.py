#!/usr/bin/env python3
"""Checks `knave game solve` and `knave game balance` against a peer and an exact answer.

    bench/game_design.py cfr       times CFR+ beside OpenSpiel's; needs `pip install open-spiel`
    bench/game_design.py coverage  counts the seeds whose interval covers x's odds at random tic-tac-toe
"""

import argparse
import json
import math
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = 0.001
X_WINS = 737 / 1260
# Knave's name, OpenSpiel's, the first player's value, and how near to it an answer must be.
POKER = [("kuhn", "kuhn_poker", -1 / 18, 0.001), ("leduc", "leduc_poker", -0.0856, 0.002)]


def ask(knave: Path, *words: object) -> tuple[Any, float]:
    """An answer, and the CPU seconds of the whole process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output([knave, "game", *map(str, words), "--json"], text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(output), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def open_spiel_cfr(name: str, options: dict[str, bool]) -> tuple[int, float, float]:
    """Iterations, exploitability and seconds. Only its iterations are timed, not loading or checks."""
    import pyspiel

    game = pyspiel.load_game(name, options)
    solver = pyspiel.CFRPlusSolver(game)
    iterations, exploitability, seconds = 0, math.inf, 0.0
    while exploitability >= TARGET:
        start = time.process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        seconds += time.process_time() - start
        iterations += 10
        exploitability = pyspiel.exploitability(game, solver.average_policy())
    return iterations, exploitability, seconds


def cfr(knave: Path) -> bool:
    print("| Game | Value | Iterations | Exploitability | knave, s | OpenSpiel's three | Ratio |")
    print("|---|---|---|---|---|---|---|")
    passes = []
    for game, peer, value, tolerance in POKER:
        runs = [ask(knave, "solve", game, "--target", TARGET, "--threads", 1) for _ in range(3)]
        ours, own = min(runs, key=lambda run: run[1])
        # Knave's Leduc has no suits, so OpenSpiel gets that smaller tree too.
        for options in [{}, {"suit_isomorphism": True}] if game == "leduc" else [{}]:
            iterations, exploitability, seconds = open_spiel_cfr(peer, options)
            print(
                f"| {game}{', no suits' if options else ''} | {ours['values']['first']:.5f} "
                f"| {ours['iterations']} | {ours['exploitability']:.6f} | {own:.3f} "
                f"| {iterations}, {exploitability:.6f}, {seconds:.3f} | {seconds / own:.1f} |"
            )
        passes.append(abs(ours["values"]["first"] - value) < tolerance and ours["exploitability"] < TARGET)
    return all(passes)


def coverage(knave: Path, seeds: range) -> bool:
    """Fails if the count is more than three standard deviations from 95%."""
    covered = 0
    for seed in seeds:
        answer, _ = ask(knave, "balance", "tictactoe", "--players", "random,random", "--seed", seed)
        low, high = answer["seats"]["x"]["wins"]["interval"]
        covered += low <= X_WINS <= high
    print(f"{covered} of {len(seeds)} intervals cover 737/1260")
    return abs(covered - 0.95 * len(seeds)) <= 3 * math.sqrt(0.95 * 0.05 * len(seeds))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["cfr", "coverage"])
    parser.add_argument("--knave", type=Path, default=ROOT / "target/release/knave")
    parser.add_argument("--seeds", type=int, nargs=2, default=[1, 100], metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    seeds = range(options.seeds[0], options.seeds[1] + 1)
    has_passed = cfr(options.knave) if options.task == "cfr" else coverage(options.knave, seeds)
    return 0 if has_passed else 1


if __name__ == "__main__":
    sys.exit(main())
