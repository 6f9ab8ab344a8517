"""pokerkit's replay of a file of PHH. It prints how many hands end as they say, with that and its time scaled up."""

import sys
import time

from pokerkit import HandHistory


def agrees(hand: HandHistory) -> bool:
    *_, end = hand
    # It gives whole chips where the log splits one.
    return all(abs(ours - theirs) < 1 for ours, theirs in zip(end.stacks, hand.finishing_stacks, strict=True))


if __name__ == "__main__":
    times, started = int(sys.argv[2]), time.perf_counter()
    with open(sys.argv[1], "rb") as file:
        print(times * sum(map(agrees, HandHistory.load_all(file))))
    print("seconds", times * (time.perf_counter() - started), file=sys.stderr)
