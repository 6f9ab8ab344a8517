"""A five-card evaluator with a common fault, for `croupier check` to find. It forgets A-2-3-4-5."""

import sys
from collections import Counter

SHAPES = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}


def value(cards: list[str]) -> int:
    copies = Counter("23456789TJQKA".index(card[0]) for card in cards)
    ranks = sorted(copies.elements(), key=lambda rank: (copies[rank], rank), reverse=True)
    is_flush = len({card[1] for card in cards}) == 1
    is_straight = len(copies) == 5 and ranks[0] - ranks[4] == 4
    category = SHAPES.get(
        tuple(sorted(copies.values(), reverse=True)), min(8, 4 * is_straight + 5 * is_flush)
    )
    return int("".join(f"{digit:x}" for digit in [category, *ranks]), 16)


for line in sys.stdin:
    print(value(line.split()))
