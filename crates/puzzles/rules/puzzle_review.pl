% Judges a player's marks: whether they finish the puzzle, break a rule, or only leave it with no solution.
%
% An answer with no mark may yet be anything, except in asking whether the puzzle is finished.
:- module(puzzle_review, [is_finished/2, review/3]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_figures)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_marks)).
:- use_module(library(puzzle_model)).
:- use_module(library(puzzle_search)).
:- use_module(library(puzzle_solutions)).
:- use_module(library(puzzle_words)).

% How many broken rules are told, and the seconds spent on finding the marks that break each.
most_breaches(5).
patience(2).

is_finished(Puzzle, Marks) :-
    \+ \+ (   marked_model(Puzzle, Marks, Model, _, Entries),
              maplist(entered, Entries),
              findall(Ends-true, ( member(mark(_, Ends, Value), Marks), Value =\= 0 ), Found),
              sort(Found, Sorted), ord_list_to_assoc(Sorted, Taken),
              arg(1, Model, Answers), maplist(left_blank(Taken), Answers),
              is_solvable(Puzzle, Model)
          ).

entered(mark(_, _, Value)-mark(_, _, Value)).

% What is not drawn is not there. A number or a circle is wanted unless its cell has some other mark.
left_blank(Taken, mark(Name, Look, Value)) :-
    (   ( nonvar(Value) ; \+ is_asked(Name, Look) ) -> true
    ;   memberchk(Look, [number(_), area_size(_), circle])
    ->  answer_key(Name, _-Ends), get_assoc(Ends, Taken, _), fd_inf(Value, Value)
    ;   Value = 0
    ).

is_solvable(Puzzle, Model) :-
    Model = model(Answers, _, Constraints),
    \+ \+ (   post_all(Puzzle, Constraints),
              maplist(mark_value, Answers, Values), witnesses(Model, Values, Witnesses),
              labelled(Values, Witnesses)
          ).

% review(+Puzzle, +Marks, -Review): the Review of the Rust side.
review(Puzzle, Marks, Review) :- findall(Found, once(verdict(Puzzle, Marks, Found)), [Review]).

verdict(Puzzle, Marks, solved) :- is_finished(Puzzle, Marks).
verdict(Puzzle, Marks, sound) :-
    marked_model(Puzzle, Marks, Model, _, Entries), maplist(entered, Entries), is_solvable(Puzzle, Model).
verdict(Puzzle, Marks, Review) :-
    solutions(Puzzle, 2, Solutions),
    marked_model(Puzzle, Marks, Model, Sentences, Entries),
    arg(3, Model, Constraints), pairs_keys_values(Rules, Sentences, Constraints),
    (   Solutions == [] -> Review = impossible
    ;   with_printed(Puzzle, Model), breaches(Model, Rules, Entries, Breaches) -> Review = broken(Breaches)
    ;   Solutions = [Only] -> disagreeing(Only, Entries, Slips), Review = slipped(Slips, true)
    ;   culprits(Constraints, Entries, Slips), Review = slipped(Slips, false)
    ).

% A given, or the frame, is as plain to see as a mark.
with_printed(Puzzle, model(Answers, _, Constraints)) :-
    exclude([mark(Name, Look, _)]>>is_asked(Name, Look), Answers, Printed),
    maplist(mark_value, Printed, Variables),
    findall(Values, ( post_all(Puzzle, Constraints), maplist(value_or_open, Variables, Values) ), [Known]),
    maplist(unless_open, Variables, Known).

value_or_open(Variable, Value) :- ( nonvar(Variable) -> Value = Variable ; Value = open ).

unless_open(Variable, Value) :- ( Value == open -> true ; Variable = Value ).

disagreeing(Solution, Entries, Slips) :-
    with_true_sizes(Solution, Answers),
    findall(Name-Value, member(mark(Name, _, Value), Answers), Pairs), list_to_assoc(Pairs, Truth),
    findall(Mark, ( member(Mark-mark(Name, _, _), Entries), arg(3, Mark, Value), \+ get_assoc(Name, Truth, Value) ), Slips).

% A rule is broken if the marks are enough to show it, with no reasoning about other answers.
breaches(_, _, Entries, Breaches) :- some_breaches(Breach, stray(Entries, Breach), Breaches).
breaches(_, Rules, Entries, Breaches) :-
    findall(Index, ( maplist(entered, Entries), nth1(Index, Rules, _-Constraint), \+ can_hold(Constraint) ), Indices),
    some_breaches(Breach, ( member(Index, Indices), nth1(Index, Rules, Rule), breach([Rule], Entries, Breach) ), Breaches).
breaches(model(Answers, Pairs, _), Rules, Entries, [breach(Texts, Cells, [])]) :-
    same_length(Answers, Shown), append(Shown, Hidden, Pairs),
    pairs_values(Hidden, Values), include(fd_var, Values, Helpers), Helpers \== [],
    maplist(entered, Entries),
    linked_by_helpers(Helpers, Rules, Linked),
    pairs_values(Linked, Constraints), maplist(as_goal, Constraints, Goals),
    conflict(Goals, Linked, Guilty),
    worded(Guilty, Texts, Cells).

% A rule over the whole grid, as for a loop that closes too soon, needs one other rule to show that it is broken.
breaches(_, Rules, Entries, [Breach]) :-
    member(Global, Rules), Global = _-Whole, nonvar(Whole), is_global(Whole),
    findall(Index, limit(1, ( maplist(entered, Entries), post(Whole), nth1(Index, Rules, _-Other), \+ can_hold(Other) )), [Found]),
    nth1(Found, Rules, Rule),
    breach([Global, Rule], Entries, Breach).
% Or it needs what the marks plainly imply, as when cells are cut off that nobody has marked as unshaded.
breaches(_, Rules, Entries, [breach(Texts, [], Marks)]) :-
    pairs_values(Rules, Constraints),
    findall(Index-Values, ( maplist(entered, Entries), nth1(Index, Constraints, Other), implied(Other, Values) ), Implied),
    Table =.. [constraints|Constraints],
    member(Sentence-Whole, Rules), nonvar(Whole), is_global(Whole),
    \+ \+ ( maplist(entered, Entries), assumed(Table, Implied), \+ can_hold(Whole) ),
    worded([Sentence-Whole], Texts, _),
    maplist(constraint_at(Table), Implied, Others),
    culprits([Whole|Others], Entries, Marks).

% Values are those that a constraint alone gives to its variables, with `open` for the rest.
implied(Constraint, Values) :-
    \+ ( nonvar(Constraint), is_global(Constraint) ),
    term_variables(Constraint, Variables), post(Constraint),
    maplist(value_or_open, Variables, Values),
    \+ maplist(==(open), Values).

assumed(Table, Implied) :-
    maplist(constraint_at(Table), Implied, Constraints), maplist(term_variables, Constraints, Lists),
    pairs_values(Implied, ValueLists),
    maplist(maplist(unless_open), Lists, ValueLists).

constraint_at(Table, Index-_, Constraint) :- arg(Index, Table, Constraint).

some_breaches(Breach, Goal, Breaches) :-
    most_breaches(Most), findall(Breach, limit(Most, Goal), Breaches), Breaches \== [].

% A mark where the genre has no such answer, or no such value.
stray(Entries, breach([Text], [], [Mark])) :-
    member(Mark-Answer, Entries), \+ entered(Mark-Answer),
    arg(2, Mark, Ends), ends_place(Ends, Place), value_text(Place, Where),
    format(atom(Text), "The rules do not allow the mark at ~w", [Where]).

can_hold(Constraint) :- \+ \+ post(Constraint).

breach(Rules, Entries, breach(Texts, Cells, Marks)) :-
    worded(Rules, Texts, Cells),
    pairs_values(Rules, Constraints),
    culprits(Constraints, Entries, Marks).

worded(Rules, Texts, Cells) :-
    pairs_keys(Rules, Sentences),
    maplist(sentence_text, Sentences, All), list_to_set(All, Texts),
    findall(Place, ( member(Sentence, Sentences), member(Place, Sentence), is_shown(Place) ), Places),
    place_cells(Places, Cells).

is_shown(Place) :- compound(Place), ( Place = _-_ -> true ; cited_place([Place], _) ).

% A few marks that are enough to leave Constraints with no solution, unless it takes too long to find them.
culprits(Constraints, Entries, Marks) :-
    findall(Mark,
            (   maplist([mark(_, _, Value)-mark(_, _, Variable), Goal]>>as_goal(Variable #= Value, Goal), Entries, Goals),
                maplist(post, Constraints),
                conflict(Goals, Entries, Guilty), member(Mark-_, Guilty)
            ),
            Marks).

% Guilty are the Items whose Goals cannot all hold.
conflict(Goals, Items, Guilty) :-
    foldl([Goal, Number-Goal, Number, Next]>>succ(Number, Next), Goals, Suspects, 0, _),
    patience(Seconds),
    '$fd_minimal_conflict'(Suspects, Seconds, conflict(Places, _)),
    findall(Item, ( member(Place, Places), nth1(Place, Items, Item) ), Guilty).

% A player cannot mark a helper, so what is one rule to them may be several that share helpers. Linked are
% those rules, each with its own copy of the answers that are open, so that nothing is deduced through these.
linked_by_helpers(Helpers, Rules, Linked) :-
    maplist([_-Constraint, Variables]>>term_variables(Constraint, Variables), Rules, Lists),
    findall(Flags, ( maplist([Helper]>>fd_inf(Helper, Helper), Helpers), maplist(maplist(role), Lists, Flags) ), [Roles]),
    pairs_keys_values(Pairs, Rules, Roles),
    convlist(own_copy, Pairs, Linked).

role(Variable, Role) :- ( nonvar(Variable) -> Role = helper ; Role = answer ).

own_copy((Sentence-Constraint)-Roles, Sentence-Copy) :-
    memberchk(helper, Roles),
    term_variables(Constraint, Variables),
    copy_term_nat(Variables-Constraint, Copies-Copy),
    maplist(copied, Roles, Variables, Copies).

copied(helper, Variable, Variable).
copied(answer, Variable, Copy) :- ( fd_var(Variable) -> fd_dom(Variable, Domain), Copy in Domain ; true ).
