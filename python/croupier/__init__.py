"""An exact poker-hand engine: NumPy arrays at native speed.

A card's id is ``4 * rank + suit``, with ranks ``23456789TJQKA`` and suits ``cdhs`` counted from 0.
A hand's mask has bit ``16 * suit + rank`` set for each card. Under one rule set the greater score
wins. ``rules`` is ``standard``, ``ace-high``, ``short-deck``, ``ace-to-five`` or ``deuce-to-seven``.

Calls release the GIL, answer Ctrl-C, and use every core unless ``threads`` says otherwise.
"""

from croupier._files import judge_file
from croupier._hands import category, describe, hand_class, judge, parse, score
from croupier._native import VERSION as __version__
from croupier._reports import deal, equity, solve_word, stats

__all__ = [
    "__version__",
    "category",
    "deal",
    "describe",
    "equity",
    "hand_class",
    "judge",
    "judge_file",
    "parse",
    "score",
    "solve_word",
    "stats",
]
