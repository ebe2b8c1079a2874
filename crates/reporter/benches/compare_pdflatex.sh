#!/usr/bin/env bash
# Times a whole report, checks and experiments included, beside one pdflatex run of the same spec's Beamer output.
# Usage: compare_pdflatex.sh [SPEC]. Needs hyperfine, pdflatex, and a release build or its path in PACPROOF.
set -euo pipefail

root=$(cd "$(dirname "$0")/../../.." && pwd)
spec=$(realpath "${1:-$root/specs/pac-bayes.yaml}")
name=$(basename "${spec%.*}")
pacproof=${PACPROOF:-$root/target/release/pacproof}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$pacproof" report "$spec" --out . --format tex --beamer >/dev/null
hyperfine --shell none --style basic --warmup 1 --runs "${RUNS:-5}" \
  --command-name 'pacproof: HTML and slides' "'$pacproof' report '$spec' --out web --format html,slides" \
  --command-name 'pacproof: the checks alone' "'$pacproof' check '$spec'" \
  --command-name 'pdflatex: Beamer' "pdflatex -interaction=batchmode -halt-on-error '$name.tex'"
wc -c web/*.html
