% Compiles the rules of a GDL game to the module gdl_game, which play.pl calls.
%
%   relations.pl   holds the rules, and finds how relations depend on one another
%   validity.pl    checks them together
%   plan.pl        orders each rule's conditions, for each way in which it is called
%   emit.pl        writes the clauses, with tables for recursion and for what is dear
%   successor.pl   writes the step from one state to the next
:- module(gdl_compile, [compile_game/3, few_constants/2, by_template/3]).

:- use_module(library(gdl/emit)).
:- use_module(library(gdl/plan)).
:- use_module(library(gdl/relations)).
:- use_module(library(gdl/successor)).
:- use_module(library(gdl/validity)).

% A relation that never changes is worked out beforehand, unless it is larger or dearer than this.
most_rows(3000).
most_inferences(40000).

% Outcome is `compiled`, or flaw(Number, Problem). Without IsScored, over/2 gives no scores.
compile_game(Rules, IsScored, Outcome) :-
    catch(( compile(Rules, IsScored), Result = compiled ), flaw(Number, Problem), Result = flaw(Number, Problem)),
    Outcome = Result.

compile(Rules, IsScored) :-
    store_rules(Rules),
    forall(( component(Members), member(Relation, Members), level(Relation, 0) ), tabulate(Relation)),
    constants(role(_), Listed), list_to_set(Listed, Roles),
    ( Roles == [] -> once(rule(role(_), _, Number)), throw(flaw(Number, "`role` holds of nobody")) ; true ),
    forall(nth1(Index, Roles, role(Role)), seated(Index, Role)),
    constants(init(_), Inits), maplist(arg(1), Inits, Found), sort(Found, Fluents),
    choose_slots(Fluents),
    findall(Role, seat(_, Role), Names), findall(Template, slot(_, Template), Templates),
    define_entry(terminal, []), define_entry(legal(_, _), [b, f]),
    ( IsScored == true -> define_entry(goal(_, _), [b, f]), Scored = Names ; Scored = [] ),
    define_successor,
    define_contexts,
    forall(member(Fact, [roles(Names), scored_roles(Scored), first_fluents(Fluents), templates(Templates)]),
           define(Fact, add_clause(Fact))),
    seal.

tabulate(Relation) :-
    Relation = Name/Arity, functor(Atom, Name, Arity),
    (   \+ rule(Atom, [_|_], _)
    ->  findall(Atom, rule(Atom, _, _), Listed), list_to_set(Listed, Rows), store_rows(Relation, Rows)
    ;   \+ memberchk(Relation, [init/1, base/1]), few_constants(Atom, Rows) -> store_rows(Relation, Rows)
    ;   true
    ).

% The answers of a relation that never changes. It fails if they are too many or too dear.
few_constants(Atom, Atoms) :-
    most_rows(Most), most_inferences(Inferences), Beyond is Most + 1,
    constant_goal(Atom, Goal),
    call_with_inference_limit(findall(Atom, limit(Beyond, Goal), Found), Inferences, Result),
    Result \== inference_limit_exceeded, \+ nth1(Beyond, Found, _),
    sort(Found, Atoms).

store_rows(Name/Arity, Rows) :-
    functor(Atom, Name, Arity), facts_goal(Atom, Goal),
    define(Goal, forall(member(Atom, Rows), add_clause(Goal))),
    measure(Name/Arity, Rows, 0).

constant_goal(Atom, gdl_game:Goal) :-
    relation(Atom, Relation), free_mode(Relation, Mode), call_goal(Atom, Mode, 0-none, 1, direct, Goal).

constants(Atom, Atoms) :- constant_goal(Atom, Goal), findall(Atom, Goal, Atoms).

seated(Index, Role) :- assertz(seat(Index, Role)).

% Fluents with one name and arity share a slot. If a rule can make any fluent, all share one.
choose_slots(Fluents) :-
    findall(Fluent, ( member(Fluent, Fluents) ; rule(next(Fluent), _, _) ), Samples),
    convlist(template, Samples, All), sort(1, @<, All, Pairs), pairs_values(Pairs, Unsorted),
    msort(Unsorted, Sorted), by_template(Sorted, Fluents, Lists), maplist(measure_fluent, Sorted, Lists),
    ( member(Sample, Samples), var(Sample) -> Templates = [_] ; Templates = Sorted ),
    forall(nth1(Index, Templates, Template), assertz(slot(Index, Template))).

template(Fluent, Name/Arity-Template) :-
    nonvar(Fluent), functor(Fluent, Name, Arity), functor(Template, Name, Arity).

% Lists has the fluents of each template. Both are sorted, so each template takes from the front.
by_template(Templates, Fluents, Lists) :- foldl(leading, Templates, Lists, Fluents, []).

leading(Template, List, Fluents0, Fluents) :-
    (   Fluents0 = [Fluent|Rest], subsumes_term(Template, Fluent)
    ->  List = [Fluent|More], leading(Template, More, Rest, Fluents)
    ;   List = [], Fluents = Fluents0
    ).

% What a frame rule keeps may pile up, however little of it there is at first.
measure_fluent(Template, Sample) :-
    relation(Template, Name/Arity),
    (   Arity > 0, \+ Sample = [_], \+ \+ ( rule(next(Template), Body, _), is_frame(Template, Body, _) )
    ->  Least is min(16, 3 ** Arity)
    ;   Least = 1
    ),
    measure(fluent(Name/Arity), Sample, Least).

define_entry(Atom, Mode) :-
    Atom =.. [Name|Arguments], Head =.. [Name, Context|Arguments],
    define(Head, ( call_goal(Atom, Mode, 1-Context, 1, direct, Goal), add_clause((Head :- Goal)) )).
