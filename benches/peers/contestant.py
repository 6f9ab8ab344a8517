"""The Python side of the races. Each job prints an answer, and its time as `seconds N`."""

import itertools
import json
import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import croupier
import numpy as np

R = TypeVar("R")
ROWS, LOOPED = 10_000_000, 500_000
NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def timed(work: Callable[[], R], times: int, scale: float = 1) -> R:
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    print("seconds", statistics.median(seconds) * scale, file=sys.stderr)
    return result


def order(scores: object) -> int:
    """A digest of how each hand compares with the next."""
    return int(np.sign(np.diff(np.asarray(scores, np.int64))) @ np.arange(LOOPED - 1))


def named(count: int) -> list[list[str]]:
    return [[NAMES[card] for card in row] for row in croupier.deal(count, cards=7, seed=1).tolist()]


def cluster() -> str:
    from croupier import distributed
    from distributed import Client, LocalCluster

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as workers, Client(workers) as client:
        distributed.judge(["1g.txt"])
        totals = timed(lambda: distributed.judge(["1g.txt"] * 10), 3)
        peak = max(client.run(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss).values())
    if peak > 512 << 10:
        sys.exit(f"a worker took {peak} KiB")
    print("peak KiB", peak, file=sys.stderr)
    return json.dumps(totals, separators=(",", ":"))


def one_river_at_a_time(job: str) -> int:
    """The half-pots that the hands win in all. The peer's cards and range are made ahead."""
    rows = [("".join(cards[:2]), "".join(cards[2:])) for cards in named(2_000)]
    if job == "eval7":
        import eval7

        anyone = eval7.HandRange(",".join(high + low for high, low in itertools.combinations(NAMES, 2))).hands
        cards = [[eval7.Card(name) for name in row] for row in named(2_000)]
        pairs = [(row[:2], row[2:]) for row in cards]
        equities = timed(
            lambda: [eval7.py_hand_vs_range_exact(hole, anyone, board) for hole, board in pairs], 3
        )
    elif job == "croupier-equity":
        equities = timed(
            lambda: [
                croupier.equity(hole, "random", board=board)["seats"][0]["equity"] for hole, board in rows
            ],
            3,
        )
    else:
        equities = timed(lambda: [float(croupier.equities(hole, board)) for hole, board in rows], 3)
    return sum(round(1980 * equity) for equity in equities)


def run(job: str) -> object:
    if job == "croupier-array":
        ids = croupier.deal(ROWS, cards=7, seed=1)
        return timed(lambda: croupier.score(ids, threads=1), 5).sum(dtype=np.uint64)
    if job == "croupier-index":
        # Hands with one number have one score.
        ids = croupier.deal(ROWS, cards=7, seed=1)
        numbers = timed(lambda: croupier.index(ids[:, :2], ids[:, 2:], threads=1), 5)
        return croupier.score(np.hstack(croupier.unindex(numbers, "river"))).sum(dtype=np.uint64)
    if job in ("eval7", "croupier-equity", "croupier-equities"):
        return one_river_at_a_time(job)
    if job == "croupier-order":
        return order(croupier.score(croupier.deal(LOOPED, cards=7, seed=1)))
    if job == "pkrbot":
        import pkrbot

        # Its own cards are made ahead, and its time is scaled up to all the rows.
        cards, evaluate = {name: pkrbot.Card(name) for name in NAMES}, pkrbot.evaluate
        hands = [[cards[name] for name in hand] for hand in named(LOOPED)]
        return order(timed(lambda: list(map(evaluate, hands)), 3, ROWS / LOOPED))
    if job == "croupier-strings":
        lines, score = [" ".join(hand) for hand in named(100_000)], croupier.score
        return croupier.hand_class(timed(lambda: [score(line) for line in lines], 3)).sum(dtype=np.uint64)
    if job == "phevaluator":
        from phevaluator import evaluate_cards

        split = named(100_000)
        return sum(timed(lambda: [evaluate_cards(*hand) for hand in split], 3))
    return cluster()


if __name__ == "__main__":
    print(run(sys.argv[1]))
