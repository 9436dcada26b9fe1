% Dynamic predicates that outlast the process. Each module may attach one file, a journal to which
% every change is added as a term, before it is made in memory. SWI-Prolog reads the same files.
%
% An engine holds a shared lock on FILE.lock while it has the journal open, and a collection, which
% replaces the journal, needs that lock alone. So nobody writes to a file that has been replaced.
:- module(persistency,
          [ current_persistent_predicate/1, db_attach/2, db_attached/1, db_detach/0, db_sync/1,
            db_sync_all/1, (persistent)/1, op(1150, fx, persistent)
          ]).

:- use_module(library(persistency/terms)).

:- meta_predicate current_persistent_predicate(:), db_attach(:, +), db_attached(:), db_sync(:).
:- module_transparent db_detach/0.

% declared(Module, Head) belongs to the file that declares it.
:- multifile declared/2.
% attached(Module, File, Path, Sync), journal(Module, Stream, Start) while that is open, where Start is the
% size that it had before, lock(Module, Stream) for as long, and seen(Module, Stamp) for a state of the
% file that is all in memory.
:- dynamic attached/4, journal/3, lock/2, seen/2.

%!  persistent(+Declarations) is det.
%
%   A directive. `:- persistent score(name:atom, points:integer).` makes score/2 dynamic, and defines
%   assert_score/2, asserta_score/2, retract_score/2 and retractall_score/2, which also write to the
%   module's file. The types are those of must_be/2.
%
%       :- persistent score(name:atom, points:integer).
%       ?- db_attach('scores.db', []), assert_score(ann, 3), db_detach,
%          db_attach('scores.db', []), score(Name, Points).
%          Name = ann, Points = 3.
persistent(Declarations) :-
    (   prolog_load_context(module, Module) -> true
    ;   throw(error(context_error(nodirective, persistent(Declarations)), _))
    ),
    comma_list(Declarations, Templates),
    maplist(declare(Module), Templates).

declare(Module, Template) :-
    must_be(callable, Template),
    Template =.. [Name|Fields],
    same_length(Fields, Values), Fact =.. [Name|Values], length(Values, Arity),
    foldl(and_check, Fields, Values, true, Checks),
    dynamic(Module:Name/Arity),
    findall((Head :- Body),
            (   member(Action-First, [assert-Checks,asserta-Checks,retract-true,retractall-true]),
                atomic_list_concat([Action,Name], '_', Changer), Head =.. [Changer|Values],
                mkconj(First, persistency:change(Action, Module, Fact), Body)
            ),
            Clauses),
    compile_aux_clauses([persistency:declared(Module, Fact)|Clauses]).

and_check(Field, Value, Checks0, Checks) :-
    ( subsumes_term(_:_, Field) -> Field = _:Type ; Type = any ),
    mkconj(Checks0, error:must_be(Type, Value), Checks).

% The file and the facts must change together, whatever other threads do.
locked(Goal) :- with_mutex('$persistency', Goal).

change(Action, Module, Fact) :-
    ( Action == retract -> call(Module:Fact) ; true ),
    locked(changed(Action, Module, Fact)).

changed(assert, Module, Fact) :- note(Module, assert(Fact)), assertz(Module:Fact).
changed(asserta, Module, Fact) :- note(Module, asserta(Fact)), asserta(Module:Fact).
changed(retract, Module, Fact) :-
    \+ \+ Module:Fact, note(Module, retract(Fact)), ignore(retract(Module:Fact)).
changed(retractall, Module, Fact) :-
    aggregate_all(count, Module:Fact, Count),
    ( Count =:= 0 -> true ; note(Module, retractall(Fact, Count)), retractall(Module:Fact) ).

note(Module, Entry) :-
    ( attached(Module, _, Path, Sync) -> true ; existence_error(db_file, Module) ),
    stored_line(Entry, Line),
    ( journal(Module, Stream, _) -> true ; open_journal(Module, Path, Stream) ),
    write(Stream, Line),
    ( Sync == flush -> flush_output(Stream) ; Sync == close -> sync(close, Module) ; true ).

open_journal(Module, Path, Stream) :-
    lock_file(Path, File),
    ( exists_file(File) -> true ; open(File, append, New), close(New) ),
    open(File, read, Lock, [type(binary),lock(shared),'$own_lock'(true)]), assertz(lock(Module, Lock)),
    catch(( sync(reload, Module), continue_journal(Module, Path, Stream) ), Error, ( unlock(Module), throw(Error) )).

unlock(Module) :- forall(retract(lock(Module, Lock)), close(Lock)).

lock_file(Path, File) :- target(Path, Target), atom_concat(Target, '.lock', File).

target(Path, Target) :- ( read_link(Path, _, Target) -> true ; Target = Path ).

% An editor may have left the last line without its end.
continue_journal(Module, Path, Stream) :-
    ( exists_file(Path) -> size_file(Path, Start) ; Start = 0 ),
    (   Start =:= 0 -> get_time(Now), stored_line(created(Now), Opening)
    ;   ends_line(Path) -> Opening = ""
    ;   Opening = "\n"
    ),
    open(Path, append, Stream, [encoding(utf8)]),
    assertz(journal(Module, Stream, Start)),
    write(Stream, Opening).

ends_line(Path) :-
    setup_call_cleanup(open(Path, read, Stream, [type(binary)]),
                       ( seek(Stream, -1, eof, _), peek_byte(Stream, 0'\n) ),
                       close(Stream)).

%!  db_attach(:File, +Options) is det.
%!  db_attached(:File) is semidet.
%!  db_detach is det.
%
%   Makes File the module's journal, and loads it if it exists. After each change it is flushed, or
%   with `sync(close)` closed, or with `sync(none)` neither. db_detach/0 forgets the file and its facts.
db_attach(Module:File, Options) :-
    option(sync(Sync), Options, flush), must_be(oneof([flush,close,none]), Sync),
    absolute_file_name(File, Path),
    locked(attach(Module, File, Path, Sync)).

attach(Module, File, Path, Sync) :-
    (   attached(Module, _, Other, _), Other \== Path -> permission_error(attach, db, File)
    ;   retract(attached(Module, _, _, _)) -> true
    ;   attached(_, _, Taken, _), same_file(Taken, Path) -> permission_error(attach, db, File)
    ;   load(Module, Path)
    ),
    assertz(attached(Module, File, Path, Sync)).

db_attached(Module:File) :- attached(Module, File, _, _).

db_detach :- context_module(Module), db_sync(Module:detach).

% The whole file is read and checked first, so that a bad one changes nothing, and no other thread sees
% it half loaded.
load(Module, Path) :-
    stamp(Path, Stamp),
    read_stored(Path, Entries),
    maplist(replay_goal(Module, Path), Entries, Goals),
    transaction(( ( Stamp == none -> true ; forget_facts(Module) ), maplist(ignore, Goals) )),
    now_seen(Module, Stamp).

replay_goal(Module, Path, Entry, Goal) :-
    (   subsumes_term(created(_), Entry) -> Goal = true
    ;   nonvar(Entry), replay(Entry, Fact, Change), callable(Fact), \+ \+ declared(Module, Fact)
    ->  Goal =.. [Change,Module:Fact]
    ;   format(atom(Words), "~w has an entry for no persistent predicate of this module", [Path]),
        throw(error(domain_error(persistent_entry, Entry), context(_, Words)))
    ).

replay(assert(Fact), Fact, assertz).
replay(asserta(Fact), Fact, asserta).
replay(retract(Fact), Fact, retract).
replay(retractall(Fact, _), Fact, retractall).

forget_facts(Module) :- forall(declared(Module, Fact), retractall(Module:Fact)).

stamp(Path, Stamp) :-
    ( exists_file(Path) -> time_file(Path, Time), size_file(Path, Size), Stamp = Time-Size ; Stamp = none ).

now_seen(Module, Stamp) :- retractall(seen(Module, _)), assertz(seen(Module, Stamp)).

%!  db_sync(:Action) is det.
%!  db_sync_all(+Action) is det.
%
%   For this module's file, or for every one: `reload` or `update` reads it again if it has changed;
%   `close` closes it until the next change; `detach` is db_detach/0; and `gc(Percent)` writes just the
%   present facts, if more than Percent of the entries are dead. `gc` is `gc(50)`, and `gc(always)`
%   does not count. While another process has the file open to write, it is only read again. An unbound
%   Action reloads, collects and closes.
db_sync(Module:Action) :-
    (   var(Action) -> Actions = [reload,gc,close]
    ;   memberchk(Action, [reload,update,close,detach,nop,gc,gc(_)]) -> Actions = [Action]
    ;   domain_error(db_sync, Action)
    ),
    locked(forall(( attached(Module, _, _, _), member(Each, Actions) ), sync(Each, Module))).

db_sync_all(Action) :- forall(attached(Module, _, _, _), db_sync(Module:Action)).

sync(nop, _).
% Another process may have added to the file while it was open here.
sync(close, Module) :-
    (   retract(journal(Module, Stream, Start))
    ->  byte_count(Stream, Written), retractall(seen(Module, _)), attached(Module, _, Path, _),
        call_cleanup(( close(Stream), stamp(Path, Stamp) ), unlock(Module)),
        ( Stamp = _-Size, Size =:= Start + Written -> now_seen(Module, Stamp) ; true )
    ;   true
    ).
sync(reload, Module) :-
    attached(Module, _, Path, _),
    (   journal(Module, _, _) -> sync(close, Module), load(Module, Path)
    ;   stamp(Path, Stamp), seen(Module, Stamp) -> true
    ;   load(Module, Path)
    ).
sync(update, Module) :- sync(reload, Module).
sync(detach, Module) :-
    sync(close, Module), forget_facts(Module), retractall(attached(Module, _, _, _)), retractall(seen(Module, _)).
sync(gc, Module) :- sync(gc(50), Module).
sync(gc(Percent), Module) :-
    ( journal(Module, _, _) -> sync(reload, Module) ; true ),
    attached(Module, _, Path, _), lock_file(Path, File),
    (   catch(open(File, append, Lock, [lock(exclusive),'$own_lock'(true),wait(false)]),
              error(permission_error(lock, _, _), _), fail)
    ->  call_cleanup(collect(Percent, Module, Path), close(Lock))
    ;   sync(reload, Module)
    ).

collect(Percent, Module, Path) :-
    sync(reload, Module),
    findall(assert(Fact), ( declared(Module, Fact), Module:Fact ), Live),
    (   Percent \== always,
        read_stored(Path, Entries), length(Entries, Total), length(Live, Kept),
        100 * (Total - 1 - Kept) =< Percent * (Total - 1)
    ->  true
    ;   rewrite(Path, Live), stamp(Path, Stamp), now_seen(Module, Stamp)
    ).

% The old file stays until the new one is whole, and a link stays a link.
rewrite(Path, Entries) :-
    target(Path, Target), atom_concat(Target, '.new', Draft), get_time(Now),
    setup_call_cleanup(open(Draft, write, Stream, [encoding(utf8)]),
                       forall(member(Entry, [created(Now)|Entries]), ( stored_line(Entry, Line), write(Stream, Line) )),
                       close(Stream)),
    rename_file(Draft, Target).

%!  current_persistent_predicate(:Indicator) is nondet.
%
%   Indicator is a persistent predicate, or one that changes it.
current_persistent_predicate(Module:Name/Arity) :-
    declared(Module, Fact), functor(Fact, Base, Arity),
    member(Prefix, ['',assert_,retract_,retractall_]), atom_concat(Prefix, Base, Name).
