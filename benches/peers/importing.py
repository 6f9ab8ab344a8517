"""Times importing an evaluator and ranking one hand with it, in an interpreter that has imported nothing else."""

import sys
import time

HAND = (0, 5, 10, 15, 20)
started = time.perf_counter()
if sys.argv[1] == "phevaluator":
    from phevaluator import evaluate_5cards

    place = evaluate_5cards(*HAND)
    seconds = time.perf_counter() - started
else:
    from croupier import hand_class, score

    found = score(HAND)
    seconds = time.perf_counter() - started
    place = hand_class(found)
print("seconds", seconds, file=sys.stderr)
print(place)
