% A shell's commands for moving about, for use at the prompt.
:- module(shell, [cd/0, cd/1, dirs/0, ls/0, ls/1, popd/0, pushd/0, pushd/1, pwd/0]).

% The folders that pushd/1 has left, latest first.
:- dynamic left/1.

%!  cd is det.
%!  cd(+Folder) is det.
%!  pwd is det.
%
%   Go to Folder, or to the home folder, and print the working folder.
%
%       ?- make_directory(puzzles), cd(puzzles), exists_directory('../puzzles'), cd('..').
%          true.
cd :- cd(~).

cd(Folder) :- ( matches(Folder, [Path]) -> working_directory(_, Path) ; existence_error(directory, Folder) ).

pwd :- working_directory(Here, Here), writeln(Here).

% An unquoted path, such as `a/b`, is a term.
matches(Pattern, Paths) :-
    must_be(ground, Pattern), format(atom(Text), "~w", [Pattern]), expand_file_name(Text, Paths).

%!  pushd(+Folder) is det.
%!  pushd is det.
%!  popd is det.
%!  dirs is det.
%
%   pushd/1 is cd/1, and remembers the folder that it leaves. popd/0 goes back there, and pushd/0 swaps
%   the two. dirs/0 prints the working folder and those that are remembered.
pushd(Folder) :- working_directory(Here, Here), cd(Folder), asserta(left(Here)).

pushd :- working_directory(Here, Here), popd, asserta(left(Here)).

popd :-
    (   retract(left(Folder)) -> working_directory(_, Folder)
    ;   throw(error(existence_error(directory, pushed), context(popd/0, 'pushd/1 has left no folder')))
    ).

dirs :- pwd, forall(left(Folder), writeln(Folder)).

%!  ls is det.
%!  ls(+Pattern) is det.
%
%   Prints the files that match Pattern, or those in a folder, with a `/` after each folder.
%
%       ?- make_directory(games), make_directory('games/chess'), ls(games).
%          outputs("chess/\n").
ls :- ls('.').

ls(Pattern) :-
    matches(Pattern, Paths),
    (   Paths = [Folder], exists_directory(Folder)
    ->  directory_files(Folder, Entries), msort(Entries, Names),
        forall(( member(Name, Names), \+ sub_atom(Name, 0, _, _, '.') ),
               ( directory_file_path(Folder, Name, Path), show(Path, Name) ))
    ;   Paths = [First|_], access_file(First, exist) -> maplist(show, Paths, Paths)
    ;   existence_error(file, Pattern)
    ).

show(Path, Name) :- ( exists_directory(Path) -> format("~w/~n", [Name]) ; writeln(Name) ).
