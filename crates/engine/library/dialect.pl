% Which Prolog a file was written for.
:- module(prolog_dialect, [expects_dialect/1]).

%!  expects_dialect(+Dialect) is det.
%
%   Says that the file is for Dialect. knave has only `swi`.
%
%       ?- expects_dialect(sicstus).
%          domain_error(dialect, sicstus).
expects_dialect(Dialect) :-
    must_be(atom, Dialect),
    (   Dialect == swi -> true
    ;   Reason = "knave does not have emulations of other systems",
        throw(error(domain_error(dialect, Dialect), context(expects_dialect/1, Reason)))
    ).
