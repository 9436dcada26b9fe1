% Claims and generators for laws. A law is a fact `law(Name, Given, Claim)` beside the rules: for
% every answer of Given, Claim must hold. `knave check` tests them; docs/checking.md is the guide.
:- module(laws,
          [ exactly_one/1, same_answers/3, distinct_answers/2, list_of/3, reachable_state/1 ]).

:- use_module(laws/cases).

:- meta_predicate
    exactly_one(0), same_answers(?, 0, 0), distinct_answers(?, 0), reachable_state(:).

%!  exactly_one(:Goal) is semidet.
%
%   Goal has one answer and no more, whose bindings are kept: it is total and deterministic.
%
%       ?- exactly_one(member(X-2, [a-1, b-2])).
%          X = b.
%       ?- exactly_one(member(_, [same, same])).
%          false.
exactly_one(Goal) :-
    strip_module(Goal, _, Plain),
    forget_reason,
    findall(Plain, limit(2, settled(( Goal, labelled(Plain) ))), Answers),
    (   Answers = [Only] -> Plain = Only
    ;   Answers = [First, Second] -> refuted("there are two answers, ~s and ~s", [First, Second])
    ;   refuted("~s has no answer", [Plain])
    ).

%!  same_answers(?Template, :Goal1, :Goal2) is semidet.
%
%   The goals give the same values of Template, in whatever order and however often.
%
%       ?- same_answers(X, between(1, 3, X), member(X, [3,1,2,1])).
%          true.
same_answers(Template, Goal1, Goal2) :-
    maplist(answers(Template), [Goal1, Goal2], [Answers1, Answers2]),
    maplist(sort, [Answers1, Answers2], [Set1, Set2]),
    (   ord_subtract(Set1, Set2, [Extra|_]) -> refuted("only the first goal gives ~s", [Extra])
    ;   ord_subtract(Set2, Set1, [Extra|_]) -> refuted("only the second goal gives ~s", [Extra])
    ;   true
    ).

%!  distinct_answers(?Template, :Goal) is semidet.
%
%   Goal gives no value of Template twice.
%
%       ?- distinct_answers(X, member(X-_, [a-1, b-2, a-3])).
%          false.
distinct_answers(Template, Goal) :-
    answers(Template, Goal, Answers),
    msort(Answers, Sorted),
    (   nextto(Twice, Again, Sorted), Twice == Again -> refuted("~s comes twice", [Twice]) ; true ).

% Variables are numbered, so that answers which differ only in them are equal.
answers(Template, Goal, Answers) :-
    forget_reason,
    findall(Template, ( settled(( Goal, labelled(Template-Goal) )), numbervars(Template, 0, _) ), Answers).

%!  list_of(?Length, +Values, ?List) is nondet.
%
%   List has Length items, each one of Values. With no Length, shorter lists come first.
%
%       ?- list_of(2, [0,1], List).
%          List = [0,0] ; List = [0,1] ; List = [1,0] ; List = [1,1].
list_of(Length, Values, List) :-
    must_be(list, Values),
    length(List, Length),
    maplist(among(Values), List).

among(Values, Item) :- member(Item, Values).

%!  reachable_state(:State) is nondet.
%
%   State is each state, once, that play can reach in the game of start/1, move/3 and over/2. The
%   order is that of long games from early positions, so the first states include endings.
reachable_state(Game:State) :-
    empty_nb_set(Seen),
    once(Game:start(Start)),
    add_nb_set(Start, Seen),
    visit(Start, 1, walk(Game, Seen), Queue-Queue, State).

% The queue holds the states that may have a successor not yet seen, oldest first.
visit(Here, Count, Walk, Queue, State) :-
    (   State = Here
    ;   Count mod 300 =:= 0
    ->  Queue = Front-[Here|Back], resume(Front-Back, Count, Walk, State)
    ;   leave(Here, Count, Walk, Queue, State)
    ).

leave(Here, Count0, Walk, Front-Back0, State) :-
    (   unseen_successor(Walk, Here, Count0, Next)
    ->  Back0 = [Here|Back],
        Count is Count0 + 1,
        visit(Next, Count, Walk, Front-Back, State)
    ;   resume(Front-Back0, Count0, Walk, State)
    ).

resume(Front-Back, Count, Walk, State) :-
    nonvar(Front),
    Front = [Oldest|Rest],
    leave(Oldest, Count, Walk, Rest-Back, State).

% The count is scrambled to pick a move, so that play varies but every run is the same.
unseen_successor(walk(Game, Seen), State, Count, Next) :-
    \+ settled(Game:over(State, _)),
    findall(After, settled(Game:move(State, _, After)), Afters),
    length(Afters, Moves), Moves > 0,
    Skipped is (Count * Count * 2654435761 >> 13) mod Moves,
    length(Early, Skipped),
    append(Early, Late, Afters),
    ( member(Next, Late) ; member(Next, Early) ),
    add_nb_set(Next, Seen, true).
