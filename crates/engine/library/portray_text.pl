% Lists of codes shown as text, by print/1 and in answers.
:- module(portray_text, [portray_text/1, set_portray_text/2, set_portray_text/3]).

:- multifile is_text_code/1, user:portray/1.
:- dynamic user:portray/1, value/2.

value(enabled, true).
value(min_length, 3).
value(ellipsis, 30).

%!  portray_text(+IsOn) is det.
%!  set_portray_text(+Key, +Value) is det.
%!  set_portray_text(+Key, ?Old, +New) is det.
%
%   Whether a list of printable ASCII codes is printed as text, as it is once this library is loaded.
%   The keys are `enabled`, `min_length`, and `ellipsis` for the length above which the middle is left
%   out. Clauses of `portray_text:is_text_code/1` allow more codes.
%
%       ?- portray_text(true), print(word(`knave`)), portray_text(false).
%          outputs("word(`knave`)").
portray_text(IsOn) :- set_portray_text(enabled, IsOn).

set_portray_text(Key, Value) :- set_portray_text(Key, _, Value).

set_portray_text(Key, Old, New) :-
    must_be(oneof([enabled,min_length,ellipsis]), Key),
    once(value(Key, Current)), Old = Current,
    ( Key == enabled -> must_be(boolean, New) ; New == infinite -> true ; must_be(nonneg, New) ),
    retractall(value(Key, _)), assertz(value(Key, New)).

user:portray(List) :-
    value(enabled, true), acyclic_term(List),
    text_codes(List, Codes, End), length(Codes, Length),
    value(min_length, Least), Length >= max(1, Least),
    shortened(Codes, Length, Shown),
    ( current_prolog_flag(back_quotes, codes) -> Quote = 0'` ; Quote = 0'" ),
    put_code(Quote), maplist(put_escaped(Quote), Shown),
    ( End == [] -> true ; write('|'), print(End) ),
    put_code(Quote).

text_codes(List, Codes, End) :-
    (   ( var(List) ; List == [] ; List = '$VAR'(_) ) -> Codes = [], End = List
    ;   List = [Code|Rest], integer(Code), text_code(Code), Codes = [Code|More], text_codes(Rest, More, End)
    ).

text_code(Code) :- once(( between(32, 126, Code) ; memberchk(Code, `\t\n\r`) ; is_text_code(Code) )).

shortened(Codes, Length, Shown) :-
    (   value(ellipsis, Most), integer(Most), Length > Most, Most > 5
    ->  Kept is Most - 5, sub_string(Codes, 0, Kept, _, Front), sub_string(Codes, _, 5, 0, Back),
        format(codes(Shown), "~s...~s", [Front,Back])
    ;   Shown = Codes
    ).

put_escaped(Quote, Code) :-
    (   memberchk(Code-Letter, [0'\n-0'n,0'\t-0't,0'\r-0'r,Quote-Quote]) -> format("\\~c", [Letter])
    ;   put_code(Code)
    ).
