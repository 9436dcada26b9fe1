:- use_module(library(persistency)).

:- persistent score(name:atom, points:integer), note(text).

journal(Entries) :- read_file_to_terms('scores.db', [created(_)|Entries], []).

append_line(Line) :-
    setup_call_cleanup(open('scores.db', append, Out), writeln(Out, Line), close(Out)).

?- assert_score(ann, 1).
   existence_error(db_file, user).
?- db_attach('scores.db', []), assert_score(ann, 1), asserta_score(bob, 2), assert_score(cy, 3),
   assert_note("é"-'$VAR'(1)), once(retract_score(ann, _)), retractall_score(cy, _), retractall_score(di, _),
   journal(Entries).
   Entries = [ assert(score(ann, 1)), asserta(score(bob, 2)), assert(score(cy, 3)), assert(note("é"-'$VAR'(1))),
               retract(score(ann, 1)), retractall(score(cy, _), 1) ].
?- assert_score(1, ann).
   type_error(atom, 1).
?- db_attach('other.db', []).
   permission_error(attach, db, 'other.db').
?- db_detach, score(_, _).
   false.
?- db_attach('scores.db', [sync(close)]), score(Name, Points), note(Text).
   Name = bob, Points = 2, Text = "é"-'$VAR'(1).
% What another process has added is not lost when the file is rewritten.
?- append_line('assert(score(eve, 5)).'), db_sync(gc), journal(Entries).
   Entries = [assert(score(bob, 2)),assert(score(eve, 5)),assert(note("é"-'$VAR'(1)))].
?- append_line('assert(stranger(1)).'), db_sync(gc(always)).
   domain_error(persistent_entry, assert(stranger(1))).
?- findall(Name, score(Name, _), Names).
   Names = [bob,eve].

start(File, Text, Options) :-
    db_detach, setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)), db_attach(File, Options).

% The notes, as the next process would find them.
stored(Notes) :- db_attached(File), db_detach, db_attach(File, []), findall(Note, note(Note), Notes).

in_threads(Goals) :- maplist(thread_create, Goals, Threads), maplist(thread_join, Threads).

?- start('edited.db', "assert(note(1)). % no end", []), assert_note(2), stored(Notes).
   Notes = [1,2].
% What could not be read again does not get into the file.
?- current_output(_Stream), assert_note(f(_Stream)).
   permission_error(save, blob, _).
?- _Term = f(_Term), catch(assert_note(_Term), error(domain_error(Domain, _), _), true), stored(Notes).
   Domain = acyclic_term, Notes = [1,2].
?- start('strings.db', "", []), assert_note(["ab",'€',[],t{a: 1}]),
   setup_call_cleanup(set_prolog_flag(double_quotes, codes), stored(Notes), set_prolog_flag(double_quotes, string)).
   Notes = [["ab",'€',[],t{a: 1}]].
% Closing the file does not hide what another process has added.
?- start('scores.db', "", []), assert_note(1), append_line('assert(note(2)).'), db_sync(close), db_sync(gc(always)),
   stored(Notes).
   Notes = [1,2].
% With no other writer, the file is not read again, which would drop a fact that is only in memory.
?- start('alone.db', "assert(note(1)).", [sync(close)]), assertz(note(2)), assert_note('é'), assert_note(4),
   findall(Note, note(Note), Notes).
   Notes = [1,2,'é',4].
?- start('threads.db', "", [sync(close)]),
   findall(forall(between(1, 300, N), assert_note(Thread-N)), between(1, 3, Thread), _Goals),
   in_threads([forall(between(1, 5, _), db_sync(gc(always)))|_Goals]),
   aggregate_all(count, note(_), InMemory), stored(_Notes), length(_Notes, InFile).
   InMemory = 900, InFile = 900.
