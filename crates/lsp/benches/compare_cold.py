#!/usr/bin/env python3
"""Times the language server and the preview after an edit, beside a cold `check` and a cold `report`.

Usage: compare_cold.py BINARY FILE [--edits N] [--memory N]. It edits a copy of the file's folder.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

SECONDS_FOR_COLD_RUNS = 10
AT_MOST = re.compile(r"<=(?!>)|\\leq?(?![a-z])")
WHOLE_FILE = {"start": {"line": 0, "character": 0}, "end": {"line": 1 << 30, "character": 0}}


# For each kind of edit, the seconds until the first news and until the last.
Times = dict[str, list[tuple[float, float]]]


class Edit(NamedTuple):
    file: Path
    text: str


class Editor:
    """The client's side of the protocol."""

    def __init__(self, binary: str) -> None:
        self.process = subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        self.open: list[Path] = []
        self.ask("initialize", {"capabilities": {}})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, is_it: Callable[[dict[str, Any]], bool]) -> None:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            if is_it(json.loads(self.process.stdout.read(length))):
                return

    def ask(self, method: str, params: dict[str, Any]) -> None:
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        self.wait(lambda it: it.get("id") == self.count)

    def type(self, edit: Edit) -> tuple[float, float]:
        """The seconds until the file's first diagnostics, and until every open file has all its verdicts."""
        self.count += 1
        document = {"uri": edit.file.as_uri(), "version": self.count}
        start = time.perf_counter()
        if edit.file in self.open:
            change = {"textDocument": document, "contentChanges": [{"text": edit.text}]}
            self.send({"method": "textDocument/didChange", "params": change})
        else:
            self.open.append(edit.file)
            opened = {"textDocument": {**document, "languageId": "", "text": edit.text}}
            self.send({"method": "textDocument/didOpen", "params": opened})
        self.wait(lambda it: it.get("params", {}).get("version") == self.count)
        first = time.perf_counter() - start
        for file in self.open:
            self.ask("textDocument/inlayHint", {"textDocument": {"uri": file.as_uri()}, "range": WHOLE_FILE})
        return first, time.perf_counter() - start

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def cold(command: list[str], folder: Path) -> tuple[float, str]:
    """The least time of a few runs, and the output."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < SECONDS_FOR_COLD_RUNS:
        start = time.perf_counter()
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - start)
        assert run.returncode in (0, 1) and run.stdout, run.stderr
    return min(times), run.stdout


def edits_of(verdicts: str, main: Path, count: int) -> dict[str, list[Edit]]:
    """Edits at steps that are drawn at random, from those with a `<=` on their first line."""
    steps = [step for claim in json.loads(verdicts)["files"][0]["claims"] for step in claim["steps"]]
    places = sorted({(main.parent / step.get("path", main.name), step["line"] - 1) for step in steps})
    places = [(file, line) for file, line in places if AT_MOST.search(file.read_text().split("\n")[line])]
    edits: dict[str, list[Edit]] = {"prose": [], "a step stays true": [], "a step is reversed": []}
    for number, (file, line) in enumerate(random.Random(0).choices(places, k=count), 1):
        lines = file.read_text().split("\n")
        padded = AT_MOST.sub(rf"\g<0> {number} - {number} +", lines[line], count=1)
        turned = AT_MOST.sub(lambda it: it[0].replace("<", ">").replace("l", "g"), padded, count=1)
        prose = [at for at, it in enumerate(lines) if re.search(r"\w the \w", it) and not re.search("[%#]| by ", it)]
        near = min(prose, key=lambda at: abs(at - line), default=line)
        reworded = lines[near].replace(" the ", " the usual ", 1)
        for kind, (at, new) in zip(edits, [(near, reworded), (line, padded), (line, turned)], strict=True):
            edits[kind].append(Edit(file, "\n".join([*lines[:at], new, *lines[at + 1 :]])))
    return edits


def typed(binary: str, main: Path, edits: dict[str, list[Edit]]) -> Times:
    editor, times = Editor(binary), {kind: list[tuple[float, float]]() for kind in edits}
    editor.type(Edit(main, main.read_text()))
    for kind, some in edits.items():
        for edit in some:
            original = Edit(edit.file, edit.file.read_text())
            editor.type(original)
            times[kind].append(editor.type(edit))
            editor.type(original)
    editor.process.kill()
    return times


def previewed(binary: str, main: Path, edits: dict[str, list[Edit]]) -> tuple[float, Times]:
    """The seconds for the first build, and from each save until a new page is served and the report is written."""
    command = [binary, "report", main.name, "--watch", "--port", "0"]
    log, started = main.parent / "preview.log", time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=main.parent, stdout=output, stderr=output)
    while not (found := re.search(r"http://\S+/", log.read_text())) or "wrote" not in log.read_text():
        time.sleep(0.005)
    first_build = time.perf_counter() - started
    opener, address = urllib.request.build_opener(urllib.request.ProxyHandler({})), found[0] + ".version"

    def save(edit: Edit) -> tuple[float, float]:
        time.sleep(0.3)
        written = log.read_text().count("wrote")
        version, start = opener.open(address).read(), time.perf_counter()
        edit.file.write_text(edit.text)
        while opener.open(address).read() == version:
            time.sleep(0.005)
        first = time.perf_counter() - start
        while log.read_text().count("wrote") == written:
            time.sleep(0.005)
        return first, time.perf_counter() - start

    times = {kind: list[tuple[float, float]]() for kind in edits}
    for kind, some in edits.items():
        for edit in some:
            original = Edit(edit.file, edit.file.read_text())
            times[kind].append(save(edit))
            save(original)
    process.kill()
    return first_build, times


def print_memory(binary: str, main: Path, edits: dict[str, list[Edit]]) -> None:
    editor = Editor(binary)
    editor.type(Edit(main, main.read_text()))
    mixed = [edit for group in zip(*edits.values(), strict=True) for edit in group]
    for number, edit in enumerate(mixed, 1):
        editor.type(edit)
        if number % (len(mixed) // 10) == 0:
            print(f"{number} edits: {editor.megabytes():.0f} MB", flush=True)
    editor.process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--edits", type=int, default=15, help="of each kind")
    parser.add_argument("--memory", type=int, help="print the server's memory over so many edits, and no times")
    arguments = parser.parse_args()
    binary = str(arguments.binary.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        file = shutil.copytree(arguments.file.parent, Path(scratch).resolve() / "copy") / arguments.file.name
        check, verdicts = cold([binary, "check", file.name, "--format", "json"], file.parent)
        if arguments.memory:
            print_memory(binary, file, edits_of(verdicts, file, -(-arguments.memory // 3)))
            return
        edits = edits_of(verdicts, file, arguments.edits)
        times, (report, previews) = typed(binary, file, edits), previewed(binary, file, edits)
        # The preview's first build is a cold report too, and a long one is not repeated.
        if report < SECONDS_FOR_COLD_RUNS:
            report = min(report, cold([binary, "report", file.name], file.parent)[0])

    def ratios(seconds: list[float], baseline: float) -> str:
        return f"{statistics.median(seconds) / baseline:.3f} ({max(seconds) / baseline:.3f})"

    print(f"cold check {check:.2f} s, cold report {report:.2f} s; medians, with the worst in brackets")
    print("| Edit | Diagnostics | All verdicts | Preview | Whole report |\n" + "| --- " * 5 + "|")
    for kind in edits:
        columns = [(times[kind], check), (previews[kind], report)]
        cells = [ratios([it[at] for it in pairs], baseline) for pairs, baseline in columns for at in (0, 1)]
        print(f"| {kind} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
