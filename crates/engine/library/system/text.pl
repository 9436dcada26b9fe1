% Text built-ins that are written in Prolog.
:- module('$text', [char_conversion/2, current_char_conversion/2, normalize_space/2]).

%!  normalize_space(+Output, +Text) is det.
%
%   Writes Text without white space at its ends, and with one space for each run of it inside.
%   Output is a stream, `atom(A)`, `string(S)`, `codes(Cs)` or `chars(Cs)`.
%
%       ?- normalize_space(atom(Atom), "  two \n words ").
%          Atom = 'two words'.
normalize_space(Output, Text) :- '$single_spaced'(Text, Spaced), format(Output, '~w', [Spaced]).

:- dynamic conversion/2.

%!  char_conversion(+From, +To) is det.
%
%   Enters a pair in ISO's table of conversions. The reader does not use the table, since the flag
%   `char_conversion` is always `false`.
char_conversion(From, To) :-
    must_be(char, From),
    must_be(char, To),
    retractall(conversion(From, _)),
    assertz(conversion(From, To)).

%!  current_char_conversion(?From, ?To) is nondet.
%
%   The table of char_conversion/2 turns From into To.
current_char_conversion(From, To) :-
    ( var(From) -> between(0, 255, Code), char_code(From, Code) ; must_be(char, From) ),
    ( conversion(From, Entered) -> To = Entered ; To = From ).
