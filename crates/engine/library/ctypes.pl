% Classes of character codes, under their names in Quintus Prolog.
:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1,
            is_digit/3, is_endfile/1, is_endline/1, is_graph/1, is_lower/1, is_newline/1,
            is_newpage/1, is_paren/2, is_period/1, is_print/1, is_punct/1, is_quote/1, is_space/1,
            is_upper/1, is_white/1, to_lower/2, to_upper/2, upper_lower/2
          ]).

%!  is_alnum(?Code) is nondet.
%!  is_ascii(?Code) is nondet.
%!  is_cntrl(?Code) is nondet.
%!  is_csym(?Code) is nondet.
%!  is_csymf(?Code) is nondet.
%!  is_digit(?Code) is nondet.
%!  is_endline(?Code) is nondet.
%!  is_graph(?Code) is nondet.
%!  is_lower(?Code) is nondet.
%!  is_newline(?Code) is nondet.
%!  is_period(?Code) is nondet.
%!  is_punct(?Code) is nondet.
%!  is_quote(?Code) is nondet.
%!  is_space(?Code) is nondet.
%!  is_upper(?Code) is nondet.
%!  is_white(?Code) is nondet.
%
%   Code has the type of this name, as in code_type/2.
%
%       ?- is_digit(0'7), \+ is_upper(0'a).
%          true.
is_alnum(Code) :- code_type(Code, alnum).
is_ascii(Code) :- code_type(Code, ascii).
is_cntrl(Code) :- code_type(Code, cntrl).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_digit(Code) :- code_type(Code, digit).
is_endline(Code) :- code_type(Code, end_of_line).
is_graph(Code) :- code_type(Code, graph).
is_lower(Code) :- code_type(Code, lower).
is_newline(Code) :- code_type(Code, newline).
is_period(Code) :- code_type(Code, period).
is_punct(Code) :- code_type(Code, punct).
is_quote(Code) :- code_type(Code, quote).
is_space(Code) :- code_type(Code, space).
is_upper(Code) :- code_type(Code, upper).
is_white(Code) :- code_type(Code, white).

%!  is_alpha(?Code) is nondet.
%
%   Code is a letter.
is_alpha(Code) :- code_type(Code, csymf), Code \== 0'_.

%!  is_digit(?Code, +Base, ?Weight) is nondet.
%
%   Code is the digit for Weight in Base, which is at most 36.
%
%       ?- is_digit(0'f, 16, Weight).
%          Weight = 15.
is_digit(Code, Base, Weight) :-
    (   between(0'0, 0'9, Code), Weight is Code - 0'0
    ;   member(First, `aA`), Last is First + 25, between(First, Last, Code),
        Weight is Code - First + 10
    ),
    Weight < Base.

%!  upper_lower(?Upper, ?Lower) is nondet.
%
%   The codes are of one letter in its two cases.
upper_lower(Upper, Lower) :-
    (   nonvar(Lower) -> code_type(Lower, lower(Upper)) ; code_type(Upper, upper(Lower)) ).

%!  to_lower(+Code, -Lower) is det.
%!  to_upper(+Code, -Upper) is det.
%
%   The code in the other case, or else itself.
%
%       ?- to_upper(0'a, Upper), to_lower(0'!, Same).
%          Upper = 0'A, Same = 0'!.
to_lower(Code, Lower) :- ( upper_lower(Code, Found) -> Lower = Found ; Lower = Code ).
to_upper(Code, Upper) :- ( upper_lower(Found, Code) -> Upper = Found ; Upper = Code ).

%!  is_endfile(?Code) is semidet.
%!  is_newpage(?Code) is semidet.
%!  is_print(?Code) is nondet.
%!  is_paren(?Open, ?Close) is nondet.
%
%   Code is -1, a form feed, or a visible character. Open and Close are a pair of brackets.
%
%       ?- is_paren(0'[, Close).
%          Close = 0'].
is_endfile(-1).
is_newpage(0'\f).
is_print(Code) :- code_type(Code, graph).
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).
