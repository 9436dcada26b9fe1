#!/bin/sh
# Compares knave with swipl on random goals over attributed variables, and shows those that differ.
# Usage: compare_attributed.sh [KNAVE [FIRST_SEED [LAST_SEED]]]
. "$(dirname "$0")/both.sh"
cases=$(dirname "$0")/attributed_cases.pl
run_both cases "$cases"

seeds=$(grep -vFxf "$out/swipl" "$out/knave" | cut -d' ' -f1 | paste -sd, -)
swipl -q -g "told_cases([$seeds])" -t halt "$cases" >"$out/told"

# A line is the seed and kind, the goal, and its answers.
paste "$out/knave" "$out/swipl" | awk -F '\t' -v total="$total" -v told="$out/told" '
    BEGIN { while ((getline <told) > 0) when_told[$1] = $3 }
    $1 == $4 && $3 == $6 { same++; next }
    $1 ~ /bounds/ && $6 == "[instantiation_error]" { bounded++; next }
    $3 == when_told[$1] { aliased++; next }
    $2 ~ /=@=/ && $2 !~ /copy_term/ && $3 == "[false]" && $6 == "[true]" { symmetric++; next }
    { print $1 ": " $2 "\n    knave: " substr($3, 1, 200) "\n    swipl: " substr($6, 1, 200) }
    END {
        print total " cases: " same " agree. In " bounded + 0 " knave finds a domain where swipl throws."
        print "In " aliased + 0 " swipl agrees once it is told what two variables being one implies."
        print "In " symmetric + 0 " swipl takes variables in different places of one constraint for variants."
        exit same + bounded + aliased + symmetric != total
    }'
