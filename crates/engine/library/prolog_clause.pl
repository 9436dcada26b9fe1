% Where a clause stands in its source file.
:- module(prolog_clause, [clause_info/4, clause_info/5, clause_name/2, predicate_name/2]).

:- meta_predicate predicate_name(:, -).

%!  clause_info(+Reference, -File, -Positions, -Names) is semidet.
%!  clause_info(+Reference, -File, -Positions, -Names, +Options) is semidet.
%
%   The clause was loaded from File. Positions is what the read option `subterm_positions` gives for
%   its text there. Names is varnames(Name, ...) for the head's arguments, with `_` for each that is no
%   new variable, and then the other variables. The option is `variable_names(Pairs)`.
%
%       twice(N, f(M)) :- M is 2 * N.
%       ?- clause(twice(_, _), _, _Reference), clause_info(_Reference, _, _, Names).
%          Names = varnames('N', '_', 'M').
clause_info(Reference, File, Positions, Names) :- clause_info(Reference, File, Positions, Names, []).

clause_info(Reference, File, Positions, Names, Options) :-
    clause_property(Reference, file(File)), exists_file(File),
    '$clause_source'(Reference, Term, Pairs, _),
    clause_property(Reference, line_count(Line)), clause_property(Reference, module(Module)),
    setup_call_cleanup(open(File, read, Stream),
                       ( forall(between(2, Line, _), skip(Stream, 0'\n)), found(Stream, Line, Module, Term, Found) ),
                       close(Stream)),
    Positions = Found,
    option(variable_names(Pairs), Options, _),
    names(Term, Pairs, Names).

% Other clauses may come first on the line, or end there.
found(Stream, Line, Module, Term, Positions) :-
    line_count(Stream, Here), Here =< Line, \+ at_end_of_stream(Stream),
    (   read_term(Stream, Read, [subterm_positions(Found),module(Module),syntax_errors(quiet)]), Read =@= Term
    ->  Positions = Found
    ;   found(Stream, Line, Module, Term, Positions)
    ).

names(Term, Pairs, Names) :-
    head(Term, Head), Head =.. [_|Arguments],
    foldl(argument_name, Arguments, First, Pairs, Others),
    findall(Name, member(Name=_, Others), Later), append(First, Later, All),
    compound_name_arguments(Names, varnames, All).

head((Left :- _), Head) => head(Left, Head).
head((Left => _), Head) => head(Left, Head).
head((Left --> _), Head) => head(Left, Shown), extend_goal(Shown, [_,_], Head).
head((Left, _), Head) => head(Left, Head).
head(_:Left, Head) => head(Left, Head).
head(Left, Head) => Head = Left.

argument_name(Argument, Name, Pairs0, Pairs) :-
    (   select(Name=Variable, Pairs0, Pairs), Variable == Argument -> true ; Name = '_', Pairs = Pairs0 ).

%!  predicate_name(:Head, -Name) is det.
%!  clause_name(+Reference, -Name) is det.
%
%   Name is a string that tells a reader which predicate or clause is meant.
%
%       ?- assertz(seen(a), _Reference), clause_name(_Reference, Name).
%          Name = "1-st clause of seen/1".
predicate_name(Head, Name) :- pi_head(Indicator, Head), predicate_label(Indicator, Label), atom_string(Label, Name).

clause_name(Reference, Name) :-
    must_be(nonvar, Reference), nth_clause(Head, Number, Reference), predicate_name(Head, Predicate),
    ( nth1(Number, [st,nd], Ending) -> true ; Ending = th ),
    format(string(Name), "~d-~w clause of ~w", [Number,Ending,Predicate]).
