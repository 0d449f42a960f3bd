"""`random_deals.py FOLDER`: times the `engine` that is in FOLDER, a round for each line that it reads.

A line holds the first seed and the number of deals. The answer is the CPU seconds and a hash of the moves.
"""

import hashlib
import sys
import time


def play_deals(seeds: range) -> tuple[float, str]:
    from engine import GameController, strategy  # Only now is FOLDER on the path.

    seconds, moves = 0.0, hashlib.sha256()
    for seed in seeds:
        started = time.process_time()
        game = GameController.deal(seed=seed)
        game.play([strategy("random", seed)] * len(game.players))
        seconds += time.process_time() - started
        moves.update(repr([(seat, play and play.mask) for seat, play in game.history]).encode())
    return seconds, moves.hexdigest()


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    for line in sys.stdin:
        first, deals = map(int, line.split())
        print(*play_deals(range(first, first + deals)), flush=True)
