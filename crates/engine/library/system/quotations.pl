% What the reader does with a quasi-quotation. library(quasi_quotations) declares their syntaxes.
:- module('$quotations', ['$expand_quotations'/2]).

% The predicate Name/4 of Module is a syntax.
:- multifile syntax/2.
:- dynamic syntax/2.

'$expand_quotations'(Module, Quotations) :- maplist(expanded(Module), Quotations).

expanded(Module, quasi_quotation(Qualified, Codes, Names, Result)) :-
    strip_module(Module:Qualified, Context, Syntax),
    (   compound(Syntax) -> compound_name_arguments(Syntax, Name, Arguments)
    ;   atom(Syntax) -> Name = Syntax, Arguments = []
    ;   refuse(invalid_quasi_quotation_syntax(Syntax), 'a quasi-quotation starts with the name of its syntax')
    ),
    functor(Head, Name, 4),
    (   predicate_property(Context:Head, implementation_module(Home)), syntax(Home, Name)
    ->  call(Home:Name, Codes, Arguments, Names, Result)
    ;   format(atom(Words), "~q is not the syntax of a quasi-quotation; quasi_quotation_syntax/1 declares one", [Name]),
        refuse(unknown_quasi_quotation_syntax(Name, Context), Words)
    ).

refuse(What, Words) :- throw(error(syntax_error(What), context(_, Words))).
