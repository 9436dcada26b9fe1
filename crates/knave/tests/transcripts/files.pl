% Files, directories and their names.
touch(Folder, Name) :- directory_file_path(Folder, Name, F), open(F, write, S), write(S, abc), close(S).
fill(Folder) :- tmp_file(t, Folder), make_directory(Folder), maplist(touch(Folder), ['a.pl','b.txt','.c']).
in_folder(F, Goal) :- setup_call_cleanup(fill(F), once(Goal), delete_directory_and_contents(F)).
inside(Goal) :- in_folder(F, setup_call_cleanup(working_directory(Old, F), Goal, working_directory(_, Old))).

?- maplist(file_base_name, ['/a/b/',a,/], Names).
   Names = [b,a,/].
?- maplist(file_directory_name, ['/a/b/',a,'/a'], Directories).
   Directories = ['/a','.',/].
?- file_name_extension(a, '.pl', A), file_name_extension('a.pl', pl, B), file_name_extension(C, D, 'a.b/c').
   A = 'a.pl', B = 'a.pl', C = 'a.b/c', D = ''.
?- wildcard_match("[a-c]?*.{pl,txt}", 'b1.pl'), \+ wildcard_match("*.pl", 'a.txt').
   true.

?- inside((exists_file('a.pl'), \+ exists_file('.'), exists_directory('.'), size_file('a.pl', Size))).
   Size = 3.
?- inside((access_file('a.pl', read), access_file(new, write), \+ access_file('no/new', write))).
   true.
?- inside((rename_file('a.pl', d), delete_file('b.txt'), directory_files('.', _Names), msort(_Names, Sorted))).
   Sorted = ['.',..,'.c',d].
?- inside(maplist(expand_file_name, [*,'{a,z}.p?',absent,'absent*'], Lists)).
   Lists = [['a.pl','b.txt'],['a.pl'],[absent],[]].
?- inside((make_directory_path('d/e'), copy_file('a.pl', 'd/e'), read_file_to_string('d/e/a.pl', Text, []))).
   Text = "abc".
?- inside((same_file('a.pl', './a.pl'), \+ same_file('a.pl', 'b.txt'))).
   true.
?- in_folder(Folder, (findall(_N, (directory_member(Folder, _P, [extensions([txt])]),
   file_base_name(_P, _N)), Names))).
   Names = ['b.txt'].
?- in_folder(Folder, absolute_file_name(a, Path, [relative_to(Folder), file_type(prolog), access(read)])),
   file_base_name(Path, Name).
   Name = 'a.pl'.
?- assertz(user:file_search_path(boards, '/boards')), absolute_file_name(boards(easy/one), Name, []).
   Name = '/boards/easy/one'.
?- absolute_file_name(absent, _, [access(read), file_errors(fail)]).
   false.

?- absolute_file_name(absent, _, [access(read)]).
   existence_error(source_sink,absent).
?- delete_file(absent).
   existence_error(file,absent).
?- delete_directory(absent).
   existence_error(directory,absent).
?- working_directory(_, absent).
   existence_error(directory,absent).
?- exists_file(_).
   instantiation_error.

?- inside((absolute_file_name(a, _P, [access = [read,write],extensions = [txt,pl]]), file_base_name(_P, Name))).
   Name = 'a.pl'.
?- absolute_file_name('/absent', _, [file_type(directory)]).
   existence_error(source_sink, '/absent').
?- absolute_file_name('/absent', Path, [file_type(executable)]).
   Path = '/absent.so'.
?- absolute_file_name(a, _, [file_type(soup)]).
   domain_error(file_type, soup).
?- setenv('KNAVE_PART', b), expand_file_name('a/$KNAVE_PART/c', Names).
   Names = ['a/b/c'].
?- getenv('HOME', _Home) -> expand_file_name(~, [_Home]) ; true.
   true.
?- expand_file_name('$KNAVE_ABSENT', _).
   existence_error(variable, 'KNAVE_ABSENT').
?- wildcard_match("a\\*", 'a*'), \+ wildcard_match("a\\*", ab).
   true.
