#!/usr/bin/env python3
"""Checks the list of what knave does not have against swipl's built-ins and autoloaded predicates.

Usage: compare_exports.py [KNAVE] [--prune]

Reports each predicate that knave neither has nor explains, each entry of the list that knave has
after all, and each feature that docs/compatibility.md does not name. --prune deletes those entries.
The list is embedded, so build knave again after changing it.
"""

import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
LIST = ROOT / "crates/engine/src/messages/absent.txt"

SWIPL_NAMES = r"""
offered(system, Head) :- predicate_property(system:Head, system), \+ is_hook(Head).
offered(system, Head) :-
    current_module(Module), sub_atom(Module, 0, _, _, $), predicate_property(Module:Head, exported).
offered(Library, Head) :-
    ignore('$find_library'(user, anything, 0, _, _)),
    '$autoload':library_index(Head, _, File), file_base_name(File, Library).
is_hook(Head) :- predicate_property(system:Head, dynamic).
main :-
    forall(( offered(Library, Head), functor(Head, Name, Arity) ),
           format("~w ~w/~w~n", [Library, Name, Arity])).
"""

KNAVE_VERDICTS = r"""
verdict(library(Name), Verdict) :- ( exists_source(library(Name)) -> Verdict = has ; Verdict = lacks ).
verdict(Name/Arity, Verdict) :-
    functor(Head, Name, Arity),
    message_to_string(error(existence_error(procedure, Name/Arity), _), Message),
    (   predicate_property(nowhere:Head, defined) -> Verdict = has
    ;   module_property(Module, class(library)), predicate_property(Module:Head, exported) -> Verdict = has
    ;   sub_string(Message, _, _, _, "knave does not have") -> Verdict = explains
    ;   Verdict = lacks
    ).
% swipl autoloads a part of library(chr).
main :-
    use_module(library(chr), []),
    forall(asked(Subject), ( verdict(Subject, Verdict), writeln(Verdict) )).
"""


def output(system, program):
    with tempfile.NamedTemporaryFile("w", suffix=".pl") as file:
        file.write(program)
        file.flush()
        command = [system, "-q", "-g", "main", "-t", "halt", file.name]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def verdicts(knave, subjects):
    facts = "".join(f"asked({subject}).\n" for subject in subjects)
    return dict(zip(subjects, output(knave, KNAVE_VERDICTS + facts), strict=True))


def subjects_of(keyword, word):
    """The Prolog terms for a word of the list. One with a `*` has none."""
    if word.endswith("*"):
        return []
    if keyword == "libraries":
        return [f"library({word})"]
    name, arities = word.split("/")
    return [f"({name})/{arity}" for arity in arities.split(",")]


def words_of(paragraph, keyword):
    lines = [line.split() for line in paragraph.splitlines()[1:]]
    return [word for first, *words in lines if first == keyword for word in words]


def pruned(paragraph, stale):
    """The paragraph without those subjects, or nothing if they were all that it had."""
    name, *rest = paragraph.splitlines()
    lines = []
    for keyword in ["libraries", "predicates"]:
        kept = []
        for word in words_of(paragraph, keyword):
            left = [it for it in subjects_of(keyword, word) if it not in stale]
            if left and keyword == "predicates":
                kept.append(word.split("/")[0] + "/" + ",".join(it.split("/")[1] for it in left))
            elif left or word.endswith("*"):
                kept.append(word)
        lines += [f"{keyword} {line}" for line in textwrap.wrap(" ".join(kept), 99 - len(keyword))]
    advice = [line for line in rest if line.startswith("advice ")]
    return "\n".join([name, *advice, *lines]) if lines else None


def main():
    knave = next((word for word in sys.argv[1:] if word != "--prune"), "knave")
    header, *paragraphs = LIST.read_text().strip().split("\n\n")
    faults = []

    # Names that are private, or are not words, are no part of the language that programs use.
    pairs = [line.split(" ", 1) for line in output("swipl", SWIPL_NAMES)]
    homes = {"({})/{}".format(*name.rsplit("/", 1)): home for home, name in pairs
             if name[0].islower() and " " not in name}
    found = verdicts(knave, sorted(homes))
    faults += [f"add {name}, of {homes[name]}" for name, verdict in found.items() if verdict == "lacks"]

    listed = [subject for paragraph in paragraphs for keyword in ["libraries", "predicates"]
              for word in words_of(paragraph, keyword) for subject in subjects_of(keyword, word)]
    stale = {subject for subject, verdict in verdicts(knave, listed).items() if verdict == "has"}
    left = [pruned(paragraph, stale) for paragraph in paragraphs]
    if "--prune" in sys.argv:
        LIST.write_text("\n\n".join([header, *filter(None, left)]) + "\n")
        print(f"deleted {len(stale)} entries")
    else:
        faults += [f"delete {subject}" for subject in sorted(stale)]

    manual = (ROOT / "docs/compatibility.md").read_text().split("\n## ")[1].lower()
    for paragraph, rest in zip(paragraphs, left, strict=True):
        name = paragraph.splitlines()[0]
        if bool(rest) != (name.lower() in manual):
            faults.append(f"docs/compatibility.md: {'add' if rest else 'delete'} \"{name}\"")

    counts = [sum(it == verdict for it in found.values()) for verdict in ["has", "explains"]]
    print(*faults, f"Of swipl's {len(found)} predicates, knave has {counts[0]} and explains {counts[1]}.", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
