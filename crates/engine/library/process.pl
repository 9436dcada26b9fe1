% Running other programs. No shell reads their arguments.
:- module(process,
          [ is_process/1, process_create/3, process_group_kill/1, process_group_kill/2, process_id/1,
            process_id/2, process_kill/1, process_kill/2, process_release/1, process_wait/2,
            process_wait/3
          ]).

%!  process_create(+Program, +Arguments, +Options) is det.
%
%   Starts Program, which is a file, or `path(Name)` for one on the PATH. An argument is atomic,
%   `file(Specification)`, or a list of those to be joined. Options:
%
%   - `stdin(How)`, `stdout(How)` and `stderr(How)`: `std`, `null`, `stream(Stream)`, or
%     `pipe(Stream)` for a new stream, which `pipe(Stream, Properties)` passes to set_stream/2.
%   - `cwd(Directory)`; `environment(Pairs)` to add each Name=Value, or `env(Pairs)` for only those.
%   - `detached(true)`: in a process group of its own.
%   - `process(Id)`: for process_wait/2. Without it, the call waits for the end, or else closing the
%     last pipe does, and any status but 0 is an error.
process_create(Program, Arguments, Options) :-
    exe_options(How),
    absolute_file_name(Program, File, How),
    must_be(list, Arguments),
    maplist(argument, Arguments, Texts),
    must_be(list, Options),
    foldl(plain_option, Options, Plain, Pipes, []),
    '$process_create'(File, Texts, Plain),
    forall(( member(Stream-Properties, Pipes), member(Property, Properties) ),
           set_stream(Stream, Property)).

exe_options([access(execute), extensions(Extensions)]) :-
    ( current_prolog_flag(windows, true) -> Extensions = [exe, com, ''] ; Extensions = [''] ).

argument(Argument, Text) :-
    (   is_list(Argument) -> maplist(part, Argument, Parts), atomic_list_concat(Parts, Text)
    ;   part(Argument, Text)
    ).

part(Part, Text) :-
    (   nonvar(Part), Part = file(File)
    ->  ( compound(File) -> absolute_file_name(File, Text, []) ; Text = File )
    ;   must_be(atomic, Part), Text = Part
    ).

plain_option(Option, Plain, Pipes0, Pipes) :-
    must_be(compound, Option),
    (   Option = cwd(Place)
    ->  directory(Place, Directory), Plain = cwd(Directory), Pipes0 = Pipes
    ;   Option =.. [Name, How], nonvar(How), How = pipe(Stream, Properties)
    ->  must_be(list, Properties), Plain =.. [Name, pipe(Stream)], Pipes0 = [Stream-Properties|Pipes]
    ;   Plain = Option, Pipes0 = Pipes
    ).

directory(Place, Directory) :-
    (   absolute_file_name(Place, Directory, [file_type(directory), file_errors(fail)]) -> true
    ;   existence_error(directory, Place)
    ).

%!  process_wait(+Id, -Status) is det.
%!  process_wait(+Id, -Status, +Options) is det.
%
%   Waits for a process to end with the Status `exit(Code)` or `killed(Signal)`. With
%   `timeout(Seconds)`, Status may be `timeout`.
process_wait(Id, Status) :- process_wait(Id, Status, []).

process_wait(Id, Status, Options) :-
    option(timeout(Limit), Options, infinite),
    ( Limit == infinite -> Seconds is inf ; Seconds = Limit ),
    '$process_wait'(Id, Seconds, Status).

%!  process_kill(+Id) is det.
%!  process_kill(+Id, +Signal) is det.
%
%   Sends a Signal, by its number or its name, to a process of process_create/3 that has not been
%   waited for. The default is `term`.
process_kill(Id) :- process_kill(Id, term).

process_kill(Id, Signal) :- '$process_kill'(Id, Signal, false).

%!  process_group_kill(+Id) is det.
%!  process_group_kill(+Id, +Signal) is det.
%
%   As process_kill/2, for a detached process and all that it has started.
process_group_kill(Id) :- process_group_kill(Id, term).

process_group_kill(Id, Signal) :- '$process_kill'(Id, Signal, true).

%!  process_release(+Id) is det.
%
%   Waits for a process, whatever its status.
process_release(Id) :- process_wait(Id, _).

%!  is_process(@Term) is semidet.
%
%   Term could be the id of a process.
%
%       ?- is_process(self).
%          false.
is_process(Term) :- integer(Term), Term > 0.

%!  process_id(-Number) is det.
%!  process_id(+Id, -Number) is det.
%
%   Number is the system's for this process, or for another.
process_id(Number) :- current_prolog_flag(pid, Number).

process_id(Id, Id) :- must_be(positive_integer, Id).
