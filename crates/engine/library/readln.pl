% A line of input as words, numbers and punctuation.
:- module(readln, [readln/1, readln/2, readln/5]).

%!  readln(-Tokens) is det.
%!  readln(-Tokens, -Last) is det.
%!  readln(-Tokens, -Last, ?Stops, ?WordCodes, ?Case) is det.
%
%   Reads the current input up to one of the codes Stops, by default a newline. Last is that code,
%   or `end_of_file`. Words are made of letters and WordCodes, by default digits and `_`, and are
%   made small if Case is `lowercase`. Any other visible character is a token, as is a visible stop.
%
%       ?- open_string("Take 2.5 gold, now!", _In), set_input(_In), readln(Tokens), close(_In).
%          Tokens = ['Take',2.5,gold,',',now,!].
readln(Tokens) :- readln(Tokens, _).

readln(Tokens, Last) :- readln(Tokens, Last, _, _, _).

readln(Tokens, Last, Stops0, WordCodes0, Case) :-
    codes_or(Stops0, `\n`, Stops),
    codes_or(WordCodes0, `_0123456789`, WordCodes),
    line(Stops, Codes, End),
    phrase(tokens(Found, WordCodes, Case), Codes),
    (   Found == [], End == end_of_file -> Tokens = [end_of_file] ; Tokens = Found ),
    Last = End.

codes_or(Text, Default, Codes) :- ( var(Text) -> Codes = Default ; string_codes(Text, Codes) ).

line(Stops, Codes, Last) :-
    get_code(Code),
    (   Code < 0 -> Codes = [], Last = end_of_file
    ;   memberchk(Code, Stops) -> Codes = [Code], Last = Code
    ;   Codes = [Code|Rest], line(Stops, Rest, Last)
    ).

tokens(Tokens, WordCodes, Case) -->
    (   [Code], { code_type(Code, space) } -> tokens(Tokens, WordCodes, Case)
    ;   token(Token, WordCodes, Case) -> { Tokens = [Token|Rest] }, tokens(Rest, WordCodes, Case)
    ;   { Tokens = [] }
    ).

token(Number, _, _) -->
    run(is_digit, Whole),
    (   ".", run(is_digit, Fraction) -> { append(Whole, [0'.|Fraction], Codes) }
    ;   { Codes = Whole }
    ),
    { number_codes(Number, Codes) }.
token(Word, WordCodes, Case) -->
    run(is_in_word(WordCodes), Codes),
    { Case == lowercase -> atom_codes(Written, Codes), downcase_atom(Written, Word)
    ; atom_codes(Word, Codes)
    }.
token(Mark, _, _) --> [Code], { char_code(Mark, Code) }.

% The longest run of codes that pass Test, which is at least one.
run(Test, [Code|Codes]) -->
    [Code],
    { call(Test, Code) },
    ( run(Test, Codes) -> [] ; { Codes = [] } ).

is_digit(Code) :- between(0'0, 0'9, Code).

is_in_word(WordCodes, Code) :-
    (   memberchk(Code, WordCodes) -> true ; code_type(Code, alnum), \+ is_digit(Code) ).
