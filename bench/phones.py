"""Next to the last phone, memory a phone, and the cost of joining, beside two baselines in the same run."""

import sys
from typing import Any

from bench.harness import HERE, NODE, run_clients, stillroom
from stillroom.server.capacity import Descriptors
from tests.support.workshop import KEY

BASELINES = {
    "Stock Flask-SocketIO": (sys.executable, "-m", "bench.servers.stock"),
    "Node's socket.io": (NODE, str(HERE / "servers" / "node.js")),
}


def measure(phones: int) -> dict[str, Any]:
    with stillroom() as server:
        room = server.open("Let the shoulders drop, and rest here for a while.\n\n" * 30).start()
        crowd = {"phones": phones, "code": room.code, "room": room.id, "key": KEY, "snapshot": room.snapshot}
        results = {"Stillroom": run_clients("crowd.js", url=server.url, pid=server.process.pid, **crowd)}
    for name, program in BASELINES.items():
        with stillroom(program) as server:
            results[name] = run_clients("crowd.js", url=server.url, pid=server.process.pid, **crowd)
    return results


def against_node(results: dict[str, Any], name: str = "Stillroom") -> float:
    return float(results[name]["next"] / results["Node's socket.io"]["next"])


def main() -> None:
    Descriptors()  # Raises the limit, which the baselines and the clients inherit.
    print("| Phones | Server | Next to the last phone | Against Node | Memory a phone | A join | A reconnect |")
    print("|---|---|---|---|---|---|---|")
    for phones, runs in ((1000, 3), (5000, 1)):
        # The small room is over in a moment and so is noisier: of three runs, the one with the median ratio is shown.
        results = sorted((measure(phones) for _ in range(runs)), key=against_node)[runs // 2]
        for name, result in results.items():
            ratio = against_node(results, name)
            costs = " | ".join("{:.2f}, {:.2f} ms".format(*result[cost]) for cost in ("joining", "reconnecting"))
            print(
                f"| {phones:,} | {name} | {result['next']:.0f} ms | {ratio:.2f} | {result['kbEach']:.0f} kB | {costs} |"
            )


if __name__ == "__main__":
    main()
