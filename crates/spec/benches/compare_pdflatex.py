#!/usr/bin/env python3
"""Times reading a thesis, with no search for proofs, beside one run of pdflatex on it.

Usage: compare_pdflatex.py [PAPER.tex]. Needs pdflatex, which leaves its files beside the paper.
Without a paper, it writes theses of about 20, 200 and 2,000 pages.
"""
from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
RUNS = 5
PREAMBLE = r"""\documentclass[11pt]{report}
\usepackage{amsmath,amssymb,amsthm,hyperref}
\newtheorem{theorem}{Theorem}
\newcommand{\E}{\mathop{\mathbb{E}}}
\newcommand{\KL}[2]{\mathrm{KL}(#1 \| #2)}
\newcommand{\emp}{\hat{L}_S}
\begin{document}
"""
PROSE = r"""A learner sees a sample $S$ and returns a distribution $Q$ on the hypotheses, whose risk it would like to know.
The bounds of this section trade the fit to the data against the distance from a prior $P$, and they are tight enough to
guide the choice of a model in practice. We discuss how their terms behave as $m$ grows, and compare them with older ones.

"""
SECTION = r"""\section{A bound}
Let $D$ be a distribution on $\mathcal{Z}$, let $\ell : \mathcal{H} \times \mathcal{Z} \to [0, 1]$ be a loss, and let
$S = (z_1, \dots, z_m) \sim D^m$. Define
\[ L(h) = \E_{z \sim D}[\ell(h, z)], \qquad \emp(h) = \frac{1}{m} \sum_{i=1}^m \ell(h, z_i). \]
""" + 5 * PROSE + r"""\begin{theorem}\label{thm:NUMBER}
Let $P$ be a prior on $\mathcal{H}$, $\lambda > 0$ and $\delta \in (0, 1)$. With probability at least $1 - \delta$, for all $Q$,
\begin{equation}\label{eq:NUMBER}
\E_{h \sim Q} L(h) \le \E_{h \sim Q} \emp(h) + \frac{\KL{Q}{P} + \ln(NUMBER / \delta)}{\lambda} + \frac{\lambda}{8m}.
\end{equation}
\end{theorem}
\begin{proof}
Write $\Delta(h) = L(h) - \emp(h)$. By a change of measure,
\begin{align*}
\lambda \E_{h \sim Q} \Delta(h) &= \KL{Q}{P} + \E_{h \sim Q} \ln \frac{P(h) e^{\lambda \Delta(h)}}{Q(h)} \\
&\le \KL{Q}{P} + \ln \E_{h \sim P} e^{\lambda \Delta(h)}.
\end{align*}
Since $P$ is fixed, Hoeffding's lemma gives
\[ \E_{S \sim D^m} \E_{h \sim P} e^{\lambda \Delta(h)} \le e^{\lambda^2 / (8m)}, \]
and Markov's inequality gives \eqref{eq:NUMBER}.
\end{proof}
""" + 5 * PROSE


def thesis(folder: Path, chapters: int) -> Path:
    """Writes one with ten sections to a chapter, and returns its main file."""
    for chapter in range(chapters):
        sections = (SECTION.replace("NUMBER", str(10 * chapter + number + 1)) for number in range(10))
        (folder / f"chapter-{chapter}.tex").write_text("".join(sections))
    inputs = "".join(f"\\input{{chapter-{chapter}}}\n" for chapter in range(chapters))
    path = folder / f"thesis-{chapters}.tex"
    path.write_text(PREAMBLE + inputs + "\\end{document}\n")
    return path


def reader() -> str:
    """Builds the program that only reads, and returns its path."""
    command = ["cargo", "bench", "--no-run", "-p", "pacproof-spec", "--bench", "read_paper", "--message-format", "json"]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return str(next(filter(None, (json.loads(line).get("executable") for line in reversed(lines)))))


def run(command: list[str], folder: Path) -> tuple[float, float, str]:
    """Wall seconds, peak megabytes and the output."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, errors="replace")
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    # TeX goes on past a missing figure.
    if status != 0 and "Output written" not in output:
        sys.exit(f"{command[0]} failed:\n{output[-2000:]}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024, output


def compare(program: str, paper: Path) -> None:
    tex = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", paper.name]
    typeset = min(run(tex, paper.parent) for _ in range(RUNS))
    seconds, megabytes, found = min(run([program, paper.name], paper.parent) for _ in range(RUNS))
    pages = re.findall(r"\((\d+)\s*pages?", typeset[2].replace("\n", ""))[-1]
    print(f"| {pages} | {found.strip()} | {typeset[0]:.2f} s | {seconds:.3f} s | {seconds / typeset[0]:.3f} | {megabytes:.0f} MB |")


def main() -> None:
    program = reader()
    print("| Pages | Holds | pdflatex | Reading | Ratio | Peak memory |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        papers = [Path(name).resolve() for name in sys.argv[1:]]
        for paper in papers or [thesis(Path(scratch), chapters) for chapters in (1, 10, 100)]:
            compare(program, paper)


if __name__ == "__main__":
    main()
