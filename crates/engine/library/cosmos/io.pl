% The standard modules `io` and `os`.

'io.write'(Value) :-
    still_possible,
    (   ( atom(Value) ; integer(Value) ) -> write(Value) ; text(Value, Text), write(Text) ).

'io.writeln'(Value) :- 'io.write'(Value), nl.

% The engine shows what has been written before it waits.
'io.read'(Line) :-
    still_possible,
    current_input(Stream),
    prompt(Prompt, ''), line_of(Stream, Read), prompt(_, Prompt),
    Line = Read.

'io.pause' :- 'io.read'(_).

'io.readFile'(Name, Text) :-
    setup_call_cleanup(opened(Name, read, Stream), read_string(Stream, _, String), close(Stream)),
    adopt(String, Text).

'io.writeToFile'(Name, Value) :- whole_file(Name, write, Value).

'io.appendToFile'(Name, Value) :- whole_file(Name, append, Value).

'io.exists'(Name) :- need_text(Name), access_file(Name, exist).

'io.open'(Name, Mode, File) :-
    (   atom(Mode), memberchk(Mode, [read, write, append]) -> opened(Name, Mode, Stream)
    ;   expected('\'read\', \'write\' or \'append\'', Mode)
    ),
    File = '$file'(Stream).

'io.close'(File) :- stream_of(File, _, Stream), close(Stream).

'io.fwrite'(File, Value) :-
    still_possible, stream_of(File, output, Stream), text(Value, Text), write(Stream, Text).

'io.fileReadLine'(File, Line) :- stream_of(File, input, Stream), line_of(Stream, Line).

'io.fileReadChar'(File, Character) :-
    stream_of(File, input, Stream),
    get_char(Stream, Read),
    (   Read == end_of_file -> Character = '' ; Character = Read ).

'os.halt' :- still_possible, halt.

'os.exit' :- 'os.halt'.

line_of(Stream, Line) :-
    read_string(Stream, "\n", "", _, String),
    (   sub_atom(String, Length, 1, 0, '\r') -> sub_atom(String, 0, Length, _, Text)
    ;   atom_string(Text, String)
    ),
    Line = Text.

whole_file(Name, Mode, Value) :-
    text(Value, Text),
    setup_call_cleanup(opened(Name, Mode, Stream), write(Stream, Text), close(Stream)).

opened(Name, Mode, Stream) :-
    still_possible,
    need_text(Name),
    catch(open(Name, Mode, Stream, [encoding(utf8), eof_action(eof_code)]),
          error(Formal, context(_, Why)),
          (   (   atom(Why) -> Words = Why ; message_to_string(error(Formal, _), Words) ),
              fault("cannot open `~w` to ~w: ~w", [Name, Mode, Words])
          )).

% Direction is `input` or `output`, if it matters.
stream_of(File, Direction, Stream) :-
    (   nonvar(File), File = '$file'(Stream) -> true ; expected('a file from `io.open`', File) ),
    (   \+ is_stream(Stream) -> fault("this file has been closed", [])
    ;   ( var(Direction) ; stream_property(Stream, Direction) ) -> true
    ;   fault("this file is not open for ~w", [Direction])
    ).
