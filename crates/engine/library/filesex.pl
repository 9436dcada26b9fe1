% Paths, and work on whole directories.
:- module(filesex,
          [ copy_directory/2, copy_file/2, delete_directory_and_contents/1,
            delete_directory_contents/1, directory_file_path/3, directory_member/3,
            make_directory_path/1, relative_file_name/3
          ]).

%!  directory_file_path(?Directory, ?File, ?Path) is semidet.
%
%   Path is File inside Directory.
%
%       ?- directory_file_path(puzzles, 'easy.txt', Path).
%          Path = 'puzzles/easy.txt'.
directory_file_path(Directory, File, Path) :-
    (   nonvar(Directory), nonvar(File)
    ->  (   ( is_absolute_file_name(File) ; Directory == '.' )
        ->  Path = File
        ;   with_slash(Directory, Prefix), atom_concat(Prefix, File, Path)
        )
    ;   nonvar(Directory)
    ->  with_slash(Directory, Prefix), atom_concat(Prefix, File, Path)
    ;   nonvar(File)
    ->  atom_concat(Prefix, File, Path), atom_concat(Directory, /, Prefix)
    ;   file_directory_name(Path, Directory), file_base_name(Path, File)
    ).

with_slash(Directory, Prefix) :-
    (   sub_atom(Directory, _, _, 0, /) -> Prefix = Directory ; atom_concat(Directory, /, Prefix) ).

%!  relative_file_name(?Path, +From, ?Relative) is det.
%
%   Relative leads to Path from the directory of the file From.
%
%       ?- relative_file_name('/a/b/c', '/a/d/e', Relative).
%          Relative = '../b/c'.
relative_file_name(Path, From, Relative) :-
    absolute_file_name(From, AbsoluteFrom),
    (   sub_atom(From, _, _, 0, /) -> Base = AbsoluteFrom ; file_directory_name(AbsoluteFrom, Base) ),
    (   var(Path)
    ->  directory_file_path(Base, Relative, Joined), absolute_file_name(Joined, Path)
    ;   absolute_file_name(Path, Absolute),
        segments(Absolute, Target), segments(Base, Start),
        route(Start, Target, Steps),
        (   Steps == [] -> Relative = '.' ; atomic_list_concat(Steps, /, Relative) )
    ).

segments(Path, Segments) :- atomic_list_concat(All, /, Path), exclude(==(''), All, Segments).

route([Same|Start], [Same|Target], Steps) :- !, route(Start, Target, Steps).
route(Start, Target, Steps) :- findall(.., member(_, Start), Steps, Target).

%!  directory_member(+Directory, -Path, +Options) is nondet.
%
%   Path is an entry of Directory. Options: `recursive(true)`, `extensions(List)`,
%   `matches(Pattern)`, `exclude(Pattern)`, `file_type(directory)` and `hidden(false)`.
directory_member(Directory, Path, Options) :-
    entry(Directory, Name, Entry),
    \+ ( memberchk(hidden(false), Options), sub_atom(Name, 0, _, _, '.') ),
    (   forall(member(Option, Options), \+ rejects(Option, Name, Entry)),
        Path = Entry
    ;   memberchk(recursive(true), Options),
        real_directory(Entry),
        directory_member(Entry, Path, Options)
    ).

rejects(extensions(Wanted), Name, _) :-
    file_name_extension(_, Extension, Name), \+ memberchk(Extension, Wanted).
rejects(matches(Pattern), Name, _) :- \+ wildcard_match(Pattern, Name).
rejects(exclude(Pattern), Name, _) :- wildcard_match(Pattern, Name).
rejects(file_type(directory), _, Path) :- \+ exists_directory(Path).

entry(Directory, Name, Path) :-
    directory_files(Directory, Names),
    member(Name, Names), Name \== '.', Name \== (..),
    directory_file_path(Directory, Name, Path).

% Links are not followed: they may lead in a circle, or out of a directory that is being deleted.
real_directory(Path) :- exists_directory(Path), \+ read_link(Path, _, _).

%!  make_directory_path(+Directory) is det.
%
%   Makes Directory and those above it, where they do not exist.
make_directory_path(Directory) :-
    (   exists_directory(Directory)
    ->  true
    ;   file_directory_name(Directory, Parent),
        (   Parent == Directory -> true ; make_directory_path(Parent) ),
        make_directory(Directory)
    ).

%!  copy_file(+From, +To) is det.
%!  copy_directory(+From, +To) is det.
%
%   Copies a file, to a name or into a directory; or a directory with all that is in it.
copy_file(From, To) :-
    (   exists_directory(To)
    ->  file_base_name(From, Name), directory_file_path(To, Name, Target)
    ;   Target = To
    ),
    (   exists_file(From), same_file(From, Target) -> refuse_copy(file, From, 'same file')
    ;   true
    ),
    setup_call_cleanup(open(From, read, In, [type(binary)]),
                       setup_call_cleanup(open(Target, write, Out, [type(binary)]),
                                          copy_stream_data(In, Out),
                                          close(Out)),
                       close(In)).

copy_directory(From, To) :-
    absolute_file_name(To, Absolute),
    (   exists_directory(From), is_within(Absolute, From)
    ->  refuse_copy(directory, From, 'the copy would be inside the original')
    ;   true
    ),
    findall(Name-Path, entry(From, Name, Path), Entries),
    make_directory_path(To),
    forall(member(Name-Path, Entries),
           (   directory_file_path(To, Name, Target),
               (   exists_directory(Path) -> copy_directory(Path, Target) ; copy_file(Path, Target) )
           )).

is_within(Path, Directory) :-
    (   same_file(Path, Directory) -> true
    ;   exists_directory(Path), read_link(Path, _, Target) -> is_within(Target, Directory)
    ;   file_directory_name(Path, Parent), Parent \== Path, is_within(Parent, Directory)
    ).

refuse_copy(Kind, From, Reason) :-
    throw(error(permission_error(copy, Kind, From), context(_, Reason))).

%!  delete_directory_and_contents(+Directory) is det.
%!  delete_directory_contents(+Directory) is det.
%
%   Deletes all that is in Directory, with or without Directory itself. Links are not followed.
delete_directory_and_contents(Directory) :-
    (   read_link(Directory, _, _)
    ->  delete_file(Directory)
    ;   delete_directory_contents(Directory), delete_directory(Directory)
    ).

delete_directory_contents(Directory) :-
    forall(entry(Directory, _, Path),
           ( real_directory(Path) -> delete_directory_and_contents(Path) ; delete_file(Path) )).
