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
    % The key is in lower case, so it is no variable's name.
    (   Goals == [] -> Members = Bindings
    ;   maplist(goal_text(Names), Goals, Texts), append(Bindings, [residuals=Texts], Members)
    ),
    maplist(attach_name, Names),
    write_object(Members).

attach_name(Name=Variable) :- put_attr(Variable, '$answers', Name).

goal_text(Names, Goal, Text) :-
    write_options(whole, Options),
    format(string(Text), "~W", [Goal,[variable_names(Names)|Options]]).

write_separated([], _).
write_separated([First|Items], Writer) :-
    call(Writer, First),
    forall(member(Item, Items), ( put(','), call(Writer, Item) )).

write_object(Members) :- put('{'), write_separated(Members, write_member), put('}').

write_member(Key=Value) :- write_string(Key), put(:), write_json(Value).

write_json(Term) :-
    (   get_attr(Term, '$answers', Name) -> write_object([variable=Name])
    ;   is_list(Term) -> put('['), write_separated(Term, write_json), put(']')
    ;   compound(Term)
    ->  compound_name_arguments(Term, Functor, Arguments),
        write_object([functor=Functor,arguments=Arguments])
    ;   ( integer(Term) ; float(Term), abs(Term) < inf ) -> put(Term)
    ;   write_string(Term)
    ).

write_string(Atomic) :-
    format(codes(Codes), "~w", [Atomic]),
    put('"'), maplist(write_code, Codes), put('"').

write_code(Code) :-
    (   ( Code =:= 0'" ; Code =:= 0'\\ ) -> put(\), put_code(user_output, Code)
    ;   Code =:= 0'\n -> put('\\n')
    ;   Code < 32 -> High is Code // 16, Low is Code mod 16,
        format(user_output, "\\u00~16r~16r", [High,Low])
    ;   put_code(user_output, Code)
    ).
