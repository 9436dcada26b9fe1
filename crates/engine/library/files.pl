% Names for files and folders from Quintus Prolog.
:- module(files, [can_open_file/2, chdir/1]).

%!  can_open_file(+File, +Mode) is semidet.
%
%   File can be opened to `read`, `write` or `append`, or for `both` of the first two.
%
%       ?- can_open_file('no such file', read).
%          false.
can_open_file(File, Mode) :-
    ( Mode == both -> access_file(File, read), access_file(File, write) ; access_file(File, Mode) ).

%!  chdir(+Folder) is det.
%
%   Makes Folder the working folder.
chdir(Folder) :- working_directory(_, Folder).
