% The standard module `logic`.

'logic.type'(Value, Type) :- type_of(Value, Found), Type = Found.

'logic.instantiated'(Value) :- nonvar(Value).

'logic.apply'(Relation, Arguments) :-
    listed(Arguments, Items),
    length(Items, Count),
    callee(Relation, Count, Goal),
    apply(Goal, Items).

'logic.listOf'(Template, Relation, Arguments, Answers) :-
    findall(Template, possibly('logic.apply'(Relation, Arguments)), Found),
    Answers = Found.

'logic.forall'(Condition, Arguments, Action, Others) :-
    forall(possibly('logic.apply'(Condition, Arguments)), surely('logic.apply'(Action, Others))).

'logic.functor'(Functor, Name, Size) :-
    (   var(Functor), atom(Name), integer(Size), Size >= 0, is_functor_name(Name)
    ->  compound_name_arity(Functor, Name, Size)
    ;   functor_parts(Functor, Name, Arguments), size(Arguments, Size)
    ).

% It must not be able to make one of the run-time's own terms.
is_functor_name(Name) :- forall(sub_atom(Name, _, 1, _, Character), char_type(Character, csym)).

'logic.size'(Functor, Size) :- functor_parts(Functor, _, Arguments), size(Arguments, Size).

'logic.get'(Functor, Position, Argument) :-
    functor_parts(Functor, _, Arguments),
    subtract(Position, 1, Before),
    get(Arguments, Before, Argument).

functor_parts(Functor, Name, Arguments) :-
    (   Functor == [] -> Name = 'Cons', Arguments = []
    ;   starts_list(Functor) -> Functor = [Head|Tail], Name = 'Cons', Arguments = [Head, Tail]
    ;   compound(Functor), type_of(Functor, 'Functor')
    ->  compound_name_arguments(Functor, Found, Arguments), Name = Found
    ;   expected('a functor', Functor)
    ).

'logic.toString'(Value, Text) :- text(Value, Found), Text = Found.

'logic.throw'(Ball) :- still_possible, ( var(Ball) -> expected('a value to throw', Ball) ; throw(Ball) ).

'logic.range'(Low, High, '..'(Low, High)).

'logic.halt' :- 'os.halt'.
