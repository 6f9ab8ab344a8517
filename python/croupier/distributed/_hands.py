"""Dealt hands, and arrays of them."""

from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, get_client
from numpy.typing import NDArray

import croupier
from croupier import _native
from croupier._arrays import RowError
from croupier._reports import Report, seed_or_chosen, whole
from croupier.distributed._tasks import tasks

MOST_TASKS = 10_000


def stats(
    n: float,
    cards: int = 5,
    seed: int | None = None,
    skip: float = 0,
    rules: str = "standard",
    *,
    deals_per_task: float = 100_000_000,
    client: Client | None = None,
) -> Report:
    """As :func:`croupier.stats`. Each task deals its own run of the seed's deals."""
    n, skip, seed, cards = whole("n", n, 1), whole("skip", skip), seed_or_chosen(seed), whole("cards", cards)
    # Dealing none from the very end checks the request, before any task is sent.
    _native.count_categories(rules, cards, seed, whole("skip + n", skip + n), 0, 1)
    size = max(whole("deals_per_task", deals_per_task, 1), -(-n // MOST_TASKS))
    client = client or get_client()
    shards = [(rules, cards, seed, skip + start, min(size, n - start)) for start in range(0, n, size)]
    with tasks(client, _count, shards) as results:
        counts = list(results)
    return _native.stats(rules, cards, seed, [sum(category) for category in zip(*counts, strict=True)])


def _count(shard: tuple[str, int, int, int, int]) -> list[int]:
    return _native.count_categories(*shard, 1)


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
        return np.asarray(croupier.score(block, rules, hole=hole, threads=1), np.uint32)
    except RowError as error:
        index, cause = error.args
        starts = [start for start, _ in block_info[0]["array-location"]]
        raise RowError(tuple(start + at for start, at in zip(starts, index, strict=False)), cause) from None
