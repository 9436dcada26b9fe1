% What a term is, and what the loaded program has to do with it.
:- module(prolog_explain, [explain/1]).

%!  explain(@Term) is det.
%
%   Prints what kind of term this is. For a name or a predicate indicator it also prints the operators
%   and predicates that are meant, and the program's clauses that call those.
%
%       ?- explain(mod).
%          outputs("mod is an atom\nmod is an operator of type yfx and priority 400\n").
explain(Term) :-
    kind(Term, Kind), format("~p is ~w~n", [Term,Kind]),
    forall(( atom(Term), current_op(Priority, Type, user:Term) ),
           format("~q is an operator of type ~w and priority ~d~n", [Term,Type,Priority])),
    forall(distinct(Head, meant(Term, Head)), explain_predicate(Head)).

kind(Term, Kind) :-
    (   var(Term) -> Kind = 'a variable'
    ;   is_list(Term) -> length(Term, Length), format(atom(Kind), "a list of length ~d", [Length])
    ;   ground(Term), is_predicate_indicator(Term) -> Kind = 'a predicate indicator'
    ;   compound(Term) -> compound_name_arity(Term, _, Arity), format(atom(Kind), "a compound of arity ~d", [Arity])
    ;   member(Test-Kind, [atom-'an atom',integer-'an integer',float-'a float',rational-'a rational',string-'a string']),
        call(Test, Term)
    ->  true
    ;   Kind = 'a handle'
    ).

meant(Term, Home:Head) :-
    (   atom(Term) -> between(0, 12, Arity), functor(Head, Term, Arity), Module = user
    ;   ground(Term), is_predicate_indicator(Term), pi_head(Term, Qualified), strip_module(user:Qualified, Module, Head)
    ),
    predicate_property(Module:Head, defined), predicate_property(Module:Head, implementation_module(Home)).

explain_predicate(Home:Head) :-
    pi_head(Indicator, Home:Head), predicate_label(Indicator, Label),
    (   predicate_property(Home:Head, built_in) -> format("~w is built in~n", [Label])
    ;   predicate_property(Home:Head, file(File)), predicate_property(Home:Head, line_count(Line))
    ->  format("~w is defined at ~w:~d~n", [Label,File,Line])
    ;   format("~w is dynamic~n", [Label])
    ),
    forall(( caller(Home:Head, Reference), clause_name(Reference, Name) ), format("    called by the ~w~n", [Name])).

caller(Home:Head, Reference) :-
    module_property(Module, class(user)), current_predicate(_, Module:Caller), '$is_own'(Module:Caller, Module),
    clause(Module:Caller, Body, Reference),
    \+ \+ ( body_term_calls(Module:Body, Called), strip_module(Module:Called, Context, Goal), nonvar(Goal),
            Goal = Head, predicate_property(Context:Goal, implementation_module(Home)) ).
