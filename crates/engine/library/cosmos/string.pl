% The standard module `string`. A result is unified afterwards, since Prolog's own text predicates
% would take the number 1 for the string '1'.

'string.size'(Text, Size) :-
    (   var(Text) -> wait(Text, 'string.size'(Text, Size)) ; need_text(Text), size(Text, Size) ).

'string.length'(Text, Size) :- 'string.size'(Text, Size).

'string.get'(Text, Position, Character) :- need_text(Text), get(Text, Position, Character).

'string.at'(Text, Position, Character) :- 'string.get'(Text, Position, Character).

'string.first'(Text, Character) :- part(Text, 0, 1, _, Character).

'string.last'(Text, Character) :- part(Text, _, 1, 0, Character).

'string.rest'(Text, Rest) :- part(Text, 1, _, 0, Rest).

part(Text, Before, Length, After, Part) :-
    need_text(Text), sub_atom(Text, Before, Length, After, Found), Part = Found.

'string.concat'(A, B, Whole) :-
    forall(( member(Text, [A, B, Whole]), nonvar(Text) ), need_text(Text)),
    (   var(Whole), ( var(A) ; var(B) ) -> wait(A-B-Whole, 'string.concat'(A, B, Whole))
    ;   atom_concat(A, B, Whole)
    ).

'string.slice'(Text, From, To, Slice) :-
    need_text(Text),
    atom_length(Text, Size),
    clipped(From, To, Size, Start, Count),
    part(Text, Start, Count, _, Slice).

'string.find'(Text, Part, Position) :-
    need_text(Text), need_text(Part), sub_atom(Text, Found, _, _, Part), Position = Found.

'string.findIndex'(Text, Part, From, Position) :-
    need_integer(From), 'string.find'(Text, Part, Found), Found >= From, Position = Found.

'string.has'(Text, Part) :- once('string.find'(Text, Part, _)).

'string.upper'(Text, Result) :- need_text(Text), upcase_atom(Text, Upper), Result = Upper.

'string.lower'(Text, Result) :- need_text(Text), downcase_atom(Text, Lower), Result = Lower.

'string.replace'(Text, Old, New, Result) :-
    'string.split'(Text, Old, Pieces),
    'list.join'(Pieces, New, Result).

% An empty separator lies between each two characters.
'string.split'(Text, Separator, Result) :-
    need_text(Text), need_text(Separator),
    (   atom_length(Separator, 0) -> atom_chars(Text, Pieces)
    ;   atomic_list_concat(Pieces, Separator, Text)
    ),
    Result = Pieces.

'string.toList'(Text, Characters) :-
    (   var(Text), is_list(Characters) -> 'list.join'(Characters, '', Text)
    ;   'string.split'(Text, '', Characters)
    ).

'string.code'(Character, Code) :-
    (   nonvar(Character), \+ ( is_text(Character), atom_length(Character, 1) )
    ->  expected('a string of one character', Character)
    ;   'string.toCodes'(Character, [Code])
    ).

'string.toCodes'(Text, Codes) :-
    (   var(Text), is_list(Codes), ground(Codes)
    ->  maplist(need_code, Codes), atom_codes(Text, Codes)
    ;   need_text(Text), atom_codes(Text, Found), Codes = Found
    ).

need_code(Code) :-
    (   integer(Code), between(0, 0x10FFFF, Code), \+ between(0xD800, 0xDFFF, Code) -> true
    ;   expected('a character code', Code)
    ).

'string.toNumber'(Text, Number) :- 'math.stringToNumber'(Text, Number).

'string.lessOrEqual'(A, B) :-
    need_text(A), need_text(B), text(A, First), text(B, Second), First @=< Second.
