% Lays out a tree of folders as one JSON document, reads it back as terms, and edits it, in rounds.
% Stresses: atom_json_term/3 in both directions, on a large and deep value.
:- use_module(library(http/json)).

entry(Depth, Seed, json(Fields)) :-
    format(atom(Name), 'entry ~d', [Seed]),
    (   Depth =:= 0
    ->  Size is Seed * 7919 mod 100000,
        ( Seed mod 3 =:= 0 -> Hidden = @(true) ; Hidden = @(false) ),
        Fields = [name=Name, size=Size, hidden=Hidden, tags=[plain, 'a/b']]
    ;   Below is Depth - 1, First is Seed * 5, Last is First + 4,
        numlist(First, Last, Seeds),
        maplist(entry(Below), Seeds, Children),
        Fields = [name=Name, children=Children]
    ).

grown(json(Fields0), json(Fields), Total0, Total) :-
    (   selectchk(children=Children0, Fields0, children=Children, Fields)
    ->  foldl(grown, Children0, Children, Total0, Total)
    ;   selectchk(size=Size0, Fields0, size=Size, Fields),
        Size is Size0 + 1, Total is Total0 + Size
    ).

round(_, Text0-_, Text-Total) :-
    atom_json_term(Text0, Tree0, []),
    grown(Tree0, Tree, 0, Total),
    atom_json_term(Text, Tree, []).

main :-
    entry(6, 1, Tree),
    atom_json_term(Start, Tree, []),
    numlist(1, 3, Rounds),
    foldl(round, Rounds, Start-0, Text-Total),
    atom_length(Text, Length),
    format("~d characters, ~d bytes of files~n", [Length, Total]).
