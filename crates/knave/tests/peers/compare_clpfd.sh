#!/bin/sh
# Compares knave with swipl on random constraint models, and shows the models that differ.
# Usage: compare_clpfd.sh [KNAVE [FIRST_SEED [LAST_SEED]]]
. "$(dirname "$0")/both.sh"
models=$(dirname "$0")/clpfd_models.pl
run_both models "$models"

# Where they disagree, swipl tries every assignment without propagating.
seeds=$(grep -vFxf "$out/swipl" "$out/knave" | cut -d: -f1 | paste -sd, -)
swipl -q -g "tested_models([$seeds])" -t halt "$models" >"$out/tested"
grep -vFxf "$out/knave" "$out/tested" | cut -c1-600 | sed 's/^/knave is wrong on /'

same=$(grep -cFxf "$out/swipl" "$out/knave" || true)
vindicated=$(grep -cFxf "$out/tested" "$out/knave" || true)
echo "$total models, $(grep -cv 'gives \[\]$' "$out/swipl") with solutions: $same agree."
echo "In ${vindicated:-0} more, swipl agrees once it tests each assignment instead of propagating."
echo "Seeds that differed: ${seeds:-none}"
[ $((same + vindicated)) -eq "$total" ]
