#!/usr/bin/env python3
"""How soon `knave lsp` publishes the faults of a 5,000-line file after an edit.

Usage: bench/editing.py target/release/knave

Each edit adds or removes a slip, and the reply must show that. The peer is `knave check` on the
same file, which an editor with no server would run.
"""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

LINES = 5000


def prolog(slip: bool) -> str:
    count = LINES // 5
    text = "".join(
        f"% Adds up a list.\nsum{n}([], S, S).\nsum{n}([X|Xs], S0, S) :-\n"
        f"    member(X, [1, 2, 3]), S1 is S0 + X,\n    sum{(n + 1) % count}(Xs, S1, S).\n"
        for n in range(count)
    )
    return text + ("last(X) :- lenght(X, 1).\n" if slip else "")


def cosmos(slip: bool) -> str:
    count = LINES // 5
    text = "".join(
        f"// Counts down.\nrel down{n}(n, out)\n    if(n<1) out=0\n"
        f"    else\n        down{(n + 1) % count}(n-1, out)\n"
        for n in range(count)
    )
    return text + ("dwon(1, x)\n" if slip else "")


class Server:
    def __init__(self, knave: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([knave, "lsp"], stdin=pipe, stdout=pipe)

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(knave: str, path: Path, program: Callable[[bool], str], edits: int) -> None:
    texts = [program(False), program(True)]
    path.write_text(texts[0])
    start = children_time()
    server, document = Server(knave), {"uri": path.as_uri()}
    server.send(id=1, method="initialize", params={"capabilities": {}})
    server.receive()
    opened = {**document, "version": 0, "text": texts[0]}
    server.send(method="textDocument/didOpen", params={"textDocument": opened})
    server.receive()
    waits = []
    for version in range(1, edits + 1):
        change = {
            "textDocument": {**document, "version": version},
            "contentChanges": [{"text": texts[version % 2]}],
        }
        sent = time.perf_counter()
        server.send(method="textDocument/didChange", params=change)
        faults = server.receive()["params"]["diagnostics"]
        waits.append(1000 * (time.perf_counter() - sent))
        if len(faults) != version % 2:
            raise SystemExit(f"edit {version} of {path.name} gave {faults}")
    server.process.communicate()
    processor = 1000 * (children_time() - start) / (edits + 1)

    sent = time.perf_counter()
    subprocess.run([knave, "check", path], check=True, capture_output=True)
    check = 1000 * (time.perf_counter() - sent)
    median = statistics.median(waits)
    print(
        f"{path.name}: median {median:.0f} ms, slowest {max(waits):.0f} ms, "
        f"{processor:.0f} ms of CPU for each; {median / check:.2f} of `knave check`"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("knave", help="the binary")
    parser.add_argument("--edits", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, program in [("long.pl", prolog), ("long.co", cosmos)]:
            measure(options.knave, Path(folder, name), program, options.edits)


if __name__ == "__main__":
    main()
