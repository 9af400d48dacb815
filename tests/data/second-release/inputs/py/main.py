import json
import sys

from choice import choose

for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], "move": choose(request)}), flush=True)
