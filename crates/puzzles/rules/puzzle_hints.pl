% The next thing that a player can mark, and the steps that lead to it from the marks they have.
:- module(puzzle_hints, [hint/3]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_marks)).
:- use_module(library(puzzle_steps)).
:- use_module(library(puzzle_words)).

% hint(+Puzzle, +Marks, -Hint): the Hint of the Rust side, for marks that some solution agrees with. Fails
% if nothing more is forced.
hint(Puzzle, Marks, Hint) :- findall(Found, once(next_hint(Puzzle, Marks, Found)), [Hint]).

% Each mark is given as a rule, so that the steps that use it cite it as known. Later steps may be far harder
% to find than the first, so few are asked for until those prove too few.
next_hint(Puzzle, Marks, hint(Worded, Made)) :-
    marked_model(Puzzle, Marks, model(Answers, Pairs, Constraints), Sentences, Entries),
    maplist([mark(_, _, Value)-mark(Name, _, Variable), Variable #= Value, Name]>>true, Entries, Known, Names),
    append(Known, Constraints, AllConstraints),
    append(Names, Sentences, AllSentences),
    sort(Names, Marked), length(Marked, Count),
    member(More, [1, 8, 64, 512, 1_000_000]), Limit is Count + More,
    steps(model(Answers, Pairs, AllConstraints), AllSentences, Limit, Steps),
    convlist(news(Marked), Steps, New),
    append(Earlier, [Step|_], New),
    findall(Mark, markable(Step, Mark), Made), Made \== [],
    reverse(Earlier, Backward), foldl(if_needed, Backward, [Step], Chain),
    maplist(worded_step(false), Chain, Worded).

news(Marked, step(Level, Cited, Premises, Trial, Conclusions), step(Level, Rules, Premises, Trial, New)) :-
    exclude(is_about(Marked), Conclusions, New), New \== [],
    include([Sentence-_]>>is_list(Sentence), Cited, Rules).

is_about(Names, claim(mark(Name, _, _), _)) :- ord_memberchk(Name, Names).

% There is no mark for a rectangle that is not there, or for an area that is only known to be large.
markable(step(_, _, _, _, Conclusions), Mark) :-
    member(claim(mark(Name, Look, _), [Value]), Conclusions),
    is_asked(Name, Look), Look-Value \== outline-0, Look \== area_size(Value),
    player_mark(mark(Name, Look, Value), Mark).

if_needed(Step, Later, Chain) :-
    (   arg(5, Step, Conclusions), member(claim(mark(Name, _, _), _), Conclusions),
        member(step(_, _, Premises, _, _), Later), memberchk(claim(mark(Name, _, _), _), Premises)
    ->  Chain = [Step|Later]
    ;   Chain = Later
    ).
