"""The smallest useful cmd: player. Like `random`, it plays the cell with the highest draw.

kalah-lab diff random "cmd:python3 scripts/random_player.py"
"""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    draws: list[float] = request["draws"]
    move: int = request["legal"][draws.index(max(draws))]
    print(json.dumps({"id": request["id"], "move": move}), flush=True)
