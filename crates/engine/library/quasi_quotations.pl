% Text in another language inside Prolog, as in `{|Syntax||Text|}`, which is parsed as it is read.
:- module(quasi_quotations,
          [ phrase_from_quasi_quotation/2, quasi_quotation_syntax/1, quasi_quotation_syntax_error/1,
            with_quasi_quotation_input/3
          ]).

:- meta_predicate phrase_from_quasi_quotation(//, +), quasi_quotation_syntax(4),
                  with_quasi_quotation_input(+, -, 0).

:- multifile '$quotations':syntax/2.
:- dynamic '$quotations':syntax/2.

%!  quasi_quotation_syntax(:Name) is det.
%
%   From now on, `{|Name(Arguments...)||Text|}` reads as the Result of
%   `Name(Content, Arguments, VariableNames, Result)`. VariableNames are those of the whole term.
%
%       ?- assertz((backward(_Codes, _, _, _Word) :- reverse(_Codes, _Back), atom_codes(_Word, _Back))),
%          quasi_quotation_syntax(backward), term_string(Term, "{|backward||evank|}").
%          Term = knave.
quasi_quotation_syntax(Qualified) :-
    strip_module(Qualified, Module, Name),
    must_be(atom, Name),
    ( '$quotations':syntax(Module, Name) -> true ; assertz('$quotations':syntax(Module, Name)) ).

%!  with_quasi_quotation_input(+Content, -Stream, :Goal) is semidet.
%
%   Calls Goal once, while Stream reads the text of a quasi-quotation.
with_quasi_quotation_input(Content, Stream, Goal) :-
    setup_call_cleanup(open_string(Content, Stream), once(Goal), close(Stream)).

%!  phrase_from_quasi_quotation(:Grammar, +Content) is det.
%
%   Grammar describes the codes of a quasi-quotation. It is a syntax error if it does not.
phrase_from_quasi_quotation(Grammar, Content) :-
    ( phrase(Grammar, Content) -> true ; quasi_quotation_syntax_error(unknown_parse_error) ).

%!  quasi_quotation_syntax_error(+What).
%
%   Raises `syntax_error(What)`.
quasi_quotation_syntax_error(What) :- throw(error(syntax_error(What), _)).
