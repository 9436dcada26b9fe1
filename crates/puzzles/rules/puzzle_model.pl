% Turns a genre's rules into constraints for one puzzle.
%
% A puzzle is puzzle(Rows, Columns, Setting, Clues, Regions), as set_board/1 takes it. Rules name their
% unknowns, so that they can be collected by findall/3; the names then give way to variables. A mark
% is mark(Name, Look, Value), and a solution is a list with one for each answer.
:- module(puzzle_model,
          [model/2, model/3, post_all/2, post/1, is_global/1, as_goal/2, mark_value/2, witnesses/3, cited_place/2]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).

look_values(shade, 0..1).
look_values(symbol(_), 0..1).
look_values(circle, 0..1).
look_values(line, 0..1).
look_values(lines(Most), 0..Most).
look_values(border, 0..1).
look_values(outline, 0..1).
look_values(number(Values), Values).
look_values(area_size(Cap), 1..Cap).

% model(+Puzzle, -Model, -Sentences): Model is model(Marks, Pairs, Constraints). Pairs are Name-Variable
% for all unknowns, which have their domains. No constraint is posted, and each has a sentence.
model(Puzzle, model(Marks, Pairs, Constraints)) :-
    unknowns(Puzzle, Marks, Pairs),
    rules(Constraint, user:means(_, Constraint), Named),
    with_variables(Pairs, Named, Constraints).

model(Puzzle, model(Marks, Pairs, Constraints), Sentences) :-
    unknowns(Puzzle, Marks, Pairs),
    rules(Sentence-Constraint, user:means(Sentence, Constraint), Rules),
    pairs_keys_values(Rules, Sentences, Named),
    with_variables(Pairs, Named, Constraints).

% As findall/3, over the genre's own clauses.
rules(Item, Goal, Items) :-
    catch(catch(findall(Item, Goal, Items), error(type_error(_, untold/_), _), is_too_early),
          error(type_error(_, untold(_, _, _, _)), _), is_too_early).

is_too_early :-
    trouble("the genre computes with a clue's number, which is not known while generating or where it is `?`; \c
             use it in a constraint, or ask range/3", []).

unknowns(Puzzle, Marks, Pairs) :-
    set_board(Puzzle),
    rules(mark(Name, Look, _), user:answer(Name, Look), Marks),
    rules(Name-Values, ( user:helper(Name, Values) ; untold(Name, Values) ), Others),
    answer_pairs(Marks, Pairs, Rest),
    maplist(other_pair, Others, Rest),
    declare(Pairs).

answer_pairs([], Pairs, Pairs).
answer_pairs([mark(Name, Look, Value)|Marks], [Name-Value|Pairs], Rest) :-
    (   nonvar(Look), look_values(Look, Values) -> Value in Values
    ;   findall(Known, look_values(Known, _), Looks), numbervars(Looks, 0, _, [singletons(true)]),
        trouble("the answer ~q has the look ~q, which is not one of ~p", [Name, Look, Looks])
    ),
    answer_pairs(Marks, Pairs, Rest).

other_pair(Name-Values, Name-Value) :- ( Values == list -> true ; Value in Values ).

% A number or a list in a clue that is written `?`, or that the generator has yet to choose.
untold(Name, Values) :-
    clue(_, Clue), compound(Clue), sub_term(Name, Clue), compound(Name),
    ( Name = untold(_, _, Least, Greatest) -> Values = Least..Greatest ; Name = untold(_, _), Values = list ).

% An unknown of a kind that the genre has, at a place where it has none, counts as 0.
with_variables(Pairs, Named, Term) :-
    findall(Kind, ( member(Head, [answer(Kind, _), helper(Kind, _)]), clause(user:Head, _), compound(Kind) ), Kinds),
    catch('$substitute'(Pairs, Kinds, Named, Term), error(Formal, context(_, Reason)),
          (   ( Formal = domain_error(_, Name) ; Formal = permission_error(_, _, Name) )
          ->  trouble("the genre has the unknown ~p: ~w", [Name, Reason])
          ;   throw(error(Formal, _))
          )).

% Posts the constraints of Puzzle's model. Those over the whole grid come last, or each of the others
% would make them read it again.
post_all(Puzzle, Constraints) :-
    catch(( post_local(Constraints, Global), maplist(post, Global) ), Ball, blame(Puzzle, Ball)).

post_local([], []).
post_local([Constraint|Constraints], Global) :-
    (   nonvar(Constraint), is_global(Constraint) -> Global = [Constraint|Rest]
    ;   post(Constraint), Global = Rest
    ),
    post_local(Constraints, Rest).

is_global(_:_).
is_global(one_area(_)).
is_global(one_network(_, _)).
is_global(area_sizes(_, _)).

post(Truth), ( var(Truth) ; integer(Truth) ) => Truth = 1.
post(Left #= Right) => Left #= Right.
post(Left #=< Right) => Left #=< Right.
post(Left #>= Right) => Left #>= Right.
post(( First, Second )) => post(First), post(Second).
post(Constraint), functor(Constraint, Name, _), is_plain(Name) => user:Constraint.
post(Constraint) =>
    aggregate_all(count, limit(2, user:Constraint), Answers),
    ( Answers > 1 -> trouble("it has several answers; join alternatives with #\\/", []) ; true ),
    once(user:Constraint),
    (   term_attvars(Constraint, Variables), member(Variable, Variables),
        member(Other, [dif, freeze, when]), get_attr(Variable, Other, _)
    ->  trouble("no step can be drawn from ~w; use constraints such as #\\=", [Other])
    ;   true
    ).

% These are known to have one answer, which the solver sees all of.
is_plain(Name) :-
    memberchk(Name, [ #\/, #/\, #\=, #==>, #<==>, #\, #<, #>, :, all_distinct, all_different, one_area,
                      one_network, area_sizes, runs, different_sum ]).

% Finds the rule that throws, since the error itself would only point into this library.
blame(Puzzle, Ball) :-
    (   ( Ball = puzzle_error(_) ; Ball = error(Formal, _), Formal \= resource_error(_) ),
        model(Puzzle, model(_, _, Constraints), Sentences),
        pairs_keys_values(Rules, Sentences, Constraints),
        member(Sentence-Constraint, Rules),
        catch(( post(Constraint), fail ), Cause, true)
    ->  ( Cause = puzzle_error(Message) -> true ; message_to_string(Cause, Message) ),
        maplist([Part, Text]>>( atomic(Part) -> Text = Part ; Text = '...' ), Sentence, Texts),
        atomic_list_concat(Texts, Words),
        trouble("the genre's rule \"~w\" is faulty: ~w", [Words, Message])
    ;   throw(Ball)
    ).

as_goal(Constraint, puzzle_model:post(Constraint)).

mark_value(mark(_, _, Value), Value).

% Witnesses are the variables that must have values besides those of the answers.
witnesses(model(_, Pairs, Constraints), Values, Witnesses) :-
    term_variables(Values, Open),
    term_variables(Open-Pairs-Constraints, All),
    append(Open, Others, All),
    include(fd_var, Others, Witnesses).

% The sentence of a rule names this clue or region.
cited_place(Sentence, Place) :-
    member(Place, Sentence), compound(Place), ( clue(Place, _) -> true ; region(Place) ).
