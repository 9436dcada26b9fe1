% Taking goals, heads and bodies apart, and putting them together.
:- module(prolog_code,
          [ body_term_calls/2, comma_list/2, extend_goal/3, head_name_arity/3, is_control_goal/1,
            is_predicate_indicator/1, mkconj/3, mkdisj/3, most_general_goal/2, pi_head/2,
            predicate_label/2, predicate_sort_key/2, semicolon_list/2
          ]).

:- meta_predicate body_term_calls(:, -).

%!  comma_list(?Conjunction, ?Goals) is semidet.
%!  semicolon_list(?Disjunction, ?Goals) is semidet.
%
%   Goals, which is never empty, lists the parts of a term made with `,` or with `;`.
%
%       ?- comma_list(((a, b), c), Goals), semicolon_list(Either, Goals).
%          Goals = [a,b,c], Either = (a ; b ; c).
comma_list(Conjunction, Goals) :- operands(',', Conjunction, Goals).
semicolon_list(Disjunction, Goals) :- operands(;, Disjunction, Goals).

operands(Operator, Term, Goals) :-
    (   var(Term), nonvar(Goals)
    ->  must_be(list, Goals), Goals = [First|Rest], joined(Rest, First, Operator, Term)
    ;   parts(Operator, Term, Goals, [])
    ).

joined([], Last, _, Last).
joined([Next|Rest], First, Operator, Term) :-
    Term =.. [Operator,First,Later],
    joined(Rest, Next, Operator, Later).

parts(Operator, Term, Goals, Tail) :-
    (   compound(Term), compound_name_arguments(Term, Operator, [Left,Right])
    ->  parts(Operator, Left, Goals, Middle), parts(Operator, Right, Middle, Tail)
    ;   Goals = [Term|Tail]
    ).

%!  mkconj(+First, +Second, -Conjunction) is det.
%!  mkdisj(+Either, +Or, -Disjunction) is det.
%
%   Join two goals, leaving out a needless `true`, or `fail` and `false`.
%
%       ?- mkconj(true, a, Both), mkdisj(a, b, Either).
%          Both = a, Either = (a ; b).
mkconj(First, Second, Conjunction) :- join([true], First, Second, (First, Second), Conjunction).
mkdisj(Either, Or, Disjunction) :- join([fail,false], Either, Or, (Either ; Or), Disjunction).

join(Neutral, Left, Right, Both, Joined) :-
    (   atom(Left), memberchk(Left, Neutral) -> Joined = Right
    ;   atom(Right), memberchk(Right, Neutral) -> Joined = Left
    ;   Joined = Both
    ).

%!  pi_head(?Indicator, ?Head) is det.
%
%   Head is a goal for `Name/Arity` or `Name//Arity`. Either may have a module.
%
%       ?- pi_head(word//1, Head), pi_head(Indicator, lists:Head).
%          Head = word(_, _, _), Indicator = lists:word/3.
pi_head(Indicator, Head) :-
    (   ( subsumes_term(_:_, Indicator) ; subsumes_term(_:_, Head) )
    ->  Indicator = Module:Inner, Head = Module:Plain, pi_head(Inner, Plain)
    ;   subsumes_term(_//_, Indicator)
    ->  Indicator = Name//Shown, Arity is Shown + 2, head_name_arity(Head, Name, Arity)
    ;   Indicator = Name/Arity, head_name_arity(Head, Name, Arity)
    ).

%!  head_name_arity(?Head, ?Name, ?Arity) is det.
%
%   As functor/3, where Head and Name may have a module.
head_name_arity(Head, Name, Arity) :-
    (   ( subsumes_term(_:_, Head) ; subsumes_term(_:_, Name) )
    ->  Head = Module:Plain, Name = Module:Inner, head_name_arity(Plain, Inner, Arity)
    ;   compound(Head) -> compound_name_arity(Head, Name, Arity)
    ;   functor(Head, Name, Arity)
    ).

%!  most_general_goal(+Goal, -General) is det.
%
%   General is Goal with a new variable for each argument.
most_general_goal(Goal, General) :-
    head_name_arity(Goal, Name, Arity),
    head_name_arity(General, Name, Arity).

%!  extend_goal(+Closure, +Arguments, -Goal) is det.
%
%   Goal is Closure with Arguments added.
%
%       ?- extend_goal(lists:append([a]), [[b],Both], Goal).
%          Goal = lists:append([a], [b], Both).
extend_goal(Closure, Arguments, Goal) :-
    (   var(Closure) -> Goal =.. [call,Closure|Arguments]
    ;   Closure = Module:Plain -> Goal = Module:Inner, extend_goal(Plain, Arguments, Inner)
    ;   must_be(callable, Closure),
        Closure =.. Given,
        append(Given, Arguments, Parts),
        Goal =.. Parts
    ).

%!  is_control_goal(@Goal) is semidet.
%!  is_predicate_indicator(+Term) is semidet.
%
%   Goal is a conjunction, disjunction, condition or negation. Term is `Name/Arity` or `Name//Arity`,
%   perhaps with a module.
%
%       ?- is_control_goal(\+ a), is_predicate_indicator(lists:append/3).
%          true.
is_control_goal(Goal) :-
    nonvar(Goal), \+ \+ memberchk(Goal, [(_, _),(_ ; _),'|'(_, _),(_ -> _),(_ *-> _),\+ _]).

is_predicate_indicator(Term) :-
    strip_module(Term, _, Plain), must_be(nonvar, Plain),
    ( Plain = Name/Arity -> true ; Plain = Name//Arity ),
    atom(Name), integer(Arity), Arity >= 0.

%!  body_term_calls(:Body, -Goal) is nondet.
%
%   Goal is Body, or a goal inside it, through control constructs and meta-predicates.
%
%       ?- findall(Goal, body_term_calls(\+ once(a), Goal), Goals).
%          Goals = [\+ once(a),once(a),a].
body_term_calls(Context:Body, Goal) :- calls(Body, Context, Context, Goal).

calls(Qualified, Outer, Context, Goal) :-
    strip_module(Outer:Qualified, Module, Body),
    (   ( Module == Context -> Goal = Body ; Goal = Module:Body )
    ;   compound(Body), inner_goal(Module:Body, Inner), calls(Inner, Module, Context, Goal)
    ).

inner_goal(Module:Body, Inner) :-
    (   is_control_goal(Body) -> arg(_, Body, Inner)
    ;   predicate_property(Module:Body, meta_predicate(Modes)),
        arg(Position, Modes, Mode), arg(Position, Body, Argument), callable(Argument),
        (   Mode == (^) -> unquantified(Argument, Inner)
        ;   ( Mode == (//) -> \+ is_list(Argument), Count = 2 ; integer(Mode), Count = Mode ),
            length(Extra, Count), extend_goal(Argument, Extra, Inner)
        )
    ).

unquantified(Term, Goal) :- ( nonvar(Term), Term = _^Inner -> unquantified(Inner, Goal) ; Goal = Term ).

%!  predicate_label(+Indicator, -Label) is det.
%!  predicate_sort_key(+Indicator, -Name) is det.
%
%   Label is Indicator as an atom, without a module that is `user` or a library. Name is its name.
%
%       ?- predicate_label(user:solve/2, Label).
%          Label = 'solve/2'.
predicate_label(Indicator, Label) :-
    predicate_sort_key(Indicator, _),
    (   Indicator = Module:Plain,
        ( Module == user ; module_property(Module, class(Class)), Class \== user )
    ->  format(atom(Label), "~q", [Plain])
    ;   format(atom(Label), "~q", [Indicator])
    ).

predicate_sort_key(Indicator, Name) :-
    (   is_predicate_indicator(Indicator) -> strip_module(Indicator, _, Plain), arg(1, Plain, Name)
    ;   type_error(predicate_indicator, Indicator)
    ).
