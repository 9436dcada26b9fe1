% Undoing numbervars/3: from '$VAR' terms back to variables.
:- module(varnumbers,
          [max_var_number/3, numbervars/1, varnumbers/2, varnumbers/3, varnumbers_names/3]).

%!  numbervars(?Term) is det.
%
%   Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on.
numbervars(Term) :- numbervars(Term, 0, _).

%!  varnumbers(+Term, -Copy) is det.
%!  varnumbers(+Term, +Start, -Copy) is det.
%
%   Copy is Term with a fresh variable for each '$VAR'(N) whose N is at least Start, or 0.
%
%       ?- varnumbers(f('$VAR'(0),'$VAR'(1),'$VAR'(0)), Copy).
%          Copy = f(X,_,X).
varnumbers(Term, Copy) :- varnumbers(Term, 0, Copy).

varnumbers(Term, Start, Copy) :-
    must_be(integer, Start),
    unnumbered(numbered_from(Start), Term, Copy, _).

numbered_from(Start, Label) :- integer(Label), Label >= Start.

%!  varnumbers_names(+Term, -Copy, -Bindings) is det.
%
%   Copy is Term with a fresh variable for each '$VAR'(Name), and Bindings has Name = Variable.
varnumbers_names(Term, Copy, Bindings) :-
    unnumbered(nonvar, Term, Copy, Variables),
    sort(1, @<, Variables, Pairs),
    maplist(binding, Pairs, Bindings).

binding(Name-Variable, Name=Variable).

unnumbered(Accepts, Term, Copy, Variables) :-
    must_be(acyclic, Term),
    opened(Term, Accepts, Opened, Uses, []),
    keysort(Uses, Variables),
    share(Variables),
    Copy = Opened.

% Each use of a label gets a variable of its own.
opened(Term, Accepts, Copy, Uses, Tail) :-
    (   \+ compound(Term) -> Copy = Term, Uses = Tail
    ;   Term = [First|Rest]
    ->  Copy = [New|More], opened(First, Accepts, New, Uses, Later), opened(Rest, Accepts, More, Later, Tail)
    ;   Term = '$VAR'(Label), call(Accepts, Label) -> Uses = [Label-Copy|Tail]
    ;   compound_name_arguments(Term, Name, Arguments), opened(Arguments, Accepts, Copies, Uses, Tail),
        compound_name_arguments(Copy, Name, Copies)
    ).

share([]).
share([Label-Variable|Uses]) :-
    (   Uses = [Next-Other|_], Next == Label -> Other = Variable ; true ),
    share(Uses).

%!  max_var_number(+Term, +Floor, -Largest) is det.
%
%   Largest is the largest of Floor and each integer N of a '$VAR'(N) in Term.
max_var_number(Term, Floor, Largest) :-
    must_be(acyclic, Term),
    foldsubterms(larger, Term, Floor, Largest).

larger(Term, Largest0, Largest) :-
    nonvar(Term),
    Term = '$VAR'(N),
    integer(N),
    Largest is max(Largest0, N).
