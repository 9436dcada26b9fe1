% Mapping over, comparing and factoring terms of any shape.
:- module(terms,
          [ foldsubterms/4, foldsubterms/5, mapargs/3, mapsubterms/3, mapsubterms_var/3,
            same_functor/2, same_functor/3, same_functor/4, subsumes/2, subsumes_chk/2,
            term_factorized/3, term_size/2, term_subsumer/3, variant/2
          ]).

:- meta_predicate
    foldsubterms(3, +, +, -), foldsubterms(4, +, ?, +, -), mapargs(2, ?, ?), mapsubterms(2, ?, ?),
    mapsubterms_var(2, ?, ?).

%!  same_functor(?Term1, ?Term2) is semidet.
%!  same_functor(?Term1, ?Term2, ?Arity) is semidet.
%!  same_functor(?Term1, ?Term2, ?Name, ?Arity) is semidet.
%
%   Both terms have this Name and Arity.
same_functor(Term1, Term2) :- same_functor(Term1, Term2, _, _).
same_functor(Term1, Term2, Arity) :- same_functor(Term1, Term2, _, Arity).

same_functor(Term1, Term2, Name, Arity) :-
    (   nonvar(Term1) -> shaped_like(Term1, Term2, Name, Arity)
    ;   nonvar(Term2) -> shaped_like(Term2, Term1, Name, Arity)
    ;   functor(Term1, Name, Arity), functor(Term2, Name, Arity)
    ).

shaped_like(Known, Other, Name, Arity) :-
    (   compound(Known)
    ->  compound_name_arity(Known, Name, Arity),
        compound_name_arity(Fresh, Name, Arity),
        Other = Fresh
    ;   Other = Known, Name = Known, Arity = 0
    ).

arguments(Term, Arguments) :-
    (   compound(Term) -> compound_name_arguments(Term, _, Arguments) ; Arguments = [] ).

paired_arguments(Term1, Term2, Arguments1, Arguments2) :-
    same_functor(Term1, Term2),
    arguments(Term1, Arguments1),
    arguments(Term2, Arguments2).

%!  mapargs(:Goal, ?Term1, ?Term2) is nondet.
%
%   Like maplist/3 over the arguments of two terms with the same functor.
mapargs(Goal, Term1, Term2) :- paired_arguments(Term1, Term2, As, Bs), maplist(Goal, As, Bs).

%!  mapsubterms(:Goal, +Term0, -Term) is det.
%!  mapsubterms_var(:Goal, +Term0, -Term) is det.
%
%   Term is Term0 with each outermost subterm Old for which call(Goal, Old, New) succeeds replaced
%   by New. Only mapsubterms_var/3 tries Goal on variables.
%
%       ?- mapsubterms([knight,knave]>>true, says(knight, [knight]), Term).
%          Term = says(knave, [knave]).
mapsubterms(Goal, Term0, Term) :- mapsubterms_var(if_bound(Goal), Term0, Term).

if_bound(Goal, Old, New) :- nonvar(Old), call(Goal, Old, New).

mapsubterms_var(Goal, Term0, Term) :- foldsubterms(stateless(Goal), Term0, Term, none, _).

stateless(Goal, Old, New, State, State) :- call(Goal, Old, New).

%!  foldsubterms(:Goal, +Term, +Start, -End) is det.
%!  foldsubterms(:Goal, +Term0, ?Term, +Start, -End) is det.
%
%   Carries a state through the outermost subterms for which Goal succeeds, from the left. Goal
%   takes the subterm, in the second form its replacement, and the states before and after.
foldsubterms(Goal, Term, S0, S) :-
    (   call(Goal, Term, S0, S1) -> S = S1
    ;   arguments(Term, Arguments), foldl(foldsubterms(Goal), Arguments, S0, S)
    ).

foldsubterms(Goal, Term0, Term, S0, S) :-
    (   call(Goal, Term0, New, S0, S1) -> Term = New, S = S1
    ;   compound(Term0)
    ->  paired_arguments(Term0, Term, As, Bs), foldl(foldsubterms(Goal), As, Bs, S0, S)
    ;   Term = Term0, S = S0
    ).

%!  variant(@Term1, @Term2) is semidet.
%
%   The same as Term1 =@= Term2.
variant(Term1, Term2) :- Term1 =@= Term2.

%!  subsumes_chk(@General, @Specific) is semidet.
%!  subsumes(?General, @Specific) is semidet.
%
%   Specific is an instance of General. subsumes/2 also unifies them.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

%!  term_subsumer(+Term1, +Term2, -General) is det.
%
%   General is the most specific term of which both are instances.
%
%       ?- term_subsumer(f(a,a,b), f(c,c,b), General).
%          General = f(X,X,b).
term_subsumer(Term1, Term2, General) :- empty_assoc(Seen), general(Term1, Term2, General, Seen, _).

general(Term1, Term2, General, Seen0, Seen) :-
    (   Term1 == Term2 -> General = Term1, Seen = Seen0
    ;   get_assoc(Term1-Term2, Seen0, Known) -> General = Known, Seen = Seen0
    ;   put_assoc(Term1-Term2, Seen0, General, Seen1),
        (   compound(Term1), compound(Term2), paired_arguments(Term1, Term2, As, Bs)
        ->  paired_arguments(Term1, General, _, Gs), foldl(general, As, Bs, Gs, Seen1, Seen)
        ;   Seen = Seen1
        )
    ).

%!  term_factorized(+Term, -Skeleton, -Equations) is det.
%
%   Skeleton is Term with a variable for each compound that occurs more than once, and Equations
%   are the Variable = Value terms that restore it. Term may be cyclic.
%
%       ?- term_factorized(f(g(a),g(a)), Skeleton, Equations).
%          Skeleton = f(X,X), Equations = [X=g(a)].
term_factorized(Term, Skeleton, Equations) :-
    empty_assoc(Empty),
    tallied(Term, Empty, Uses),
    skeleton(Uses, Term, Skeleton),
    assoc_to_list(Uses, Pairs),
    convlist(equation(Uses), Pairs, Equations).

tallied(Term, Uses0, Uses) :-
    (   \+ compound(Term) -> Uses = Uses0
    ;   get_assoc(Term, Uses0, Use) -> Use = shared(_), Uses = Uses0
    ;   put_assoc(Term, Uses0, _, Uses1),
        arguments(Term, Arguments),
        foldl(tallied, Arguments, Uses1, Uses)
    ).

skeleton(Uses, Term, Skeleton) :-
    (   \+ compound(Term) -> Skeleton = Term
    ;   get_assoc(Term, Uses, Use), nonvar(Use) -> Use = shared(Skeleton)
    ;   mapargs(skeleton(Uses), Term, Skeleton)
    ).

equation(Uses, Term-Use, Variable=Value) :-
    nonvar(Use),
    Use = shared(Variable),
    mapargs(skeleton(Uses), Term, Value).

%!  term_size(@Term, -Cells) is det.
%
%   Term takes Cells 64-bit words of the heap. A part that is shared counts once.
%
%       ?- term_size(f(a,b), Cells).
%          Cells = 3.
term_size(Term, Cells) :- '$term_size'(Term, Cells).
