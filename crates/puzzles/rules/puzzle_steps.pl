% The steps that solve a puzzle, the easiest first.
%
% A step is step(Level, Rules, Premises, Trial, Conclusions). Rules are Sentence-Constraint, and the
% other three are lists of claim(Mark, Values): that answer has one of these values. A trial has what
% was supposed, and then what that led to before the rules broke.
:- module(puzzle_steps, [is_solved/2, progress/3, steps/3, steps/4, follows/1]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).
:- use_module(library(puzzle_model)).

problem(model(Marks, _, Constraints), problem(Goals, Values, Easy, Medium)) :-
    ( user:trial_sizes(Easy, Medium) -> true ; Easy = 6, Medium = 14 ),
    maplist(as_goal, Constraints, Goals),
    maplist(mark_value, Marks, Values).

% Steps up to Level settle every answer.
is_solved(Puzzle, Level) :-
    \+ \+ ( model(Puzzle, Model), problem(Model, Problem), '$fd_solves'(Problem, Level) ).

% Progress is progress(Names, Spare, Stalls). Steps up to Level leave the answers called Names open, with
% Spare values too many. Stalls are how many were open when each level was first needed, from easy up.
% Fails if the steps meet a contradiction.
progress(Puzzle, Level, Progress) :- findall(Found, named_progress(Puzzle, Level, Found), [Progress]).

named_progress(Puzzle, Level, progress(Names, Spare, Stalls)) :-
    model(Puzzle, Model),
    problem(Model, Problem),
    '$fd_progress'(Problem, Level, progress(Places, Spare, Stalls)),
    arg(1, Model, Marks), Table =.. [marks|Marks],
    findall(Name, ( member(Place, Places), arg(Place, Table, Mark), arg(1, Mark, Name) ), Names).

% About the first Limit steps. Their variables have domains, and no constraint.
steps(Puzzle, Limit, Steps) :- model(Puzzle, Model, Sentences), steps(Model, Sentences, Limit, Steps).

steps(Model, Sentences, Limit, Steps) :-
    Model = model(Marks, _, Constraints),
    problem(Model, Problem),
    '$fd_steps'(Problem, Limit, Numbered),
    pairs_keys_values(Rules, Sentences, Constraints),
    RuleTable =.. [rules|Rules],
    MarkTable =.. [marks|Marks],
    same_length(Marks, Flags), Used =.. [used|Flags],
    reverse(Numbered, Backward),
    foldl(worth_telling(MarkTable, Used), Backward, [], Kept),
    maplist(named_step(RuleTable, MarkTable), Kept, Steps).

% Flags in Used are bound for the answers that later steps rely on.
worth_telling(Marks, Used, step(Level, Rules, Premises, Trial, Conclusions0), Later, Steps) :-
    ( Trial == [] -> exclude(goes_unsaid(Marks, Used), Conclusions0, Conclusions) ; Conclusions = Conclusions0 ),
    (   Conclusions == [] -> Steps = Later
    ;   maplist(note_use(Used), Premises),
        Steps = [step(Level, Rules, Premises, Trial, Conclusions)|Later]
    ).

note_use(Used, Place-_) :- arg(Place, Used, true).

% Nobody writes down a given, or each rectangle that is not in the solution.
goes_unsaid(Marks, Used, Place-[Value]) :-
    arg(Place, Marks, mark(Name, Look, _)),
    (   Look == outline -> Value =:= 0, arg(Place, Used, Flag), var(Flag)
    ;   name_place(Name, Cell), is_given(Cell)
    ).

named_step(Rules, Marks, step(Level, Cited0, Premises0, Trial0, Conclusions0),
           step(Level, Cited, Premises, Trial, Conclusions)) :-
    maplist(item(Rules), Cited0, Cited),
    maplist(maplist(claim(Marks)), [Premises0, Trial0, Conclusions0], [Premises, Trial, Conclusions]).

item(Table, Place, Item) :- arg(Place, Table, Item).

claim(Marks, Place-Values, claim(Mark, Values)) :- arg(Place, Marks, Mark).

% A search of its own finds no way to obey a step's rules and premises, and break a conclusion.
follows(step(_, Rules, Premises, _, Conclusions)) :-
    pairs_values(Rules, Constraints),
    \+ (   maplist(claimed, Premises),
           maplist(post, Constraints),
           member(claim(mark(_, _, Value), Values), Conclusions),
           maplist(#\=(Value), Values),
           term_variables(Value-Constraints, Variables),
           include(fd_var, Variables, Open),
           labeling([auto], Open)
       ).

claimed(claim(mark(_, _, Value), Values)) :- list_to_fdset(Values, Set), Value in_set Set.
