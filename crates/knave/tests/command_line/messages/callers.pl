width(Name, Width) :-
    atom_length(fine, _),
    atom_length(Name, Length),
    Width is Length + 2.
widths(Names, Widths) :- maplist(width, Names, Widths), true, nl.
mean(Total, Count, Mean) :-
    (   Count < 0 -> Mean is 0
    ;   Mean is Total / Count
    ).
greeting --> [hello], person, { nl }.
:- widths([a,_], _).
:- mean(1, 0, _).
:- phrase(greeting, [hello]).
