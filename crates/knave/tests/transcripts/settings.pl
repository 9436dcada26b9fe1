:- use_module(library(settings)).

:- setenv('KNAVE_TEST_OFFSET', '11').
:- setting(port, integer, 5900 + env('KNAVE_TEST_OFFSET'), 'A sum').
:- setting(twice, integer, 2 * setting(port), 'From another').
:- setting(name, atom, env('KNAVE_TEST_UNSET', knave) + '.pl', 'Joined').
:- setting(moves, list(atom), [], 'A list').

?- findall(Name-Value, setting(Name, Value), All).
   All = [port-5911,twice-11822,name-'knave.pl',moves-[]].
?- setting(port, _).
   det.
?- setting(colour, _).
   existence_error(setting, user:colour).
?- set_setting(port, high).
   type_error(integer, high).
?- listen(test, settings(Change), print(Change)), set_setting(port, 1), set_setting(port, 1), unlisten(test).
   outputs("changed(user:port,5911,1)").
?- set_setting(moves, ['É 4']), set_setting_default(name, other), save_settings('saved.pl'),
   read_file_to_terms('saved.pl', Terms, []).
   Terms = [setting(user:port, 1),setting(user:moves, ['É 4'])].
?- restore_setting(moves), setting(moves, Before), load_settings('saved.pl'), setting(moves, After).
   Before = [], After = ['É 4'].
?- setting_property(name, default(Default)).
   Default = other.
?- setting(port, atom, a, again).
   permission_error(redefine, setting, user:port).

:- setting(anything, any, none, 'Of any type').

% A value that could not be read again leaves the file as it was.
?- set_setting(anything, "text"), save_settings('saved.pl'), current_output(_Stream), set_setting(anything, _Stream),
   save_settings('saved.pl').
   permission_error(save, blob, _).
?- setup_call_cleanup(set_prolog_flag(double_quotes, codes), load_settings('saved.pl'),
                      set_prolog_flag(double_quotes, string)),
   setting(anything, Value).
   Value = "text".

% A value that waited for its declaration must have the type too.
:- setup_call_cleanup(open('early.pl', write, Out), writeln(Out, 'setting(user:depth, deep).'), close(Out)),
   load_settings('early.pl'),
   catch(setting(depth, integer, 4, 'Declared late'), error(Formal, _), assertz(refused(Formal))).

?- refused(Formal), setting(depth, Depth).
   Formal = type_error(integer, deep), Depth = 4.
