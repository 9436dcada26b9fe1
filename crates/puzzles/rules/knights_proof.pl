% Explains a puzzle of knights and knaves by cases.
%
% A proof is a list of steps. All but the last are forced(Person, Role, Number): given what is
% known, the statement of that number leaves Person no other role. The last is one of:
%
%     contradiction(Number)            that statement cannot be so
%     consistent(Free)                 all the statements hold, whatever the Free people are
%     cases(Person, IfKnight, IfKnave) two proofs
%     omitted                          the proof has grown too long
:- module(knights_proof, [proof/3]).

:- use_module(library(knights)).

% The number of cases after which no more are opened.
most_cases(400).

%!  proof(+People, +Statements, -Proof) is det.
%
%   Proof finds every solution of Statements, which are about the names People.
%
%       ?- proof([ann], [says(ann, is(ann, a(knave)))], Proof).
%          Proof = [contradiction(1)].
proof(People, Statements, Proof) :-
    pairs_keys(Cast, People),
    list_to_assoc(Cast, Roles),
    foldl(fact(Roles), Statements, Facts, 1, _),
    most_cases(Cases),
    steps(Facts, Facts, Cast, cases(Cases), Proof).

% A fact is Number-Statement, with a variable for each name, to be bound once the role is known.
fact(Roles, Statement, Number-Open, Number, Next) :-
    opened(Roles, Statement, Open),
    Next is Number + 1.

opened(Roles, Name is a Role, Open) => get_assoc(Name, Roles, Person), Open = (Person is a Role).
opened(Roles, Name says Claim, Open) =>
    get_assoc(Name, Roles, Person),
    opened(Roles, Claim, OpenClaim),
    Open = (Person says OpenClaim).
opened(Roles, Term, Open), compound(Term) => mapargs(opened(Roles), Term, Open).
opened(_, Term, Open) => Open = Term.

% Agenda has the facts that may have something new to tell.
steps([Number-Statement|Agenda], Facts, Cast, Budget, Proof) :-
    (   \+ solve(Statement)
    ->  Proof = [contradiction(Number)]
    ;   forced(Statement, Person, Role)
    ->  name_of(Cast, Person, Name),
        Proof = [forced(Name, Role, Number)|Rest],
        known(Person, Role, Facts, Woken),
        append(Woken, Agenda, Next),
        steps(Next, Facts, Cast, Budget, Rest)
    ;   steps(Agenda, Facts, Cast, Budget, Proof)
    ).
steps([], Facts0, Cast, Budget, [Last]) :-
    exclude(is_settled, Facts0, Facts),
    (   Facts == []
    ->  findall(Name, ( member(Name-Role, Cast), var(Role) ), Free),
        Last = consistent(Free)
    ;   Budget = cases(Left), Left > 0
    ->  Fewer is Left - 1,
        nb_setarg(1, Budget, Fewer),
        pivot(Facts, Person),
        name_of(Cast, Person, Name),
        findall(Proof, case(Person, Facts, Cast, Budget, Proof), [IfKnight, IfKnave]),
        Last = cases(Name, IfKnight, IfKnave)
    ;   Last = omitted
    ).

case(Person, Facts, Cast, Budget, Proof) :-
    member(Role, [knight, knave]),
    known(Person, Role, Facts, Woken),
    steps(Woken, Facts, Cast, Budget, Proof).

forced(Statement, Person, Role) :-
    term_variables(Statement, People),
    member(Person, People),
    member(Role-Other, [knight-knave, knave-knight]),
    \+ ( Person = Other, solve(Statement) ).

known(Person, Role, Facts, Woken) :- include(mentions(Person), Facts, Woken), Person = Role.

mentions(Person, Fact) :- term_variables(Fact, People), member(Other, People), Other == Person, !.

is_settled(_-Statement) :- \+ solve(not Statement).

% The person with most bearing on the facts. Those facts that mention few others count most.
pivot(Facts, Person) :-
    foldl(weighed, Facts, Weights, []),
    keysort(Weights, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    pairs_keys_values(Grouped, People, Lists),
    maplist(sum_list, Lists, Bearings),
    pairs_keys_values(Pairs, Bearings, People),
    sort(1, @>=, Pairs, [_-Person|_]).

weighed(Fact) -->
    { term_variables(Fact, People), length(People, Count), Weight is 1.0 / Count^2 },
    foldl(weight(Weight), People).

weight(Weight, Person) --> [Person-Weight].

name_of(Cast, Person, Name) :- member(Name-Role, Cast), Role == Person, !.
