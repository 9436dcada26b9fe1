% Grammar rules for the small pieces of text: blanks, digits, numbers and plain runs of codes.
% Except for string//1, each takes as much as it can and leaves no choice point.
:- module(dcg_basics,
          [ alpha_to_lower//1, atom//1, blank//0, blanks//0, blanks_to_nl//0, digit//1,
            digits//1, eol//0, eos//0, float//1, integer//1, nonblank//1, nonblanks//1,
            number//1, prolog_var_name//1, remainder//1, string//1, string_without//2, white//0,
            whites//0, xdigit//1, xdigits//1, xinteger//1
          ]).

%!  string(-Codes)// is nondet.
%
%   Any Codes, the fewest first.
%
%       ?- phrase((string(Key), "=", remainder(_)), `a=b`).
%          Key = `a`.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%!  string_without(+Stops, -Codes)// is det.
%
%   The Codes up to the first of Stops, a string or a list, or up to the end.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, List) ; List = Stops },
    until(List, Codes).

until(Stops, [Code|Codes]) --> [Code], { \+ memberchk(Code, Stops) }, !, until(Stops, Codes).
until(_, []) --> [].

%!  remainder(-Codes)// is det.
%
%   All that is left.
remainder(Codes, Codes, []).

%!  eos// is semidet.
%
%   The end of the input.
eos([], []).

%!  eol// is semidet.
%
%   The end of a line, LF or CR LF, or of the input.
eol --> ( "\n" -> [] ; "\r\n" -> [] ; eos ).

typed(Type, Code) --> [Code], { nonvar(Code), code_type(Code, Type) }.

run(Type, [Code|Codes]) --> typed(Type, Code), !, run(Type, Codes).
run(_, []) --> [].

%!  blank// is semidet.
%!  blanks// is det.
%
%   One white-space character, line ends included, or any number of them.
blank --> typed(space, _).
blanks --> ( blank -> blanks ; [] ).

%!  white// is semidet.
%!  whites// is det.
%
%   One space or tab, or any number of them.
white --> typed(white, _).
whites --> ( white -> whites ; [] ).

%!  blanks_to_nl// is semidet.
%
%   White space up to and including a line end, or up to the end of the input.
blanks_to_nl --> ( typed(space, Code) -> ( { Code == 0'\n } -> [] ; blanks_to_nl ) ; eos ).

%!  nonblank(-Code)// is semidet.
%!  nonblanks(-Codes)// is det.
%
%   One visible character, or any number of them.
nonblank(Code) --> [Code], { code_type(Code, graph) }.

nonblanks([Code|Codes]) --> nonblank(Code), !, nonblanks(Codes).
nonblanks([]) --> [].

%!  alpha_to_lower(?Lower)// is semidet.
%
%   A letter, whose lower-case form is Lower.
alpha_to_lower(Lower) -->
    [Code],
    {   var(Code) -> Code = Lower
    ;   code_type(Code, upper(Small)) -> Lower = Small
    ;   code_type(Code, csymf), Code \== 0'_, Lower = Code
    }.

%!  digit(?Code)// is semidet.
%!  digits(?Codes)// is det.
%
%   One decimal digit, or any number of them.
digit(Code) --> [Code], { code_type(Code, digit) }.

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?Integer)// is semidet.
%!  float(?Float)// is semidet.
%!  number(?Number)// is semidet.
%
%   A number in decimal, with an optional sign. A known number is written instead of read.
%
%       ?- phrase((integer(X), ",", number(Y)), `-12,1.5e2`).
%          X = -12, Y = 150.0.
integer(Integer) -->
    (   { integer(Integer) } -> atom(Integer)
    ;   signed(Codes, []), { number_codes(Read, Codes), Integer = Read }
    ).

float(Float) -->
    (   { float(Float) } -> atom(Float)
    ;   { var(Float) }, number(Float), { float(Float) }
    ).

number(Number) -->
    (   { nonvar(Number) } -> atom(Number)
    ;   signed(Codes, Fraction),
        (   ".", unsigned(Decimals, Exponent) -> { Fraction = [0'.|Decimals] }
        ;   { Fraction = Exponent }
        ),
        (   ( "e" ; "E" ) -> signed(Power, []), { Exponent = [0'e|Power] } ; { Exponent = [] } ),
        { number_codes(Number, Codes) }
    ).

signed(Codes, Tail) -->
    (   "-" -> { Codes = [0'-|Digits] } ; "+" -> { Codes = Digits } ; { Codes = Digits } ),
    unsigned(Digits, Tail).

unsigned([Code|Codes], Tail) --> digit(Code), ( unsigned(Codes, Tail) -> [] ; { Codes = Tail } ).

%!  xdigit(-Weight)// is semidet.
%!  xdigits(-Weights)// is det.
%!  xinteger(?Integer)// is semidet.
%
%   One hexadecimal digit, any number of them, or the integer that one or more of them spell.
%
%       ?- phrase(xinteger(N), `ff`).
%          N = 255.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

xinteger(Integer) -->
    (   { integer(Integer) } -> { format(atom(Text), "~16r", [Integer]) }, atom(Text)
    ;   xdigit(First), xdigits(Weights), { foldl(shifted_in, Weights, First, Integer) }
    ).

shifted_in(Weight, Value0, Value) :- Value is Value0 * 16 + Weight.

%!  atom(+Term)// is semidet.
%
%   The text that write/1 gives for Term.
atom(Term, List, Rest) :-
    must_be(nonvar, Term),
    format(codes(Codes), "~w", [Term]),
    append(Codes, Rest, List).

%!  prolog_var_name(-Name)// is semidet.
%
%   The name of a Prolog variable, as an atom.
prolog_var_name(Name) -->
    typed(prolog_var_start, First),
    run(prolog_identifier_continue, Codes),
    { atom_codes(Name, [First|Codes]) }.
