#!/bin/sh
# Compares knave with swipl on random constraint models, and shows the models that differ.
# Usage: compare_clpfd.sh [KNAVE [FIRST_SEED [LAST_SEED]]]
set -eu
knave=${1:-knave} first=${2:-1} last=${3:-10000}
models=$(dirname "$0")/clpfd_models.pl
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT

"$knave" -q -g "models($first, $last)" -t halt "$models" >"$out/knave"
swipl -q -g "models($first, $last)" -t halt "$models" >"$out/swipl"

diff "$out/knave" "$out/swipl" >"$out/differences" || cut -c1-600 "$out/differences"
total=$((last - first + 1))
same=$(grep -cFxf "$out/swipl" "$out/knave" || true)
echo "$same of $total models agree; $(grep -cv 'gives \[\]$' "$out/swipl") have solutions."
[ "$same" -eq "$total" ]
