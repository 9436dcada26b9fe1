% Names that differ by a slip of typing.
:- module('$spelling', [dwim_match/2, dwim_match/3, dwim_predicate/2]).

:- meta_predicate dwim_predicate(:, -).

%!  dwim_match(+Name, +Other) is semidet.
%!  dwim_match(+Name, +Other, -Difference) is semidet.
%
%   The names are `equal`, or have three characters at least and differ by one `mismatched_char`,
%   `inserted_char` or `transposed_char`, by how their words are `separated`, or by one
%   `transposed_word`.
%
%       ?- dwim_match(lenght, length, Difference).
%          Difference = transposed_char.
dwim_match(Name, Other) :- dwim_match(Name, Other, _).

dwim_match(Name, Other, Difference) :-
    atom_chars(Name, These), atom_chars(Other, Those),
    (   These == Those -> Found = equal
    ;   These = [_,_,_|_], Those = [_,_,_|_], once(difference(These, Those, Found))
    ),
    Difference = Found.

difference(These, Those, Difference) :-
    after_common(These, Those, Left, Right),
    (   Left = [_|Rest], Right = [_|Rest], Difference = mismatched_char
    ;   is_swap(Left, Right), Difference = transposed_char
    ;   ( Left = [_|Right] ; Right = [_|Left] ), Difference = inserted_char
    ).
difference(These, Those, Difference) :-
    words(These, Words), words(Those, Others), Words = [_,_|_],
    after_common(Words, Others, Left, Right),
    ( Left-Right == []-[] -> Difference = separated ; is_swap(Left, Right), Difference = transposed_word ).

after_common(These, Those, Left, Right) :-
    (   These = [Same|Later], Those = [Same|Others] -> after_common(Later, Others, Left, Right)
    ;   Left = These, Right = Those
    ).

is_swap([A,B|Rest], [B,A|Rest]).

% A word starts after `_`, or at a capital that follows a small letter.
words(Chars, Words) :-
    separated(Chars, Separated), string_chars(Text, Separated), string_lower(Text, Lower),
    split_string(Lower, "_", "", Words).

separated([], []).
separated([Char|Chars], [Char|Separated]) :-
    (   Chars = [Next|_], char_type(Char, lower), char_type(Next, upper)
    ->  Separated = ['_'|Rest]
    ;   Separated = Rest
    ),
    separated(Chars, Rest).

%!  dwim_predicate(:Goal, -Candidate) is nondet.
%
%   Candidate is `Module:Head` for a loaded predicate, visible to Goal, whose name matches Goal's
%   by dwim_match/2.
%
%       ?- dwim_predicate(atom_lenght(_, _), Candidate).
%          Candidate = system:atom_length(_, _).
dwim_predicate(Goal, Module:Head) :-
    strip_module(Goal, Context, Plain),
    must_be(callable, Plain), functor(Plain, Name, _),
    default_module(Context, Module),
    current_predicate(Module:Other/Arity),
    dwim_match(Name, Other),
    functor(Head, Other, Arity).
