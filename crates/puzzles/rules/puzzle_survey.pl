% For a setter: the answers on which all solutions agree.
:- module(puzzle_survey, [forced/3, solution_marks/3]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_marks)).
:- use_module(library(puzzle_model)).
:- use_module(library(puzzle_search)).
:- use_module(library(puzzle_solutions)).

% A solution as a player would mark it.
solution_marks(Puzzle, Solution, Marks) :-
    set_board(Puzzle), with_true_sizes(Solution, Answers), convlist(shown, Answers, Marks).

shown(Answer, Mark) :-
    Answer = mark(Name, Look, Value), is_asked(Name, Look), Look-Value \== outline-0, player_mark(Answer, Mark).

% forced(+Puzzle, +IsThorough, -Marks): Marks are all that is forced, or unless IsThorough only what the
% constraints show at once.
forced(Puzzle, IsThorough, Marks) :- findall(Mark, forced_mark(Puzzle, IsThorough, Mark), Marks).

forced_mark(Puzzle, IsThorough, Mark) :-
    model(Puzzle, Model),
    Model = model(Answers, _, Constraints),
    post_all(Puzzle, Constraints),
    maplist(mark_value, Answers, Values), witnesses(Model, Values, Witnesses),
    (   IsThorough == false -> true
    ;   some_solution(true, Values, Witnesses, First), settle(Values, First, Values, Witnesses)
    ),
    member(Answer, Answers), Answer = mark(_, Look, Value), integer(Value), Look \== area_size(Value),
    shown(Answer, Mark).

some_solution(Condition, Values, Witnesses, Solution) :-
    findall(Values, once(( Condition, labelled(Values, Witnesses) )), [Solution]).

% Binds each variable that has only the value that it is suspected of. A solution that clears one suspect
% clears all those in which it differs.
settle([], [], _, _).
settle([Variable|Variables], [Suspect|Suspects], Values, Witnesses) :-
    (   ( nonvar(Variable) ; Suspect == free ) -> Left = Suspects
    ;   some_solution(Variable #\= Suspect, Values, Witnesses, Other)
    ->  length(Other, Count), length(Suspects, After), Before is Count - After,
        length(Passed, Before), append(Passed, Tail, Other),
        maplist(still_suspect, Suspects, Tail, Left)
    ;   Variable = Suspect, Left = Suspects
    ),
    settle(Variables, Left, Values, Witnesses).

still_suspect(Suspect, Value, Left) :- ( Suspect == Value -> Left = Suspect ; Left = free ).
