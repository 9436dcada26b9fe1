% Files in memory. One lasts until it is freed or nothing mentions it, and is open as at most one stream.
:- module(memory_file,
          [ atom_to_memory_file/2, delete_memory_file/3, free_memory_file/1, insert_memory_file/3,
            memory_file_line_position/4, memory_file_substring/5, memory_file_to_atom/2,
            memory_file_to_atom/3, memory_file_to_codes/2, memory_file_to_codes/3,
            memory_file_to_string/2, memory_file_to_string/3, new_memory_file/1, open_memory_file/3,
            open_memory_file/4, size_memory_file/2, size_memory_file/3, utf8_position_memory_file/3
          ]).

%!  new_memory_file(-File) is det.
%
%   File is a new, empty memory file.
%
%       ?- new_memory_file(F), open_memory_file(F, write, Out), write(Out, f(x)), close(Out),
%          memory_file_to_atom(F, Text), free_memory_file(F).
%          Text = 'f(x)'.
new_memory_file(File) :- '$memory_file_new'(_, File).

%!  atom_to_memory_file(+Text, -File) is det.
%
%   File is a new memory file with Text, which can only be read.
atom_to_memory_file(Text, File) :- must_be(nonvar, Text), '$memory_file_new'(Text, File).

%!  free_memory_file(+File) is det.
%
%   Frees File.
free_memory_file(File) :- '$memory_file_free'(File).

%!  open_memory_file(+File, +Mode, -Stream) is det.
%!  open_memory_file(+File, +Mode, -Stream, +Options) is det.
%
%   Mode is `read`, `write`, `append`, `update`, or `insert` to move along what follows. The options
%   are `encoding(Encoding)`, and `free_on_close(true)` to leave File to Stream alone.
open_memory_file(File, Mode, Stream) :- '$memory_file_open'(File, Mode, [], Stream).

open_memory_file(File, Mode, Stream, Options) :- '$memory_file_open'(File, Mode, Options, Stream).

%!  memory_file_to_atom(+File, -Atom) is det.
%!  memory_file_to_atom(+File, -Atom, +Encoding) is det.
%
%   Atom is the text of File, read in the encoding that it was written in, or in Encoding.
memory_file_to_atom(File, Atom) :- '$memory_file_text'(File, _, atom, Atom).

memory_file_to_atom(File, Atom, Encoding) :- '$memory_file_text'(File, Encoding, atom, Atom).

%!  memory_file_to_string(+File, -String) is det.
%!  memory_file_to_string(+File, -String, +Encoding) is det.
%
%   As memory_file_to_atom/3, for a string.
memory_file_to_string(File, String) :- '$memory_file_text'(File, _, string, String).

memory_file_to_string(File, String, Encoding) :- '$memory_file_text'(File, Encoding, string, String).

%!  memory_file_to_codes(+File, -Codes) is det.
%!  memory_file_to_codes(+File, -Codes, +Encoding) is det.
%
%   As memory_file_to_atom/3, for a list of codes.
memory_file_to_codes(File, Codes) :- '$memory_file_text'(File, _, codes, Codes).

memory_file_to_codes(File, Codes, Encoding) :- '$memory_file_text'(File, Encoding, codes, Codes).

%!  size_memory_file(+File, -Size) is det.
%!  size_memory_file(+File, -Size, +Encoding) is det.
%
%   Size is the number of characters in File.
%
%       ?- atom_to_memory_file(knave, File), size_memory_file(File, Size).
%          Size = 5.
size_memory_file(File, Size) :- size_memory_file(File, Size, _).

size_memory_file(File, Size, Encoding) :-
    memory_file_to_string(File, Text, Encoding),
    string_length(Text, Size).

%!  insert_memory_file(+File, +Offset, +Text) is det.
%
%   Puts Text into File, after Offset characters.
insert_memory_file(File, Offset, Text) :- '$memory_file_splice'(File, Offset, 0, Text).

%!  delete_memory_file(+File, +Offset, +Length) is det.
%
%   Takes up to Length characters out of File, after Offset characters.
delete_memory_file(File, Offset, Length) :- '$memory_file_splice'(File, Offset, Length, "").

%!  memory_file_substring(+File, ?Before, ?Length, ?After, ?String) is nondet.
%
%   As sub_string/5, for the text of File.
memory_file_substring(File, Before, Length, After, String) :-
    memory_file_to_string(File, Text),
    sub_string(Text, Before, Length, After, String).

%!  memory_file_line_position(+File, ?Line, ?Column, ?Offset) is semidet.
%
%   Offset characters come before Column, from 0, of Line, from 1.
%
%       ?- atom_to_memory_file('ab\ncd', File), memory_file_line_position(File, Line, Column, 4).
%          Line = 2, Column = 1.
memory_file_line_position(File, Line, Column, Offset) :-
    ( var(Offset) -> must_be(integer, Line), must_be(nonneg, Column) ; must_be(nonneg, Offset) ),
    memory_file_to_string(File, Text),
    split_string(Text, "\n", "", Lines),
    position(Lines, 1, 0, Line, Column, Offset).

position([Text|Lines], Number, Start, Line, Column, Offset) :-
    string_length(Text, Length),
    (   ( var(Offset) -> Line =:= Number ; Offset =< Start + Length )
    ->  Line = Number, plus(Start, Column, Offset), Column =< Length
    ;   Next is Number + 1,
        NextStart is Start + Length + 1,
        position(Lines, Next, NextStart, Line, Column, Offset)
    ).

%!  utf8_position_memory_file(+File, -Here, -Size) is det.
%
%   File has Size bytes, and its stream has passed Here of them.
utf8_position_memory_file(File, Here, Size) :-
    '$memory_file_facts'(File, Size, Stream),
    ( is_stream(Stream) -> seek(Stream, 0, current, Here) ; Here = 0 ).
