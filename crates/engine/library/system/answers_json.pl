% Part of answers.pl: an answer as one JSON object. docs/command-line.md gives the form.

write_json_answer(Bindings, Goals) :-
    (   acyclic_term(Bindings-Goals) -> true
    ;   throw(error(representation_error(acyclic_term), context(_, 'JSON has no cycles')))
    ),
    (   ground(Bindings-Goals) -> Names = []
    ;   groups(Bindings, Groups),
        foldl(group_names, Groups, Named, []),
        all_names(Bindings-Goals, Bindings, Named, Names)
    ),
    (   Goals == [] -> Members = Bindings
    ;   maplist(goal_text(Names), Goals, Texts), append(Bindings, [residuals=Texts], Members)
    ),
    \+ \+ ( maplist(name_variable, Names), '$write_json'(json(Members)) ).

name_variable(Name=json([variable=Name])).

goal_text(Names, Goal, Text) :-
    write_options(whole, Options),
    format(string(Text), "~W", [Goal,[variable_names(Names)|Options]]).
