% Fair search, in which an endless branch hides no answer of another.
:- module(fair, [fair/1]).

:- use_module(library(fair/steps), [goal_steps/3]).

:- meta_predicate fair(0).

%!  fair(:Goal) is nondet.
%
%   The answers of Goal, with its branches taking turns: each answer is found even if other
%   branches have endless answers or never end. Constraints are kept. A cut, a condition and a
%   negation choose as they always do; what follows them is fair. docs/relations.md has the limits.
%
%       ?- findall(X, limit(4, fair(( repeat, X = a ; repeat, X = b ))), Xs).
%          Xs = [a, b, a, b].
%       ?- once(fair(( repeat, fail ; dif(X, a), member(X, [a, b]) ))).
%          X = b.
fair(Goal) :-
    term_variables(Goal, Variables),
    task(Variables, [fair:call(Goal)], Task),
    answer(Task, Variables).

% The branches that are still open form a tree, and each fork gives its turns to its children in
% rotation, so a branch keeps its share of the time however much another one grows.
%
%     task(Answer, Constraints, Steps)   a branch: a plain copy of its terms, and what is left to do
%     fork(Front, Back)                  a queue of nodes
%     scope(Kind, Inner, Otherwise)      what a cut may remove, and what runs if nothing leaves it
%     catching(Inner, Handler)           the goal of a catch/3, and the task to go back to
%     signal(Event)                      news for the nodes above: answer, cut or exit, with a task
%     done
%
% Before a cut or a throw the order of answers matters, so the forks there stay with their first
% child. Such a node still gets only one turn at a time, and cannot hold up the rest of the tree.
answer(Node0, Variables) :-
    turn(Node0, fair, Event, Node),
    (   Event = answer(task(Values, Constraints, _))
    ->  (   Node == done
        ->  restore(Values, Constraints, Variables)
        ;   ( restore(Values, Constraints, Variables) ; answer(Node, Variables) )
        )
    ;   Node \== done,
        answer(Node, Variables)
    ).

restore(Values, Constraints, Values) :- maplist(call, Constraints).

% Constraints wait as goals, because the solver holds only those of the branch that is running.
task(Answer0, Steps0, task(Answer, Constraints, Steps)) :-
    copy_term(Answer0-Steps0, Answer-Steps, Constraints).

%   turn(+Node0, +Order, -Event, -Node): a bounded amount of work. Order is `fair` or `depth`.
turn(task(Answer, Constraints, Steps), _, none, Node) :-
    goals_in_a_turn(Fuel),
    findall(Next, ( maplist(call, Constraints), run(Steps, Fuel, Answer, Next) ), Nodes),
    fork(Nodes, [], Node).
turn(signal(Event), _, Event, done).
turn(fork([First0|Front], Back), Order, Event, Node) :-
    turn(First0, Order, Event, First),
    (   First == done -> fork(Front, Back, Node)
    ;   Order == fair -> fork(Front, [First|Back], Node)
    ;   fork([First|Front], Back, Node)
    ).
turn(scope(Kind, Inner0, Otherwise), Order, none, Node) :-
    ( Kind == depth -> InnerOrder = depth ; InnerOrder = Order ),
    turn(Inner0, InnerOrder, Event, Inner),
    (   Event = cut(Task) -> Node = scope(Kind, Task, done)
    ;   Event = exit(Task)
    ->  ( Inner == done -> Node = Task ; Node = fork([Task, scope(Kind, Inner, done)], []) )
    ;   Inner == done -> Node = Otherwise
    ;   Node = scope(Kind, Inner, Otherwise)
    ).
turn(catching(Inner0, Handler), _, none, Node) :-
    catch(turn(Inner0, depth, Event, Inner), Ball, Event = thrown),
    (   Event == thrown
    ->  Handler = task(Answer, Constraints, [Catcher-Recovery|Rest]),
        Node = task(Answer, Constraints, [fair:(Ball = Catcher -> Recovery ; throw(Ball))|Rest])
    ;   ( Inner == done -> Others = [] ; Others = [catching(Inner, Handler)] ),
        ( Event = exit(Task) -> fork([Task|Others], [], Node) ; fork(Others, [], Node) )
    ).

goals_in_a_turn(256).

fork([], Back, Node) :- ( Back == [] -> Node = done ; reverse(Back, Front), fork(Front, [], Node) ).
fork([First|Front], Back, Node) :-
    ( Front == [], Back == [] -> Node = First ; Node = fork([First|Front], Back) ).

%   run(+Steps, +Fuel, +Answer, -Node): runs a branch until it divides, and gives each part.
run([], _, Answer, signal(answer(Task))) :- task(Answer, [], Task).
run([Step|Steps], Fuel, Answer, Node) :- step(Step, Steps, Fuel, Answer, Node).

step(Module:Goal, Rest, Fuel0, Answer, Node) :-
    (   Fuel0 > 0
    ->  Fuel is Fuel0 - 1,
        goal_steps(Goal, Module, First),
        append(First, Rest, Steps),
        run(Steps, Fuel, Answer, Node)
    ;   task(Answer, [Module:Goal|Rest], Node)
    ).
step(cut, Rest, _, Answer, signal(cut(Task))) :- task(Answer, Rest, Task).
step(exit, Rest, _, Answer, signal(exit(Task))) :- task(Answer, Rest, Task).
step(scope(Kind, Inside, Instead), Rest, _, Answer, scope(Kind, Inner, Otherwise)) :-
    append(Inside, Rest, Steps),
    task(Answer, Steps, Inner),
    ( Instead == none -> Otherwise = done ; task(Answer, [Instead|Rest], Otherwise) ).
step(catch(Goal, Catcher, Recovery), Rest, _, Answer, catching(Inner, Handler)) :-
    task(Answer, [Goal, exit|Rest], Inner),
    task(Answer, [Catcher-Recovery|Rest], Handler).
step(choice(Goal), Rest, Fuel, Answer, Node) :-
    numbered(Goal, Nth, IsLast),
    ( Nth-IsLast == 1-true -> run(Rest, Fuel, Answer, Node) ; task(Answer, Rest, Node) ).
% A goal that the machine runs cannot be put aside half-way, so each batch starts it again. The
% batches double, which keeps the total work in proportion to the number of answers.
step(batch(Goal, Taken), Rest, Fuel, Answer, Node) :-
    Last is max(1, 2 * Taken),
    Batch = batch(open),
    (   batch_answer(Goal, Taken, Last, Batch, IsOnly),
        ( IsOnly == true -> run(Rest, Fuel, Answer, Node) ; task(Answer, Rest, Node) )
    ;   Batch = batch(full),
        task(Answer, [batch(Goal, Last)|Rest], Node)
    ).

batch_answer(Goal, Taken, Last, Batch, IsOnly) :-
    numbered(Goal, Nth, IsLast),
    Nth > Taken,
    ( Nth =:= 1 -> IsOnly = IsLast ; IsOnly = false ),
    ( Nth =:= Last, IsLast == false -> !, nb_setarg(1, Batch, full) ; true ).

numbered(Goal, Nth, IsLast) :-
    Counter = count(0),
    prolog_current_choice(Before),
    call(Goal),
    prolog_current_choice(After),
    ( Before == After -> IsLast = true ; IsLast = false ),
    arg(1, Counter, Previous),
    Nth is Previous + 1,
    nb_setarg(1, Counter, Nth).
