% Knights always tell the truth, and knaves always lie. Who is which?
%
% A person is a variable, which gets their role, or a name. A statement is one of:
%
%     P is a knight       P is a knave        P says S
%     not S               S and T             S or T
%     if S then T         S iff T             a list, all of which hold
%     exactly(N, List)    at_least(N, List)   at_most(N, List)
%
% `says` binds loosest, and then `iff`, `if`, `or`, `and` and `not`. The article `a` has priority 1,
% which makes it an operator only before a word: `a-1` means what it always did.
:- module(knights,
          [ op(950, xfy, says), op(900, xfy, iff), op(880, fy, if), op(880, xfy, then),
            op(850, xfy, or), op(800, xfy, and), op(750, fy, not), op(1, fx, a),
            solve/1, solve/2
          ]).

:- use_module(library(clpfd)).

%!  solve(+Statement) is nondet.
%!  solve(+Statement, ?Roles) is nondet.
%
%   Statement holds. Each way to give its people roles comes once. Roles is a list of Person-Role;
%   if given, it may have further people.
%
%       ?- solve(A says A is a knave and B is a knave).
%          A = knave, B = knight.
%       ?- solve([ann says bob is a knave, bob says ann is a knight iff bob is a knight], Roles).
%          Roles = [ann-knight, bob-knave].
solve(Statement) :- solve(Statement, _).

solve(Statement, Roles) :-
    phrase(truth(Statement, Formula), Mentions),
    (   is_list(Roles)
    ->  pairs_keys(Roles, People)
    ;   pairs_keys(Mentions, Mentioned), list_to_set(Mentioned, People)
    ),
    pairs_keys_values(Asked, People, Answers),
    append(Asked, Mentions, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Cast),
    maplist(lying, Cast, Everyone, Liars),
    Liars ins 0..1,
    Formula #<==> 1,
    labeling([auto], Liars),
    maplist(played, Everyone, Liars),
    maplist(role, Kinds, Answers),
    pairs_keys_values(Roles, People, Kinds).

role(knight, 0).
role(knave, 1).

% Every mention of a person has the same truth value, Lies. A role as a person stands for itself.
lying(Person-Mentions, Person, Lies) :-
    maplist(=(Lies), Mentions),
    ( atom(Person), role(Person, Known) -> Lies = Known ; true ).

played(Person, Lies) :- ( var(Person) -> role(Person, Lies) ; true ).

% truth(+Statement, -Formula)//: Formula holds just if Statement does. The list has Person-Lies for
% each mention of a person.
truth(Statement, _) --> { var(Statement), !, instantiation_error(Statement) }.
truth(Person is a Role, Formula) -->
    !,
    { must_be(oneof([knight, knave]), Role), role(Role, Lying), Formula = (Lies #<==> Lying) },
    person(Person, Lies).
truth(Not says S, F) --> { nonvar(Not), Not = (not Person) }, !, truth(not (Person says S), F).
truth(Person says S, Lies #\ F) --> !, person(Person, Lies), truth(S, F).
truth(not S, #\ F) --> !, truth(S, F).
truth(S and T, F #/\ G) --> !, truth(S, F), truth(T, G).
truth(S or T, F #\/ G) --> !, truth(S, F), truth(T, G).
truth(if S then T, F #==> G) --> !, truth(S, F), truth(T, G).
truth(S iff T, F #<==> G) --> !, truth(S, F), truth(T, G).
truth([], 1) --> !.
truth([S|Ss], F #/\ G) --> !, truth(S, F), truth(Ss, G).
truth(exactly(N, Ss), Count #= N) --> !, count(Ss, N, Count).
truth(at_least(N, Ss), Count #>= N) --> !, count(Ss, N, Count).
truth(at_most(N, Ss), Count #=< N) --> !, count(Ss, N, Count).
truth(Other, _) --> { type_error(statement, Other) }.

count(Statements, Bound, Count) -->
    { must_be(list, Statements), must_be(integer, Bound) },
    foldl(counted, Statements, Truths),
    { foldl(added, Truths, 0, Count) }.

counted(Statement, Truth) --> truth(Statement, Formula), { Truth #<==> Formula }.

added(Term, Sum, Sum + Term).

person(Person, Lies) -->
    (   { compound(Person) }
    ->  { throw(error(type_error(person, Person),
                      context(solve/1, '`says` binds loosest, so put brackets round (P says S)'))) }
    ;   [Person-Lies]
    ).

% Laws, for `knave check knights`

law(no_one_can_claim_to_be_a_knave, true, \+ solve(ann says ann is a knave)).
law(a_denial_is_true_when_its_statement_is_not,
    member(Statement, [ann is a knight, (ann says bob is a knave), ann is a knave or bob is a knight]),
    forall(list_of(2, [knight, knave], [Ann, Bob]),
           exactly_one(( member(Either, [Statement, not Statement]),
                         solve(Either, [ann-Ann, bob-Bob]) )))).
