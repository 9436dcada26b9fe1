% Prints clauses and whole predicates as source text.
:- module(listing,
          [ listing/0, listing/1, listing/2, portray_clause/1, portray_clause/2, portray_clause/3
          ]).

:- meta_predicate listing(:), listing(:, +), portray_clause(+, +, :).

:- include(listing/layout).

%!  portray_clause(+Clause) is det.
%!  portray_clause(+Stream, +Clause) is det.
%!  portray_clause(+Stream, +Clause, +Options) is det.
%
%   Writes Clause with a goal a line and a full stop, so that it can be read back. Variables are
%   called A, B and so on, or `_` if they occur once. Options are those of write_term/2, and
%   `indent(Columns)`.
%
%       ?- portray_clause((likes(X, _) :- person(X), \+ sad(X))).
%          outputs("likes(A, _) :-\n    person(A),\n    \\+ sad(A).\n").
portray_clause(Clause) :- current_output(Stream), portray_clause(Stream, Clause, user:[]).

portray_clause(Stream, Clause) :- portray_clause(Stream, Clause, user:[]).

portray_clause(Stream, Clause, Module:Options) :-
    must_be(list, Options),
    (   memberchk(variable_names(Names), Options) -> true ; Names = [] ),
    (   memberchk(indent(Indent), Options) -> true ; Indent = 0 ),
    exclude(names_option, Options, Given),
    append([portray(true), numbervars(true), quoted(true), spacing(next_argument)], Given, All),
    copy_term_nat(Clause-Names, Copy-CopiedNames),
    name_variables(Copy, CopiedNames),
    (   is_stream(Stream), stream_property(Stream, encoding(Encoding)),
        memberchk(Encoding, [ascii,iso_latin_1,octet])
    ->  % Only the stream itself knows which characters need an escape.
        with_output_to(Stream, clause_text(Copy, Indent, style(Module, All)))
    ;   with_output_to(string(Text), clause_text(Copy, Indent, style(Module, All))),
        write(Stream, Text)
    ).

names_option(variable_names(_)).

clause_text(Clause, Indent, Style) :-
    tab(Indent),
    (   cyclic_term(Clause)
    ->  flat(Clause, 1200, Style)
    ;   clause_layout(Clause, Indent, Style)
    ),
    write_term('', [partial(true), fullstop(true), nl(true)]).

name_variables(Term, Names) :-
    maplist(give_name, Names),
    (   cyclic_term(Term) -> Singletons = [] ; term_singletons(Term, Singletons) ),
    maplist(=('$VAR'('_')), Singletons),
    term_variables(Term, Variables),
    foldl(give_letter(Names), Variables, 0, _).

give_name(Name = Variable) :- ignore(Variable = '$VAR'(Name)).

give_letter(Taken, Variable, Number0, Number) :-
    format(atom(Name), "~w", ['$VAR'(Number0)]),
    Number1 is Number0 + 1,
    (   memberchk(Name = _, Taken)
    ->  give_letter(Taken, Variable, Number1, Number)
    ;   Variable = '$VAR'(Name), Number = Number1
    ).

%!  listing is det.
%!  listing(:What) is det.
%!  listing(:What, +Options) is det.
%
%   Prints the declarations and clauses of What: a name, Name/Arity, Name//Arity or a list of
%   these. Without What, it prints every predicate of the module `user`. Static clauses keep the
%   variable names of their source, unless Options has `variable_names(generated)`.
%
%       ?- assertz(listed(1)), listing(listed/1).
%          outputs(":- dynamic listed/1.\n\nlisted(1).\n\n").
listing :-
    forall(( predicates(user, _, _, Heads),
             member(user:Head, Heads),
             \+ predicate_property(user:Head, multifile),
             \+ ( functor(Head, Name, _), sub_atom(Name, 0, _, _, $) )
           ),
           list_predicate(user:Head, [])).

listing(What) :- listing(What, []).

listing(Qualified, Options) :-
    strip_module(Qualified, Module, What),
    (   is_list(What)
    ->  forall(member(Each, What), listing(Module:Each, Options))
    ;   name_and_arity(What, Module, Home, Name, Arity),
        predicates(Home, Name, Arity, Heads),
        (   Heads == [] -> existence_error(procedure, What) ; true ),
        forall(member(Head, Heads), list_predicate(Head, Options))
    ).

name_and_arity(What, _, _, _, _) :- var(What), !, instantiation_error(What).
name_and_arity(Qualified/Arity, Module, Home, Name, Arity) :-
    !,
    strip_module(Module:Qualified, Home, Name).
name_and_arity(Qualified//Arguments, Module, Home, Name, Arity) :-
    !,
    strip_module(Module:Qualified, Home, Name),
    (   var(Arguments) -> true ; Arity is Arguments + 2 ).
name_and_arity(Name, Module, Module, Name, _) :- atom(Name), !.
name_and_arity(Head, Module, Module, Name, Arity) :-
    must_be(callable, Head),
    functor(Head, Name, Arity).

% Heads are qualified by the module that defines each predicate.
predicates(Module, Name, Arity, Heads) :-
    findall(Name/Arity-(Home:Head), predicate(Module, Name, Arity, Home, Head), Pairs),
    sort(1, @<, Pairs, Sorted),
    pairs_values(Sorted, Heads).

predicate(Module, Name, Arity, Home, Head) :-
    atom(Name),
    % current_predicate/1 knows no built-in or autoloaded predicates; none has more arguments.
    (   var(Arity) -> between(0, 12, Arity) ; true ),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, defined),
    home(Module:Head, Home).
predicate(Module, Name, Arity, Home, Head) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    home(Module:Head, Home).

home(Module:Head, Home) :-
    (   predicate_property(Module:Head, imported_from(Home)) -> true ; Home = Module ).

list_predicate(Module:Head, _) :-
    predicate_property(Module:Head, foreign),
    !,
    functor(Head, Name, Arity),
    format("%   Foreign: ~q~n~n", [Name/Arity]).
list_predicate(Module:Head, Options) :-
    findall(Declaration, declaration(Module:Head, Declaration), Declarations),
    forall(member(Keyword-What, Declarations), format(":- ~w ~q.~n", [Keyword, What])),
    (   Declarations == [] -> true ; nl ),
    source_clauses(Module:Head, Options, Sources),
    current_output(Stream),
    forall(( clause(Module:Head, _, Reference), instance(Reference, Clause) ),
           (   (   member(Source-Names, Sources), Source =@= Clause
               ->  Source = Clause
               ;   Names = []
               ),
               portray_clause(Stream, Clause, Module:[variable_names(Names)])
           )),
    nl.

declaration(Module:Head, Keyword-Name/Arity) :-
    functor(Head, Name, Arity),
    member(Property-Keyword, [(dynamic)-(dynamic), tabled-(table), (multifile)-(multifile)]),
    predicate_property(Module:Head, Property).
declaration(Head, (meta_predicate)-Declaration) :-
    predicate_property(Head, meta_predicate(Declaration)).

% Compiled clauses have no variable names, so these are read again from the file.
source_clauses(Module:Head, Options, Sources) :-
    (   \+ memberchk(variable_names(generated), Options),
        \+ predicate_property(Module:Head, dynamic),
        predicate_property(Module:Head, file(File)),
        catch(access_file(File, read), error(permission_error(_, sandboxed, _), _), fail)
    ->  setup_call_cleanup(open(File, read, Stream),
                           findall(Source, source_clause(Stream, Module:Head, Source), Sources),
                           close(Stream))
    ;   Sources = []
    ).

source_clause(Stream, Module:Head, Clause-Names) :-
    repeat,
    read_term(Stream, Clause, [variable_names(Names), module(Module), syntax_errors(quiet)]),
    (   Clause == end_of_file -> !, fail ; true ),
    Names \== [],
    (   Clause = (Own :- _) -> true ; Own = Clause ),
    \+ Own \= Head.
