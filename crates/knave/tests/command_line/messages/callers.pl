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
% Goals that are variables stand beside the one at fault.
guarded(Goal) :- call(Goal), Goal, \+ \+ Goal, call(1, Goal), Goal.
:- guarded(true).
:- findall(X, Y^member(X-Y, []), _).
:- main.
