% Regular expressions in the syntax of PCRE2. docs/text-and-data.md says what the dialect lacks.
:- module(pcre,
          [ re_compile/3, re_config/1, re_flush/0, re_foldl/6, re_match/2, re_match/3,
            re_matchsub/3, re_matchsub/4, re_replace/4, re_replace/5, re_split/3, re_split/4
          ]).

:- meta_predicate re_foldl(3, +, +, ?, ?, +).

%!  re_match(+Regex, +Text) is semidet.
%!  re_match(+Regex, +Text, +Options) is semidet.
%
%   Regex matches a part of Text. It is a pattern, `Pattern/Letters`, or a result of re_compile/3.
%   The letters `i`, `m`, `s` and `x` stand for the options `caseless(true)`, `multiline(true)`,
%   `dotall(true)` and `extended(true)`. Among the others are `anchored(true)`, `start(Offset)`,
%   `greedy(false)`, and `ucp(true)`, with which `\d`, `\s`, `\w` and `\b` go beyond ASCII.
%
%       ?- re_match("^kn(ight|ave)$"/i, 'Knave').
%          true.
re_match(Regex, Text) :- '$re_match'(Regex, Text, []).

re_match(Regex, Text, Options) :- '$re_match'(Regex, Text, Options).

%!  re_matchsub(+Regex, +Text, -Match) is semidet.
%!  re_matchsub(+Regex, +Text, -Match, +Options) is semidet.
%
%   Match is a dict with the first match at 0, and each group at its name or number. They are
%   strings, unless `capture_type(Type)` or the letter `a`, `r` or `t` asks for an `atom`, a `range`
%   Start-Length or a `term`. A name's suffix does so for one group: `_S`, `_A`, `_R`, or any of
%   `_I`, `_F`, `_N` and `_T` for a term.
%
%       ?- re_matchsub("(?<size_I>\\d+) (\\w+)", "move 12 crates", Match).
%          Match = re_match{0: "12 crates", 2: "crates", size: 12}.
re_matchsub(Regex, Text, Match) :- '$re_first'(Regex, Text, [], Match).

re_matchsub(Regex, Text, Match, Options) :- '$re_first'(Regex, Text, Options, Match).

%!  re_foldl(:Goal, +Regex, +Text, ?State0, ?State, +Options) is nondet.
%
%   Calls `call(Goal, Match, Before, After)` for each match, as foldl/4 does.
%
%       ?- re_foldl([M, S0, S]>>(get_dict(0, M, N), S is S0 + N), "\\d+"/t, "1 and 22", 0, Sum, []).
%          Sum = 23.
re_foldl(Goal, Regex, Text, State0, State, Options) :-
    '$re_all'(Regex, Text, Options, Matches),
    foldl(Goal, Matches, State0, State).

%!  re_split(+Regex, +Text, -Parts) is det.
%!  re_split(+Regex, +Text, -Parts, +Options) is det.
%
%   Parts has the text before the first match, that match, the text up to the next, and so on. They
%   are strings, or atoms with the letter `a`, or atoms and numbers with `n`.
%
%       ?- re_split("\\d+"/n, "a1b22", Parts).
%          Parts = [a, 1, b, 22, ''].
re_split(Regex, Text, Parts) :- '$re_split'(Regex, Text, [], Parts).

re_split(Regex, Text, Parts, Options) :- '$re_split'(Regex, Text, Options, Parts).

%!  re_replace(+Regex, +With, +Text, -Result) is det.
%!  re_replace(+Regex, +With, +Text, -Result, +Options) is det.
%
%   Result is Text with its first match replaced, or all of them with the letter `g`. In With, `$1`,
%   `$name` and `${name}` stand for groups and `$$` for a dollar; a backslash does as well. Result
%   is a string, or an atom with the letter `a`. Here and in re_split/3, `s` means a string.
%
%       ?- re_replace("(\\w)(\\d)"/g, "$2$1", "a1 b2", Result).
%          Result = "1a 2b".
re_replace(Regex, With, Text, Result) :- '$re_replace'(Regex, With, Text, [], Result).

re_replace(Regex, With, Text, Result, Options) :- '$re_replace'(Regex, With, Text, Options, Result).

%!  re_compile(+Pattern, -Regex, +Options) is det.
%
%   Checks Pattern, and joins it with Options. It gains no speed, since recent patterns are kept
%   compiled anyway.
%
%       ?- re_compile("a+", Regex, [caseless(true)]), re_match(Regex, "bAA").
%          true.
re_compile(Pattern, Regex, Options) :-
    must_be(text, Pattern),
    '$re_check'(Pattern, Options),
    text_to_string(Pattern, String),
    Regex = '<regex>'(String, Options).

%!  re_flush is det.
%
%   Frees the patterns that are kept compiled.
re_flush :- '$re_flush'.

%!  re_config(?Fact) is nondet.
%
%   Fact is one about the matcher, such as `matchlimit(Backtracks)` or `parenslimit(Depth)`.
%
%       ?- re_config(newline2(Newline)).
%          Newline = lf.
re_config(Fact) :-
    (   nonvar(Fact), older_name(Fact, Newer) -> config(Newer)
    ;   config(Fact)
    ).

older_name(match_limit(Limit), matchlimit(Limit)).
older_name(parens_limit(Limit), parenslimit(Limit)).
older_name(unicode_properties(Has), unicode(Has)).

config(bsr2(unicode)).
config(compiled_widths(1)).
config(depthlimit(1000000)).
config(jit(false)).
config(matchlimit(Backtracks)) :- '$re_limits'(Backtracks, _).
config(never_backslash_c(true)).
config(newline2(lf)).
config(parenslimit(Depth)) :- '$re_limits'(_, Depth).
config(stackrecurse(false)).
config(unicode(true)).
config(unicode_version('16.0.0')).
config(version('fancy-regex 0.22')).
