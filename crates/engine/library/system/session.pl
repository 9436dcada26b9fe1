% What a program can ask about, or add to, a person's session.
:- module('$session',
          [ compiling/0, noprotocol/0, notrace/1, protocol/1, protocola/1, protocolling/1, require/1,
            residual_goals/1, source_file/2, version/0, version/1
          ]).

:- meta_predicate notrace(0), require(:), residual_goals(//), source_file(:, ?).

%!  protocol(+File) is det.
%!  protocola(+File) is det.
%!  noprotocol is det.
%!  protocolling(-File) is semidet.
%
%   Start copying the queries of the prompt, and all that goes to standard output and standard error,
%   to File; the same, after what File has; stop; and ask where the copy goes.
%
%       ?- protocolling(_).
%          false.
protocol(File) :- start_protocol(File, write).

protocola(File) :- start_protocol(File, append).

start_protocol(File, Mode) :- noprotocol, open(File, Mode, Stream), '$start_protocol'(Stream).

noprotocol :- ( '$protocol'(Stream) -> close(Stream) ; true ).

protocolling(File) :- '$protocol'(Stream), stream_property(Stream, file_name(File)).

:- dynamic banner/1.

%!  version is det.
%!  version(+Message) is det.
%
%   Print knave's version as an informational message, and add a Message to print after it.
version :-
    current_prolog_flag(knave_version, Version),
    print_message(informational, format("knave ~w", [Version])),
    forall(banner(Message), print_message(informational, Message)).

version(Message) :- must_be(nonvar, Message), assertz(banner(Message)).

%!  notrace(:Goal) is semidet.
%
%   Calls Goal once, with tracing off meanwhile.
%
%       ?- notrace(member(X, [a, b])).
%          X = a.
notrace(Goal) :- ( tracing -> setup_call_cleanup(notrace, once(Goal), trace) ; once(Goal) ).

%!  compiling is semidet.
%
%   A file is being compiled to a saved state, which knave never does.
%
%       ?- compiling.
%          false.
compiling :- fail.

%!  require(:Predicates) is det.
%
%   Loads the libraries of a list of `Name/Arity`. It is an error if one is defined nowhere.
%
%       ?- require([append/3, no_such_thing/2]).
%          existence_error(procedure, no_such_thing/2).
require(Qualified) :-
    strip_module(Qualified, Module, Predicates),
    must_be(ground, Predicates),
    ( is_list(Predicates) -> List = Predicates ; comma_list(Predicates, List) ),
    maplist(required(Module), List).

required(Module, Predicate) :-
    pi_head(Predicate, Head),
    ( predicate_property(Module:Head, defined) -> true ; existence_error(procedure, Predicate) ).

%!  source_file(:Head, ?File) is nondet.
%
%   The predicate of Head has a clause from File.
%
%       ?- source_file(append(_, _, _), File).
%          File = 'library(lists)'.
source_file(Head, File) :- predicate_property(Head, file(File)).

%!  residual_goals(:Grammar) is det.
%
%   Each answer at the prompt also shows the goals that Grammar describes. This is for constraints
%   that are kept elsewhere than in attributes.
residual_goals(Grammar) :-
    strip_module(Grammar, _, Plain), must_be(callable, Plain),
    '$show_residual_goals'(Grammar).
