% Predicates over cyclic terms. The declared predicate keeps a list of its calls that are under way,
% and its clauses are loaded under another name.
:- module(coinduction, [(coinductive)/1, op(1150, fx, coinductive)]).

% declared(Head, Module, Renamed) belongs to the file that declares it.
:- multifile declared/3.

%!  coinductive(+Predicates) is det.
%
%   A directive, before the clauses of Predicates. A call of one also succeeds by unifying with a call
%   that it is part of the proof of.
%
%       :- coinductive bits/1.
%       bits([Bit|Bits]) :- between(0, 1, Bit), bits(Bits).
%       ?- _Stream = [0,1|_Stream], once(bits(_Stream)).
%          true.
coinductive(Predicates) :-
    (   prolog_load_context(module, Module) -> true
    ;   throw(error(context_error(nodirective, coinductive(Predicates)), _))
    ),
    comma_list(Predicates, Nested), flatten(Nested, Indicators),
    maplist(declare(Module), Indicators).

declare(Context, Qualified) :-
    strip_module(Context:Qualified, Module, Indicator),
    ( is_predicate_indicator(Indicator) -> pi_head(Indicator, Head) ; type_error(predicate_indicator, Indicator) ),
    Head =.. [Name|Arguments],
    atom_concat('coinductive ', Name, Hidden),
    Renamed =.. [Hidden|Arguments],
    format(atom(Key), "$ancestors ~q", [Module:Indicator]),
    compile_aux_clauses([ coinduction:declared(Head, Module, Renamed),
                          Module:(Head :- coinduction:proved(Key, Head, Module:Renamed))
                        ]).

proved(Key, Goal, ByClauses) :-
    ( nb_current(Key, Ancestors) -> true ; Ancestors = [] ),
    (   member(Goal, Ancestors)
    ;   b_setval(Key, [Goal|Ancestors]), call(ByClauses), b_setval(Key, Ancestors)
    ).

renamed((Head :- Body), Module, Clause) => renamed(Head, Module, New), Clause = (New :- Body).
renamed((Left --> Right), Module, Clause) =>
    dcg_translate_rule((Left --> Right), Rule), renamed(Rule, Module, Clause).
renamed(Head, Module, New) => callable(Head), once(declared(Head, Module, New)).

:- multifile system:term_expansion/2.
:- dynamic system:term_expansion/2.

system:term_expansion(Term, Clause) :-
    prolog_load_context(module, Module), once(declared(_, Module, _)), renamed(Term, Module, Clause).
