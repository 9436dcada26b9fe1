% `knave check`: finds a program's laws, and words what became of each.
:- module(law_check, [lint_program/1, law_report/5, program_clauses/2]).

:- use_module(lint).
:- use_module(protocol).
:- use_module(trial).
:- use_module(views).

% protocol(-Name, -Names, -Given, -Claim): a law that a library asks of the programs that use it.
:- multifile protocol/4.

% Scope is `files`, or `libraries` when it is a shipped rule file that is being checked.
lint_program(Scope) :- program_clauses(Scope, Predicates), lint(Predicates).

program_clauses(Scope, Predicates) :-
    findall(Line-((Module:Head)-References),
            (   own_module(Module),
                current_predicate(_, Module:Head), '$is_own'(Module:Head, Module),
                is_in_scope(Scope, Module:Head),
                findall(Reference, clause(Module:Head, _, Reference), References),
                predicate_property(Module:Head, line_count(Line))
            ),
            Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Predicates).

own_module(Module) :- module_property(Module, class(user)), \+ sub_atom(Module, 0, _, _, $).

own_clause(Scope, Head, Reference) :- is_in_scope(Scope, Head), clause(Head, _, Reference).

is_in_scope(Scope, Head) :-
    predicate_property(Head, file(File)),
    ( Scope == files -> \+ sub_atom(File, 0, _, _, 'library(') ; true ).

% law_report(+Scope, +States, +Bounds, -Verdict, -Text) has an answer for each law, as soon as it
% has been tried. Verdict is `holds`, `bounded` or `broken`.
law_report(Scope, _, Bounds, Verdict, Text) :-
    own_module(Module),
    '$is_own'(Module:law(_, _, _), Module),
    own_clause(Scope, Module:law(_, _, _), Reference),
    '$sited_clause'(Reference, _:Law, _, Names),
    Law = law(Name, Given, Claim),
    clause(Module:Law, Condition, Reference),
    % A rule for law/3 states a law for each answer of its body. If it has none, that is shown.
    (   catch(findall(Law-Names, Module:Condition, Laws), _, fail), Laws \== []
    ->  member(Law-Names, Laws), Cases = Given
    ;   Cases = ( Condition, fail )
    ),
    term_variables(Cases, Variables),
    include(is_among(Variables), Names, Shown),
    trial(Module, Cases, Claim, Bounds, Result),
    '$site_place'(Reference-none, Place),
    worded(Result, law(Name, Place, Shown, cases), Verdict, Text).
law_report(_, States, bounds(_, Seconds, Limit), Verdict, Text) :-
    is_game(user),
    ( protocol_law(user, Name, State, Claim) ; view_law(user, Name, State, Claim) ),
    trial(user, reachable_state(State), Claim, bounds(States, Seconds, Limit), Result),
    worded(Result, law(Name, none, ['State' = State], states), Verdict, Text),
    ( Result = broken(Reason)-_, Reason \= false(_) -> ! ; true ).
law_report(_, _, Bounds, Verdict, Text) :-
    protocol(Name, Names, Given, Claim),
    trial(user, Given, Claim, Bounds, Result),
    worded(Result, law(Name, none, Names, cases), Verdict, Text),
    ( Result = broken(Reason)-_, Reason \= false(_) -> ! ; true ).

is_among(Variables, Name = Value) :-
    \+ sub_atom(Name, 0, _, _, '_'),
    once(( member(Variable, Variables), Variable == Value )).

worded(End-Count, law(Name, Place, Names, Unit), Verdict, Text) :-
    (   End = unsettled(_) -> Verdict = bounded, Mark = unsure
    ;   ( End = broken(_) ; Count =:= 0 ) -> Verdict = broken, Mark = 'BROKEN'
    ;   End == all -> Verdict = holds, Mark = ok
    ;   Verdict = bounded, Mark = bounded
    ),
    with_output_to(string(Text),
                   (   format("~w~t~9|~w: ", [Mark, Name]),
                       summary(End, Count, Unit),
                       ( ( Verdict == broken ; Mark == unsure ) -> details(End, Place, Names) ; true )
                   )).

summary(broken(_), Count, Unit) :- !,
    Number is Count + 1, singular(Unit, One), format("fails on ~w ~d~n", [One, Number]).
summary(unsettled(_), Count, Unit) :- !,
    Number is Count + 1, singular(Unit, One),
    format("~w ~d leaves constraints pending, and knave cannot tell whether they can be met~n",
           [One, Number]).
summary(all, 0, _) :- !, format("has no cases, since its Given has no answer~n").
summary(Bound, 0, _) :- !, format("no case was finished before --~w ran out~n", [Bound]).
summary(all, 1, Unit) :- !, singular(Unit, One), format("holds in its 1 ~w~n", [One]).
summary(all, Count, Unit) :- format("holds in all ~d ~w~n", [Count, Unit]).
summary(cases, Count, Unit) :- !,
    format("no counterexample in the first ~d ~w; --~w stopped it~n", [Count, Unit, Unit]).
summary(Bound, Count, Unit) :-
    format("no counterexample in the first ~d ~w; --~w stopped it~n", [Count, Unit, Bound]).

singular(cases, case).
singular(states, state).

details(End, Place, Names) :-
    (   Place = place(_, _, Line)
    ->  tab(9), '$write_place'(Place), format(": ~s~n", [Line])
    ;   true
    ),
    (   ( End = broken(Reason) ; End = unsettled(_), Reason = End )
    ->  forall(( member(Name = Value, Names), nonvar(Value) ),
               ( text_with(Names, Value, Text), format("~t~9|~w = ~s~n", [Name, Text]) )),
        reason(Reason, Names)
    ;   true
    ).

reason(false(none), _) :- !.
reason(Reason, Names) :- tab(9), once(words(Reason, Names)), nl.

words(false(Format-Terms), Names) :-
    maplist(text_with(Names), Terms, Texts), format(Format, Texts).
words(unsettled(Goals), _) :-
    '$doubts_text'(Goals, Text), format("pending: ~s", [Text]).
words(endless(Limit), _) :- format("it did not end within ~d inferences", [Limit]).
words(raised(Ball), Names) :-
    ( Ball = error(_, _) -> message_to_string(Ball, Text) ; '$term_text'(Ball, Names, Text) ),
    format("it threw: ~s", [Text]).

text_with(Names, Term, Text) :-
    '$term_text'(Term, Names, Whole),
    ( sub_string(Whole, 0, 2000, _, Start) -> string_concat(Start, "...", Text) ; Text = Whole ).
