% The formatted output of Edinburgh Prolog. New programs use format/2.
:- module(writef, [swritef/2, swritef/3, writef/1, writef/2]).

%!  writef(+Template) is det.
%!  writef(+Template, +Arguments) is det.
%
%   Writes Template. `%w`, `%d`, `%p` and `%s` take an argument as write/1, writeq/1, print/1 and
%   a list of codes; `%n` a code; `%r` a term and how often to write it; `%8l`, `%8r` and `%8c` a
%   term to align in eight columns. `%f` flushes. A backslash starts `\n`, `\l`, `\r`, `\t`, `\%`,
%   `\\` or a decimal character code. Anything else is written as it is.
%
%       ?- writef("%w has%3r\\n", [knave, 5]).
%          outputs("knave has  5\n").
writef(Template) :- writef(Template, []).

writef(Template, Arguments) :-
    text_to_string(Template, String),
    string_codes(String, Codes),
    pieces(Codes, Arguments).

%!  swritef(-String, +Template) is det.
%!  swritef(-String, +Template, +Arguments) is det.
%
%   String is what writef/2 would write.
swritef(String, Template) :- swritef(String, Template, []).

swritef(String, Template, Arguments) :- with_output_to(string(String), writef(Template, Arguments)).

pieces([], _).
pieces([Code|Codes], Arguments0) :-
    (   Code == 0'%, directive(Arguments0, Arguments, Codes, Rest)
    ->  pieces(Rest, Arguments)
    ;   Code == 0'\\, escape(Escaped, Codes, Rest)
    ->  put_code(Escaped), pieces(Rest, Arguments0)
    ;   put_code(Code), pieces(Codes, Arguments0)
    ).

directive([Term|Rest], Rest) --> [0'w], { write(Term) }.
directive([Term|Rest], Rest) --> [0'd], { writeq(Term) }.
directive([Term|Rest], Rest) --> [0'p], { print(Term) }.
directive([Text|Rest], Rest) --> [0's], { format("~s", [Text]) }.
directive([Code|Rest], Rest) --> [0'n], { put_code(Code) }.
directive([Term, Times|Rest], Rest) --> [0'r], { forall(between(1, Times, _), write(Term)) }.
directive(Rest, Rest) --> [0'f], { flush_output }.
directive([Term|Rest], Rest) -->
    decimal(Width), [Letter],
    { write_length(Term, Length, [numbervars(true)]),
      Padding is max(0, Width - Length),
      padding_before(Letter, Padding, Before),
      tab(Before), write(Term), tab(Padding - Before)
    }.

padding_before(Letter, _, 0) :- memberchk(Letter, `lL`).
padding_before(Letter, Padding, Padding) :- memberchk(Letter, `rR`).
padding_before(Letter, Padding, Before) :- memberchk(Letter, `cC`), Before is (Padding + 1) // 2.

escape(0'\n) --> [0'n] ; [0'l].
escape(0'\r) --> [0'r].
escape(0'\t) --> [0't].
escape(0'%) --> [0'%].
escape(0'\\) --> [0'\\].
escape(Code) --> decimal(Code).

decimal(Number) --> digit(First), more_digits(First, Number).

more_digits(Sum0, Sum) -->
    (   digit(Digit) -> { Sum1 is Sum0 * 10 + Digit }, more_digits(Sum1, Sum) ; { Sum = Sum0 } ).

digit(Digit) --> [Code], { between(0'0, 0'9, Code), Digit is Code - 0'0 }.
