% Finds the file that a name such as `data/easy` or `puzzles(easy)` stands for.
:- module('$file_search', ['$search_folders'/2, absolute_file_name/3, expand_file_search_path/2]).

%!  absolute_file_name(+Specification, -Path, +Options) is nondet.
%
%   Path is the absolute name of a file. Specification is a name, or `Alias(Name)` for a name in
%   the directories of `user:file_search_path(Alias, Directory)`. Options:
%
%   - `extensions(List)` or `file_type(Type)`: endings to try; `directory` asks for a directory.
%   - `access(Mode)`: the file must allow this, as in access_file/2.
%   - `relative_to(Path)`: where to start. By default that is the directory of the file that is
%     being loaded, and then the working directory.
%   - `solutions(all)`: give every match. `file_errors(fail)`: fail if there is none.
%   - `expand(true)`: expand `~`, variables and wildcards first.
%
%       ?- absolute_file_name(b/'../c', Path, [relative_to('/a/'), extensions([pl])]).
%          Path = '/a/c.pl'.
absolute_file_name(Specification, Options, Path) :-
    is_list(Options), \+ is_list(Path),
    !,
    absolute_file_name(Specification, Path, Options).
absolute_file_name(Specification, Path, Given) :-
    must_be(list, Given),
    maplist(checked_option, Given, Options),
    (   memberchk(solutions(all), Options)
    ->  findall(Match, match(Specification, Options, Match), Matches)
    ;   findall(Match, once(match(Specification, Options, Match)), Matches)
    ),
    (   Matches == [], \+ memberchk(file_errors(fail), Options)
    ->  existence_error(source_sink, Specification)
    ;   list_to_set(Matches, Distinct), member(Path, Distinct)
    ).

checked_option(Given, Option) :-
    must_be(nonvar, Given),
    (   Given = (Name = Value) -> Option =.. [Name,Value] ; Option = Given ),
    (   Option =.. [Key,Chosen], choices(Key, Choices)
    ->  must_be(atom, Chosen),
        ( memberchk(Chosen, Choices) -> true ; domain_error(Key, Chosen) )
    ;   true
    ).

choices(solutions, [first,all]).
choices(file_errors, [error,fail]).
choices(expand, [true,false]).
choices(file_type, [directory,regular,txt|Types]) :- findall(Type, endings(Type, _), Types).

endings(prolog, [pl,prolog,'']).
endings(source, [pl,prolog,'']).
endings(executable, [so,'']).
endings(qlf, [qlf,'']).
endings(Type, Endings) :-
    current_predicate(user:prolog_file_type/2),
    setof(Ending, user:prolog_file_type(Ending, Type), Own),
    append(Own, [''], Endings).

match(Specification, Options, Path) :-
    expand_file_search_path(Specification, Pattern),
    (   memberchk(expand(true), Options)
    ->  expand_file_name(Pattern, Names), member(Name, Names)
    ;   Name = Pattern
    ),
    (   is_absolute_file_name(Name)
    ->  Based = Name
    ;   base(Options, Base), atomic_list_concat([Base, /, Name], Based)
    ),
    extension(Options, Extension),
    file_name_extension(Based, Extension, Extended),
    absolute_file_name(Extended, Path),
    suits(Options, Path).

base(Options, Base) :-
    memberchk(relative_to(Start), Options),
    !,
    (   ( exists_directory(Start) ; sub_atom(Start, _, _, 0, /) )
    ->  Base = Start
    ;   file_directory_name(Start, Base)
    ).
base(_, Base) :- prolog_load_context(directory, Base).
base(_, '.').

extension(Options, Extension) :-
    (   memberchk(extensions(Extensions), Options)
    ->  member(Extension, Extensions)
    ;   memberchk(file_type(Type), Options), endings(Type, Extensions)
    ->  member(Extension, Extensions)
    ;   Extension = ''
    ).

suits(Options, Path) :-
    findall(Mode,
            ( member(access(Access), Options), flatten([Access], Each), member(Mode, Each),
              Mode \== none ),
            Modes),
    (   memberchk(file_type(directory), Options) -> exists_directory(Path)
    ;   Modes == [], \+ memberchk(file_type(regular), Options) -> true
    ;   \+ exists_directory(Path)
    ),
    forall(member(Mode, Modes), access_file(Path, Mode)).

%!  expand_file_search_path(+Specification, -Name) is nondet.
%
%   Name is Specification with its alias replaced by one of the alias's directories.
expand_file_search_path(Specification, Name) :- expanded(Specification, [], Name).

'$search_folders'(Alias, Folders) :- findall(Folder, folder(Alias, [], Folder), Folders).

expanded(Specification, Open, Name) :-
    (   compound(Specification), compound_name_arguments(Specification, Alias, [Inside])
    ->  folder(Alias, Open, Prefix), joined(Prefix/Inside, Name)
    ;   joined(Specification, Name)
    ).

folder(Alias, Open, Folder) :-
    (   Alias == library, current_predicate(user:library_directory/1), user:library_directory(Path)
    ;   current_predicate(user:file_search_path/2), user:file_search_path(Alias, Path)
    ;   Alias == path, program_folder(Path)
    ),
    % An alias may be defined by way of itself.
    \+ memberchk(Path, Open),
    expanded(Path, [Path|Open], Folder).

program_folder(Folder) :-
    getenv('PATH', Folders),
    ( current_prolog_flag(windows, true) -> Separator = ";" ; Separator = ":" ),
    split_string(Folders, Separator, "", Names),
    member(Folder, Names),
    Folder \== "".

joined(Segments, Name) :-
    (   nonvar(Segments), Segments = Left/Right
    ->  joined(Left, Directory), joined(Right, File), atomic_list_concat([Directory, /, File], Name)
    ;   text_to_string(Segments, String), atom_string(Name, String)
    ).
