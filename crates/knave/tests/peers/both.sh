# The start of each comparison, which sources this file and passes on its own arguments.
set -eu
knave=${1:-knave} first=${2:-1} last=${3:-10000}
total=$((last - first + 1))
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT

# run_both PREDICATE FILE: runs PREDICATE(First, Last) on each system, into $out/knave and $out/swipl.
run_both() {
    "$knave" -q -g "$1($first, $last)" -t halt "$2" >"$out/knave"
    swipl -q -g "$1($first, $last)" -t halt "$2" >"$out/swipl"
}
