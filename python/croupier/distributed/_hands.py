"""Dealt hands, and arrays of them."""

from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, get_client
from numpy.typing import NDArray

import croupier
from croupier import _native
from croupier._arrays import RowError
from croupier._games import Game
from croupier._reports import Report, seed_or_chosen
from croupier._tables import Hold, Question, deals, share, table, whole
from croupier.distributed._tasks import tasks

MOST_TASKS = 10_000


def stats(
    n: float | None = None,
    cards: int | None = None,
    seed: int | None = None,
    skip: float = 0,
    rules: str | None = None,
    *,
    game: Game | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | str | None = None,
    dead: str = "",
    at_least: str | None = None,
    precision: float | str | None = None,
    deals_per_task: float = 100_000_000,
    client: Client | None = None,
) -> Report:
    """As :func:`croupier.stats`, for a sample. Each task deals its own run of the seed's deals."""
    question = table(game, rules, cards, seats, hold, board, dead), at_least
    asked, start, seed, within = (
        deals(n, precision),
        whole("skip", skip),
        seed_or_chosen(seed),
        share(precision),
    )
    least_size = whole("deals_per_task", deals_per_task, 1)
    # Dealing none from the very end checks the request, before any task is sent.
    _native.stats_shard(question, seed, whole("skip + n", start + asked), 0)
    client = client or get_client()
    shards: list[Report] = []

    def shortfall() -> int:
        if within is None:
            return 0 if shards else asked
        return _native.stats_shortfall(question, shards, within)

    while count := shortfall():
        end, size = start + count, max(least_size, -(-count // MOST_TASKS))
        runs = [(question, seed, first, min(size, end - first)) for first in range(start, end, size)]
        with tasks(client, _count, runs) as results:
            shards.extend(results)
        start = end
    return _native.stats_of_shards(question, seed, shards)


def _count(run: tuple[Question, int, int, int]) -> Report:
    return _native.stats_shard(*run)


def score(hands: da.Array, rules: str = "standard", *, hole: int | None = None) -> da.Array:
    """As :func:`croupier.score`, lazily, on a Dask array of ids, masks or strings."""
    croupier.score([], rules)
    are_masks = hands.ndim == 1 and (hands.dtype.kind, hands.dtype.itemsize) == ("u", 8)
    are_strings = hands.dtype.kind in "UT" or (hands.dtype.kind == "O" and hands.ndim == 1)
    card_axes = [] if are_masks or are_strings else [hands.ndim - 1]
    hands = hands.rechunk(dict.fromkeys(card_axes, -1))
    meta = np.empty((0,) * (hands.ndim - len(card_axes)), np.uint32)
    scores: da.Array = hands.map_blocks(_score_block, rules, hole, drop_axis=card_axes, meta=meta)
    return scores


def _score_block(
    block: NDArray[Any], rules: str, hole: int | None, block_info: Any = None
) -> NDArray[np.uint32]:
    try:
        scores = np.asarray(croupier.score(block, rules, hole=hole, threads=1), np.uint32)
    except RowError as error:
        index, cause = error.args
        starts = [start for start, _ in block_info[0]["array-location"]]
        raise RowError(tuple(start + at for start, at in zip(starts, index, strict=False)), cause) from None
    if scores.ndim != len(block_info[None]["chunk-shape"]):
        raise ValueError("in a Dask array each string is a whole hand, so join single cards into one")
    return scores
