% Puts steps and clashes into words, with the sentences and the names that a genre supplies.
:- module(puzzle_words, [worded_steps/4, worded_step/3, worded_clash/3, sentence_text/2, value_text/2, noun/2]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_clashes)).
:- use_module(library(puzzle_figures)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).
:- use_module(library(puzzle_model)).
:- use_module(library(puzzle_steps)).
:- use_module(library(puzzle_text)).

% The Steps of the Rust side. With IsChecked, one that does not follow from what it cites is an error.
worded_steps(Puzzle, Limit, IsChecked, Worded) :-
    findall(All, ( steps(Puzzle, Limit, Steps), maplist(worded_step(IsChecked), Steps, All) -> true ), [Worded]).

worded_step(IsChecked, Step, step(Level, Conclusion, Texts, Known, Supposed, Cells, Clues, Facts, Needs)) :-
    Step = step(Level, Rules, Premises, Trial, Conclusions),
    claims_text(Conclusions, Conclusion),
    (   IsChecked == true, \+ follows(Step)
    ->  trouble("the step that ~w does not follow from what it cites", [Conclusion])
    ;   true
    ),
    pairs_keys(Rules, Sentences),
    worded_rules(Sentences, Texts, Clues),
    claims_text(Premises, Known),
    maplist([Claim, Text]>>claims_text([Claim], Text), Trial, Supposed),
    findall(Place, ( member(claim(mark(Name, _, _), _), Conclusions), name_place(Name, Place) ), Places),
    place_cells(Places, Cells),
    maplist(maplist(fact), [Conclusions, Premises], [Facts, Needs]).

fact(claim(mark(Name, _, _), Values), fact(Kind, Where, Values)) :-
    functor(Name, Kind, _), name_place(Name, Place), value_text(Place, Where).

% The Clash of the Rust side.
worded_clash(Puzzle, Seconds, clash(Texts, Clues, IsMinimal)) :-
    clash(Puzzle, Seconds, Sentences, IsMinimal),
    set_board(Puzzle),
    worded_rules(Sentences, Texts, Clues).

worded_rules(Sentences, Texts, Clues) :-
    maplist(sentence_text, Sentences, All),
    list_to_set(All, Texts),
    findall(Place, ( member(Sentence, Sentences), cited_place(Sentence, Place) ), Places),
    place_cells(Places, Clues).

sentence_text(Parts, Text) :- maplist(value_text, Parts, Texts), atomic_list_concat(Texts, Text).

value_text(Value, Text), atomic(Value), Value \== [] => Text = Value.
value_text(Value, Text), var(Value) => Text = (?).
value_text(Value, Text), is_list(Value), Value = [First, _|_], First = _-_, last(Value, Last) =>
    value_text(area(First, Last), Text).
value_text([Row-Column], Text) => value_text(Row-Column, Text).
value_text(Value, Text), is_list(Value) => pieces_text([Value], Text).
value_text(Value, Text), place_format(Value, Format, Parts) =>
    maplist(value_text, Parts, Texts), format(atom(Text), Format, Texts).
value_text(Value, Text) => format(atom(Text), "~p", [Value]).

place_format(Row-Column, "r~wc~w", [Row, Column]).
place_format(row(Row), "row ~w", [Row]).
place_format(column(Column), "column ~w", [Column]).
place_format(Place, Format, Parts) :-
    Place =.. [Border, Number],
    memberchk(Border-Line-Facing, [left-row-right, right-row-left, top-column-bottom, bottom-column-top]),
    ( kind(Facing, _, _) -> Format = "the ~w of ~w ~w", Parts = [Border, Line, Number] ; Format = "~w ~w", Parts = [Line, Number] ).
place_format(region(Number), "the region at ~w", [Cell]) :- within(region(Number), Cell).
place_format(area(From, To), "~w to ~w", [From, To]).
place_format(link(First, Second), "~w-~w", [First, Second]).
place_format(side(First, Second), "the ~w of ~w", [Side, Cell]) :-
    ( First = Row-_, Second = Row-_ -> Sides = left/right ; Sides = top/bottom ),
    ( cell(Second) -> Cell = Second, Sides = Side/_ ; Cell = First, Sides = _/Side ).
place_format(untold(_, _, _, _), "?", []).
place_format(untold(_, _), "?", []).

% As in "r1c1 and r1c2 are shaded, and r2c2 is unshaded".
claims_text(Claims, Text) :-
    maplist(claim_phrase, Claims, Pairs),
    sort(1, @>=, Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(group_text, Groups, Texts),
    atomic_list_concat(Texts, '; ', Text).

claim_phrase(claim(mark(Name, Look, Variable), Values), Phrase-Subject) :-
    name_place(Name, Place), value_text(Place, Subject),
    noun(Name, Noun),
    look_phrase(Look, Noun, Variable, Values, Phrase).

noun(Name, Noun) :- functor(Name, Kind, _), atomic_list_concat(Words, '_', Kind), atomic_list_concat(Words, ' ', Noun).

look_phrase(shade, Noun, _, [1], Phrase) => Phrase = is(Noun).
look_phrase(shade, Noun, _, [0], Phrase) => atom_concat('not ', Noun, Words), Phrase = is(Words).
look_phrase(circle, _, _, [Value], Phrase) => nth0(Value, [white, black], Tone), Phrase = is(Tone).
look_phrase(outline, Noun, _, [Value], Phrase) => counted(Noun, Value, Words), Phrase = is(Words).
look_phrase(Look, _, Variable, Values, Phrase), ( Look = number(_) ; Look = area_size(_) ) =>
    fd_set(Variable, Set), fdset_to_list(Set, All), ord_subtract(All, Values, Others),
    length(Values, Kept), length(Others, Gone),
    ( Kept =< Gone -> Start = '', Told = Values ; Start = 'not ', Told = Others ),
    maplist(number_text(Look), Told, Texts), listed(Texts, or, Numbers),
    atom_concat(Start, Numbers, Words), Phrase = is(Words).
look_phrase(_, Noun, _, [Value], Phrase) => counted(Noun, Value, Words), Phrase = has(Words).
look_phrase(_, Noun, _, Values, Phrase) =>
    listed(Values, or, Numbers), format(atom(Words), "~w ~ws", [Numbers, Noun]), Phrase = has(Words).

number_text(Look, Number, Text) :-
    ( Look = area_size(Number) -> Below is Number - 1, format(atom(Text), "over ~d", [Below]) ; Text = Number ).

counted(Noun, 0, Words) => atom_concat('no ', Noun, Words).
counted(Noun, 1, Words) =>
    ( sub_atom(Noun, 0, 1, _, First), memberchk(First, [a, e, i, o, u]) -> Article = 'an ' ; Article = 'a ' ),
    atom_concat(Article, Noun, Words).
counted(Noun, Count, Words) => format(atom(Words), "~d ~ws", [Count, Noun]).

group_text(Phrase-Subjects, Text) :-
    Phrase =.. [Verb, Words],
    ( Subjects = [_] -> Form = Verb ; memberchk(Verb-Form, [(is)-are, has-'each have']) ),
    listed(Subjects, and, Subject),
    atomic_list_concat([Subject, Form, Words], ' ', Text).

listed(Items, Word, Text) :-
    (   append(Most, [Last], Items), Most \== []
    ->  atomic_list_concat(Most, ', ', Start), atomic_list_concat([Start, Word, Last], ' ', Text)
    ;   atomic_list_concat(Items, Text)
    ).
