% Names made of several words, in camel case or with separators.
:- module(atom, [identifier_parts/2, join_identifier_parts/3, restyle_identifier/3]).

%!  restyle_identifier(+Style, +Name0, -Name) is det.
%!  identifier_parts(+Name, -Words) is det.
%!  join_identifier_parts(+Style, +Words, -Name) is det.
%
%   Name has the words of Name0, or Words, in a Style: `'OneTwo'`, `oneTwo`, `one_two`, `'One_Two'`, or
%   style(CapitalFirst, CapitalOthers, Separator). Words are in lower case, unless all in capitals.
%
%       ?- restyle_identifier(one_two, bestFirstSearch, Name).
%          Name = best_first_search.
restyle_identifier(Style, Name0, Name) :-
    identifier_parts(Name0, Words), join_identifier_parts(Style, Words, Name).

identifier_parts(Name, Words) :-
    atom_chars(Name, Chars), spaced(Chars, ' ', Spaced),
    split_string(Spaced, " ", "", Fields), exclude(==(""), Fields, Parts), maplist(word, Parts, Words).

spaced([], _, []).
spaced([Char|Chars], Previous, Spaced) :-
    (   \+ char_type(Char, alnum) -> Spaced = [' '|Rest]
    ;   Char == '_' -> Spaced = [' '|Rest]
    ;   char_type(Char, upper), char_type(Previous, lower) -> Spaced = [' ',Char|Rest]
    ;   Spaced = [Char|Rest]
    ),
    spaced(Chars, Char, Rest).

word(Part, Word) :- ( string_upper(Part, Part) -> atom_string(Word, Part) ; downcase_atom(Part, Word) ).

join_identifier_parts(Style, Words, Name) :-
    must_be(nonvar, Style), must_be(list, Words),
    ( style(Style, First, Others, Separator) -> true ; domain_error(identifier_style, Style) ),
    (   Words = [Word|Rest] -> cased(First, Word, New), maplist(cased(Others), Rest, More), Parts = [New|More]
    ;   Parts = []
    ),
    atomic_list_concat(Parts, Separator, Name).

style('OneTwo', true, true, '').
style(oneTwo, false, true, '').
style(one_two, false, false, '_').
style('One_Two', true, true, '_').
style(style(First, Others, Separator), First, Others, Separator).

cased(IsCapital, Word, Cased) :-
    (   IsCapital == true, sub_atom(Word, 0, 1, Length, Initial)
    ->  upcase_atom(Initial, Capital), sub_atom(Word, 1, Length, 0, Rest), atom_concat(Capital, Rest, Cased)
    ;   Cased = Word
    ).
