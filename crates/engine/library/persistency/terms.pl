% Files of terms that must read back as they were written, for library(persistency) and library(settings).
:- module('$stored_terms', [read_stored/2, stored_line/2]).

% A term that could not be read again is refused, since it would spoil the whole file.
stored_line(Term, Line) :-
    must_be(acyclic, Term),
    (   sub_term(Part, Term), blob(Part, Type), Type \== text, Type \== reserved_symbol
    ->  throw(error(permission_error(save, blob, Part), context(_, 'a handle lasts only as long as the process')))
    ;   format(string(Line), "~k.~n", [Term])
    ).

% A missing file has no terms.
read_stored(Path, Terms) :-
    ( exists_file(Path) -> read_file_to_terms(Path, Terms, [encoding(utf8),double_quotes(string)]) ; Terms = [] ).
