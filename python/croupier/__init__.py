"""An exact poker-hand engine: NumPy arrays at native speed.

A card's id is ``4 * rank + suit``, with ranks ``23456789TJQKA`` and suits ``cdhs`` counted from 0.
A hand's mask has bit ``16 * suit + rank`` set for each card. Under one rule set the greater score
wins. ``rules`` is ``standard``, ``ace-high``, ``short-deck``, ``ace-to-five`` or ``deuce-to-seven``.
``game`` is ``holdem``, ``omaha``, ``stud``, ``draw``, ``razz``, ``omaha-hi-lo`` or ``stud-hi-lo``, with ``cards``
for the size of a seat; without it the numbers of cards decide. Rules of ``None`` are the game's own.

Calls release the GIL, answer Ctrl-C, and use every core unless ``threads`` says otherwise.
"""

from croupier import word
from croupier._check import check
from croupier._equity import equities, equity, hand_range, index, strength, unindex
from croupier._files import audit, judge_file, rank_file, showdown_file
from croupier._hands import category, classify, describe, hand_class, judge, low_score, parse, score
from croupier._native import VERSION as __version__
from croupier._reports import deal, stats
from croupier._settle import settle
from croupier._showdown import showdown

__all__ = [
    "__version__",
    "audit",
    "category",
    "check",
    "classify",
    "deal",
    "describe",
    "equities",
    "equity",
    "hand_class",
    "hand_range",
    "index",
    "judge",
    "judge_file",
    "low_score",
    "parse",
    "rank_file",
    "score",
    "settle",
    "showdown",
    "showdown_file",
    "stats",
    "strength",
    "unindex",
    "word",
]
