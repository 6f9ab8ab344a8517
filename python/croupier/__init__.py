"""An exact poker-hand engine: one hand, NumPy arrays or Arrow columns at native speed.

A card's id is ``4 * rank + suit``, with ranks ``23456789TJQKA`` and suits ``cdhs`` counted from 0.
A hand's mask has bit ``16 * suit + rank`` set for each card. Under one rule set the greater score
wins. ``rules`` is ``standard``, ``ace-high``, ``short-deck``, ``ace-to-five`` or ``deuce-to-seven``.
``game`` is ``holdem``, ``omaha``, ``stud``, ``draw``, ``razz``, ``omaha-hi-lo`` or ``stud-hi-lo``, with ``cards``
for the size of a seat; without it the numbers of cards decide. Rules of ``None`` are the game's own.

Calls release the GIL, answer Ctrl-C, and use every core unless ``threads`` says otherwise.
"""

from croupier._native import VERSION as __version__
from croupier._native import category_names as _category_names

#: The names of the categories, from ``high_card`` to ``straight_flush``. The first has the code 1.
CATEGORIES: tuple[str, ...] = tuple(_category_names())

# Importing typing for this would take longer than all the rest. Type checkers know the name.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from croupier import word
    from croupier._ask import ask, ask_file, features
    from croupier._check import check
    from croupier._equity import equities, equity, hand_range, index, omaha_range, strength, unindex
    from croupier._files import audit, judge_file, rank_file, showdown_file
    from croupier._hands import category, classify, describe, hand_class, judge, low_score, parse, score
    from croupier._reports import deal, stats
    from croupier._settle import settle, to_phh
    from croupier._showdown import showdown
else:
    # These answer one hand themselves, and pass anything else to the functions above.
    from croupier._native import category, describe, hand_class, score

    # The rest need NumPy, so each is imported when it is first used.
    _MODULES = {
        "_ask": ["ask", "ask_file", "features"],
        "_check": ["check"],
        "_equity": ["equities", "equity", "hand_range", "index", "omaha_range", "strength", "unindex"],
        "_files": ["audit", "judge_file", "rank_file", "showdown_file"],
        "_hands": ["classify", "judge", "low_score", "parse"],
        "_reports": ["deal", "stats"],
        "_settle": ["settle", "to_phh"],
        "_showdown": ["showdown"],
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "word":
            return import_module("croupier.word")
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"croupier.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'croupier' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})


__all__ = [
    "CATEGORIES",
    "__version__",
    "ask",
    "ask_file",
    "audit",
    "category",
    "check",
    "classify",
    "deal",
    "describe",
    "equities",
    "equity",
    "features",
    "hand_class",
    "hand_range",
    "index",
    "judge",
    "judge_file",
    "low_score",
    "omaha_range",
    "parse",
    "rank_file",
    "score",
    "settle",
    "showdown",
    "showdown_file",
    "stats",
    "strength",
    "to_phh",
    "unindex",
    "word",
]
