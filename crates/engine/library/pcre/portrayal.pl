% Shows a compiled pattern and its options in PCRE2's words, for debugging.
:- module('$pcre_portrayal', [re_portray/2, re_portray_match_options/2]).

re_portray(Stream, '<regex>'(Pattern, Options)) :-
    '$re_groups'(Pattern, Options, Groups),
    Groups = [_|Captures],
    length(Captures, Captured),
    format(Stream, '<regex>(/~w/ [', [Pattern]),
    forall(set(compile, Options, Word), format(Stream, '~w ', [Word])),
    option(bsr(Breaks), Options, unicode),
    shout(Stream, 'BSR_~w', Breaks),
    forall(option(newline(Newline), Options), shout(Stream, ' NEWLINE_~w', Newline)),
    option(capture_type(Type), Options, string),
    shout(Stream, ' CAP_~w]', Type),
    format(Stream, ' $capture=~d', [Captured]),
    (   Captured > 0
    ->  forall(nth0(Number, Groups, Group), group(Stream, Number, Group)), write(Stream, '}')
    ;   true
    ),
    forall(once(( member(Name, [optimise, optimize]), is_given(Name, true, Options) )),
           write(Stream, ' $optimise')),
    write(Stream, ')').

re_portray_match_options(Stream, Options) :-
    write(Stream, '<no pcre2_code>'),
    forall(set(match, Options, Word), format(Stream, ' ~w', [Word])),
    option(start(Start), Options, 0),
    format(Stream, ' $start=~d', [Start]).

group(Stream, Number, Name-Type) :-
    ( Number =:= 0 -> write(Stream, ' {0:') ; format(Stream, ' ~d:', [Number]) ),
    ( Name == [] -> true ; format(Stream, '~w:', [Name]) ),
    shout(Stream, 'CAP_~w', Type).

shout(Stream, Format, Name) :- upcase_atom(Name, Word), format(Stream, Format, [Word]).

set(Stage, Options, Word) :-
    switches(Stage, Switches),
    member(Switch, Switches),
    (   Switch = Name-Value-Word -> is_given(Name, Value, Options)
    ;   is_given(Switch, true, Options), upcase_atom(Switch, Word)
    ).

is_given(Name, Value, Options) :-
    once(( member(Option, Options), Option =.. [Name|Arguments] )),
    ( Arguments == [] -> Value == true ; Arguments == [Value] ).

switches(compile,
         [ anchored-true-'compile-ANCHORED', endanchored-true-'compile-ENDANCHORED',
           utf-false-'compile-~UTF', allow_empty_class, alt_bsux, auto_callout, caseless,
           dollar_endonly, dotall, dupnames, extended, firstline, match_unset_backref, multiline,
           auto_capture-false-'NO_AUTO_CAPTURE', auto_possess-false-'NO_AUTO_POSSESS',
           dotstar_anchor-false-'NO_DOTSTAR_ANCHOR', start_optimize-false-'NO_START_OPTIMIZE', ucp,
           greedy-false-'UNGREEDY', never_backslash_c, alt_circumflex, alt_verbnames,
           use_offset_limit, extended_more, literal, match_invalid_utf,
           extra_allow_surrogate_escapes, extra_bad_escape_is_literal, extra_match_word,
           extra_match_line, extra_escaped_cr_is_lf, extra_alt_bsux
         ]).
switches(match,
         [ anchored-true-'match-ANCHORED', bol-false-'NOTBOL', eol-false-'NOTEOL',
           empty-false-'NOTEMPTY', empty_atstart-false-'NOTEMPTY_ATSTART', jit-false-'NO_JIT'
         ]).
