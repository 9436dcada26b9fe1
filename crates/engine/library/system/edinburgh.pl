% The input and output of Edinburgh Prolog, where files are known by their names.
:- module('$edinburgh',
          [ append/1, display/1, display/2, get/1, get/2, get0/1, get0/2, put/1, put/2, see/1,
            seeing/1, seen/0, tell/1, telling/1, told/0
          ]).

% named(File, Direction, Stream): see/1 or tell/1 opened File.
% suspended(Direction, Stream): what was current before, latest first.
:- dynamic named/3, suspended/2.

%!  see(+Source) is det.
%!  seeing(-Source) is det.
%!  seen is det.
%
%   see/1 makes a file or stream the current input, and opens the file unless it already has.
%   seen/0 closes the current input and goes back to the one before. `user` is standard input.
see(Source) :- switch(Source, input, read).
seeing(Source) :- current_name(input, Source).
seen :- finish(input).

%!  tell(+Sink) is det.
%!  append(+File) is det.
%!  telling(-Sink) is det.
%!  told is det.
%
%   The same for the current output. append/1 keeps what the file holds.
tell(Sink) :- switch(Sink, output, write).
append(File) :- switch(File, output, append).
telling(Sink) :- current_name(output, Sink).
told :- finish(output).

switch(Name, Direction, Mode) :-
    (   Name == user
    ->  standard(Direction, Stream)
    ;   is_stream(Name)
    ->  Stream = Name
    ;   nonvar(Name), named(Name, Direction, Stream), is_stream(Stream)
    ->  true
    ;   open(Name, Mode, Stream),
        asserta(named(Name, Direction, Stream))
    ),
    current(Direction, Previous),
    make_current(Direction, Stream),
    asserta(suspended(Direction, Previous)).

finish(Direction) :-
    current(Direction, Stream),
    retractall(named(_, Direction, Stream)),
    close(Stream),
    (   retract(suspended(Direction, Previous)), is_stream(Previous)
    ->  make_current(Direction, Previous)
    ;   true
    ).

current_name(Direction, Name) :-
    current(Direction, Stream),
    standard(Direction, Alias),
    (   stream_property(Stream, alias(Alias)) -> Name = user ; Name = Stream ).

standard(input, user_input).
standard(output, user_output).

current(input, Stream) :- current_input(Stream).
current(output, Stream) :- current_output(Stream).

make_current(input, Stream) :- set_input(Stream).
make_current(output, Stream) :- set_output(Stream).

%!  get0(-Code) is det.
%!  get0(+Stream, -Code) is det.
%!  get(-Code) is det.
%!  get(+Stream, -Code) is det.
%
%   Code is the next character's, or -1 at the end. get/1,2 skip white space first.
%
%       ?- open_string(" \n x", S), get(S, Code).
%          Code = 0'x.
get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).

get(Code) :- current_input(Stream), get(Stream, Code).

get(Stream, Code) :-
    get_code(Stream, Next),
    (   Next >= 0, code_type(Next, space) -> get(Stream, Code) ; Code = Next ).

%!  put(+Character) is det.
%!  put(+Stream, +Character) is det.
%
%   Writes a character, given as itself or as its code.
put(Character) :- put_char(Character).
put(Stream, Character) :- put_char(Stream, Character).

%!  display(+Term) is det.
%!  display(+Stream, +Term) is det.
%
%   Writes Term with quotes and without operators.
%
%       ?- display(1+'A').
%          outputs("+(1,'A')").
display(Term) :- write_term(Term, [quoted(true), ignore_ops(true)]).
display(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).
