"""The Python side of the races. Each job prints an answer, and its time as `seconds N`."""

import itertools
import json
import resource
import statistics
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import croupier
import numpy as np

R = TypeVar("R")
ROWS, LOOPED, SINGLES, FLOPS = 10_000_000, 500_000, 100_000, 1_000_000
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
    steps = np.sign(np.diff(np.asarray(scores, np.int64)))
    return int(steps @ np.arange(len(steps)))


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


def one_hand_at_a_time(library: str, form: str) -> int:
    """How each hand compares with the next. Every library gets its hands ready made, and is called by `map`."""
    ids = croupier.deal(SINGLES, cards=7, seed=1).tolist()
    if library == "pkrbot":
        import pkrbot

        cards = [pkrbot.Card(name) for name in NAMES]
        hands = [[cards[card] for card in hand] for hand in ids]
        return order(timed(lambda: list(map(pkrbot.evaluate, hands)), 9))
    rows = named(SINGLES) if form in ("cards", "string") else ids
    if library == "phevaluator":
        from phevaluator import _pheval, evaluate_7cards

        evaluate = _pheval.evaluate_7cards if form == "private" else evaluate_7cards
        columns = list(zip(*rows, strict=True))
        return -order(timed(lambda: list(map(evaluate, *columns)), 3))
    hands = list(map({"tuple": tuple, "string": " ".join}.get(form, list), rows))
    return order(timed(lambda: list(map(croupier.score, hands)), 9))


def one_score_at_a_time(name: str, how: str) -> int:
    """A digest of what `describe`, `category` or `hand_class` says, in a loop or else in one call."""
    scores, convert = (
        croupier.score(croupier.deal(SINGLES, cards=7, seed=1)).tolist(),
        getattr(croupier, name),
    )
    found = timed(lambda: list(map(convert, scores)), 9) if how == "loop" else convert(scores).tolist()
    return zlib.crc32(repr(found).encode())


def column(library: str, form: str) -> int:
    """The sum of the scores of a Parquet file's column, which is read ahead."""
    import polars as pl
    import pyarrow.parquet

    path = Path(f"hands-{form}.parquet")
    if not path.exists():
        ids = pl.Series("hand", croupier.deal(ROWS, cards=7, seed=1)).arr.to_list()
        cards = ids.list.eval(pl.element().replace_strict(range(52), NAMES))
        text = cards.list.join(" ")
        forms = {"ids": ids, "cards": cards, "strings": text, "tens": text.str.replace_all("T", "10")}
        forms[form].to_frame().write_parquet(path)
    table = pl.read_parquet(path) if library == "polars" else pyarrow.parquet.read_table(path)
    hands = (table.to_pandas() if library == "pandas" else table)["hand"]
    return int(timed(lambda: croupier.score(hands, threads=1), 5).sum(dtype=np.uint64))


def flops(way: str) -> int:
    """A digest of the equities, at the precision of the table."""
    ids = croupier.deal(FLOPS, cards=5, seed=1)
    holes, boards = ids[:, :2], ids[:, 2:]
    if way == "table":
        found = timed(
            lambda: croupier.strength("flop", threads=1)[croupier.index(holes, boards, threads=1)], 1
        )
    else:
        found = timed(lambda: croupier.equities(holes, boards, threads=1), 1)
    return zlib.crc32(found.astype(np.float32).tobytes())


def features(way: str) -> int:
    """The number of flops that make a pair."""
    ids = croupier.deal(ROWS, cards=5, seed=1)
    if way == "score":
        return int((croupier.category(timed(lambda: croupier.score(ids, threads=1), 5)) == "pair").sum())
    questions = "category(p1)", "straight_outs(p1)", "flush_outs(p1)", "top_pair(p1)"
    return int(
        (timed(lambda: croupier.features(ids, *questions, threads=1), 3)["category(p1)"] == "pair").sum()
    )


def run(job: str, *details: str) -> object:
    if job in ("croupier-hand", "pkrbot-hand", "phevaluator-hand"):
        return one_hand_at_a_time(job.removesuffix("-hand"), *details)
    if job == "croupier-score":
        return one_score_at_a_time(*details)
    if job == "croupier-column":
        return column(*details)
    if job == "croupier-flops":
        return flops(*details)
    if job == "croupier-features":
        return features(*details)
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
    return cluster()


if __name__ == "__main__":
    print(run(*sys.argv[1:]))
