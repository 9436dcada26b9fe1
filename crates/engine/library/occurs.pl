% Finding and counting subterms. The `term` predicates match by unification, the `var` ones by ==.
:- module(occurs,
          [ contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3, sub_term/2,
            sub_term_shared_variables/3, sub_var/2
          ]).

%!  sub_term(?Part, +Term) is nondet.
%!  sub_var(@Part, +Term) is nondet.
%
%   Part is Term or lies within it, searching depth first from the left.
%
%       ?- sub_term(Part, f(a,g(b))), atom(Part).
%          Part = a
%       ;  Part = b.
sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

sub_var(Part, Term) :- sub_term(Found, Term), Found == Part.

%!  contains_term(?Part, +Term) is semidet.
%!  contains_var(@Part, +Term) is semidet.
%!  free_of_term(@Part, +Term) is semidet.
%!  free_of_var(@Part, +Term) is semidet.
%
%   Part occurs in Term, or does not.
contains_term(Part, Term) :- sub_term(Part, Term), !.
contains_var(Part, Term) :- sub_var(Part, Term), !.
free_of_term(Part, Term) :- \+ sub_term(Part, Term).
free_of_var(Part, Term) :- \+ sub_var(Part, Term).

%!  occurrences_of_term(@Part, @Term, -Count) is det.
%!  occurrences_of_var(@Part, @Term, -Count) is det.
%
%   Part occurs Count times in Term.
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).
occurrences_of_var(Part, Term, Count) :- aggregate_all(count, sub_var(Part, Term), Count).

%!  sub_term_shared_variables(+Part, +Term, -Variables) is det.
%
%   Variables are those of Part, a subterm of Term, that also occur elsewhere in Term.
sub_term_shared_variables(Part, Term, Variables) :-
    term_variables(Part, Own),
    include(also_outside(Part, Term), Own, Shared),
    sort(Shared, Variables).

also_outside(Part, Term, Variable) :-
    occurrences_of_var(Variable, Part, Inside),
    occurrences_of_var(Variable, Term, Total),
    Total > Inside.
