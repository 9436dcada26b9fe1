% Counting, summing and otherwise folding the answers of a goal.
:- module(aggregate,
          [ aggregate/3, aggregate/4, aggregate_all/3, aggregate_all/4, foreach/2,
            free_variables/4
          ]).

:- meta_predicate
    aggregate(?, ^, -), aggregate(?, ?, ^, -), aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -),
    foreach(0, 0).

%!  aggregate_all(+Template, :Goal, -Result) is semidet.
%
%   Result sums up all answers of Goal. Template is count, sum(Expression), max(Expression),
%   min(Expression), max(Expression, Witness), min(Expression, Witness), bag(Term), set(Term),
%   or a compound of those. It fails when there is no answer to take a maximum or minimum of.
%
%       ?- aggregate_all(count, member(_, [a,b,c]), Count).
%          Count = 3.
%       ?- aggregate_all(max(Age, Name), member(Name-Age, [ann-30,bob-25]), Oldest).
%          Oldest = max(30, ann).
aggregate_all(Template, Goal, Result) :-
    (   var(Template) -> instantiation_error(Template)
    ;   running(Template, Goal, State, Step)
    ->  call(Step), arg(1, State, Value), Value \== none, Result = Value
    ;   sample(Template, Sample),
        unquantified(Goal, Plain),
        findall(Sample, Plain, Samples),
        summary(Template, Samples, Result)
    ).

unquantified(Qualified, Plain) :-
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal), Goal = _^Inner -> unquantified(Module:Inner, Plain) ; Plain = Module:Goal ).

% These keep one running value, so they need no memory for the answers.
running(count, Goal, State, add(Goal, 1, State)) :- State = value(0).
running(sum(X), Goal, State, add(Goal, X, State)) :- State = value(0).
running(max(X), Goal, State, improve(Goal, max(X), State)) :- State = value(none).
running(min(X), Goal, State, improve(Goal, min(X), State)) :- State = value(none).
running(max(X, W), Goal, State, improve(Goal, max(X, W), State)) :- State = value(none).
running(min(X, W), Goal, State, improve(Goal, min(X, W), State)) :- State = value(none).

add(Goal, X, State) :-
    forall(Goal, ( arg(1, State, Sum0), Sum is Sum0 + X, nb_setarg(1, State, Sum) )).

improve(Goal, Candidate, State) :-
    forall(Goal,
           (   arg(1, State, Best0), better(Candidate, Best0, Best), Best \== Best0
           ->  nb_setarg(1, State, Best)
           ;   true
           )).

better(max(X), Best0, Best) :- ( Best0 == none -> Best is X ; Best is max(Best0, X) ).
better(min(X), Best0, Best) :- ( Best0 == none -> Best is X ; Best is min(Best0, X) ).
better(max(Expression, W), Best0, Best) :-
    X is Expression,
    (   Best0 = max(Y, _), X =< Y -> Best = Best0 ; Best = max(X, W) ).
better(min(Expression, W), Best0, Best) :-
    X is Expression,
    (   Best0 = min(Y, _), X >= Y -> Best = Best0 ; Best = min(X, W) ).

%!  aggregate_all(+Template, ?Discriminator, :Goal, -Result) is semidet.
%
%   Like aggregate_all/3, but answers that agree on Discriminator and Template count once.
aggregate_all(Template, Discriminator, Goal, Result) :-
    sample(Template, Sample),
    unquantified(Goal, Plain),
    findall(Discriminator-Sample, Plain, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Samples),
    summary(Template, Samples, Result).

%!  aggregate(+Template, :Goal, -Result) is nondet.
%!  aggregate(+Template, ?Discriminator, :Goal, -Result) is nondet.
%
%   Like aggregate_all, with one Result for each binding of Goal's free variables, as in bagof/3.
%
%       ?- aggregate(sum(N), member(Key-N, [a-1,b-2,a-3]), Sum).
%          Key = a, Sum = 4
%       ;  Key = b, Sum = 2.
aggregate(Template, Goal, Result) :-
    sample(Template, Sample),
    bagof(Sample, Goal, Samples),
    summary(Template, Samples, Result).

aggregate(Template, Discriminator, Goal, Result) :-
    sample(Template, Sample),
    setof(Discriminator-Sample, Goal, Pairs),
    pairs_values(Pairs, Samples),
    summary(Template, Samples, Result).

% What to keep of each answer: the template itself, once it is known to be valid.
sample(Template, Template) :-
    must_be(nonvar, Template),
    (   operation(Template) -> true
    ;   compound(Template) -> forall(arg(_, Template, Part), must_be_operation(Part))
    ;   must_be_operation(Template)
    ).

must_be_operation(Part) :-
    must_be(nonvar, Part),
    (   operation(Part) -> true ; domain_error(aggregate_template, Part) ).

operation(count).
operation(sum(_)).
operation(max(_)).
operation(min(_)).
operation(max(_, _)).
operation(min(_, _)).
operation(bag(_)).
operation(set(_)).

summary(Template, Samples, Result) :-
    (   operation(Template) -> folded(Template, Samples, Result)
    ;   compound_name_arguments(Template, Name, Operations),
        foldl(column_summary(Samples), Operations, Results, 1, _),
        compound_name_arguments(Result, Name, Results)
    ).

column_summary(Samples, Operation, Result, Position, Next) :-
    maplist(arg(Position), Samples, Column),
    folded(Operation, Column, Result),
    Next is Position + 1.

folded(count, Samples, Count) :- !, length(Samples, Count).
folded(sum(_), Samples, Sum) :- !, maplist(arg(1), Samples, Numbers), sum_list(Numbers, Sum).
folded(bag(_), Samples, Bag) :- !, maplist(arg(1), Samples, Bag).
folded(set(_), Samples, Set) :- !, maplist(arg(1), Samples, Bag), sort(Bag, Set).
folded(_, [Sample|Samples], Best) :- foldl(better, [Sample|Samples], none, Best).

%!  foreach(:Generator, :Goal) is nondet.
%
%   Runs the conjunction of Goal for each answer of Generator. Unlike forall/2, it keeps what
%   Goal does to the variables that Generator does not have.
%
%       ?- foreach(member(X, [1,2]), dif(X, Y)), member(Y, [1,2,3]).
%          Y = 3.
foreach(Generator, Goal) :-
    term_variables(Generator, Own),
    variables_outside(Own, Goal, Shared),
    variables_outside(Shared, Goal, Varying),
    findall(Varying, Generator, Answers),
    hollowed(Varying, 8, Goal, Pattern, Holes, []),
    pairs_keys_values(Holes, Fresh, Parts),
    instances(Answers, instance(Varying, Fresh-Shared, Pattern), Parts-Shared).

% Cuts out the parts that are the same in each instance, so that they are not copied: Goal may
% change one in place. The depth is bounded because a term may be cyclic.
hollowed(Varying, Depth, Term, Pattern, Holes, Tail) :-
    (   ( \+ compound(Term) ; Depth =:= 0 ) -> Pattern = Term, Holes = Tail
    ;   term_variables(Term, All), variables_outside(Varying, All, Others), Others == All
    ->  Holes = [Pattern-Term|Tail]
    ;   Deeper is Depth - 1,
        compound_name_arguments(Term, Name, Arguments),
        foldl(hollowed(Varying, Deeper), Arguments, Patterns, Holes, Tail),
        compound_name_arguments(Pattern, Name, Patterns)
    ).

instances([], _, _).
instances([Answer|Answers], Pattern, Shared) :-
    copy_term_nat(Pattern, instance(Answer, Shared, Goal)),
    call(Goal),
    instances(Answers, Pattern, Shared).

variables_outside(Excluded, Term, Variables) :-
    term_variables(Excluded, Known),
    term_variables(Known-Term, All),
    append(Known, Variables, All).

%!  free_variables(+Goal, +Template, +Variables0, -Variables) is det.
%
%   Variables adds to Variables0 those of Goal that bagof/3 would group by: the ones that are not
%   in Template, under `^` or `\+`, or in the template of an inner bagof/3 or setof/3.
free_variables(Goal, Template, Variables0, Variables) :-
    free_in(Template, Goal, Variables0, All),
    once(append(Reversed, Variables0, All)),
    reverse(Reversed, New),
    append(New, Variables0, Variables).

free_in(Bound, Term, Vs0, Vs) :-
    (   var(Term) -> ( free_of_var(Term, Bound-Vs0) -> Vs = [Term|Vs0] ; Vs = Vs0 )
    ;   atomic(Term) -> Vs = Vs0
    ;   binder(Term, Local, Scope) -> free_in(Local-Bound, Scope, Vs0, Vs)
    ;   compound_name_arguments(Term, _, Arguments), foldl(free_in(Bound), Arguments, Vs0, Vs)
    ).

binder(\+ _, [], true).
binder(not(_), [], true).
binder(Local^Goal, Local, Goal).
binder(bagof(Local, Goal, Bag), Local, Goal-Bag).
binder(setof(Local, Goal, Set), Local, Goal-Set).
