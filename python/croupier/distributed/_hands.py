"""Arrays of hands."""

from typing import Any

import dask.array as da
import numpy as np
from numpy.typing import NDArray

import croupier
from croupier._arrays import RowError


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
