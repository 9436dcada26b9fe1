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
