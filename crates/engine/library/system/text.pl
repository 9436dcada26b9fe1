% Text built-ins that are written in Prolog.
:- module('$text', [normalize_space/2]).

%!  normalize_space(+Output, +Text) is det.
%
%   Writes Text without white space at its ends, and with one space for each run of it inside.
%   Output is a stream, `atom(A)`, `string(S)`, `codes(Cs)` or `chars(Cs)`.
%
%       ?- normalize_space(atom(Atom), "  two \n words ").
%          Atom = 'two words'.
normalize_space(Output, Text) :- '$single_spaced'(Text, Spaced), format(Output, '~w', [Spaced]).
