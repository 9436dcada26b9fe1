% Streams, characters and bytes.
holding(Bytes, File) :- tmp_file(t, File), written(File, [type(binary)], maplist(put_byte, Bytes)).
written(File, Options, Goal) :- open(File, write, S, Options), with_output_to(S, Goal), close(S).
bytes(File, Bytes) :- read_file_to_codes(File, Bytes, [type(binary)]).

?- put_char(a), put_code(0'b), tab(1+1), put(c), nl.
   outputs("ab  c\n").
?- open_string("ab", S), peek_code(S, A), get_code(S, B), get_char(S, C), get_code(S, D).
   A = 97, B = 97, C = b, D = -1.
?- open_string("a,b", S), skip(S, ','), peek_string(S, 5, Rest), \+ at_end_of_stream(S).
   Rest = "b".
?- open_string("a\n\tb", S), read_string(S, 3, _),
   line_count(S, Line), line_position(S, Column), character_count(S, Count).
   Line = 2, Column = 8, Count = 3.
?- open_string("one", In), current_output(Out), copy_stream_data(In, Out, 2).
   outputs("on").
?- open_null_stream(S), write(S, four), character_count(S, Count), close(S).
   Count = 4.

% Encodings.
?- tmp_file(t, File), written(File, [encoding(utf8)], write(é)), bytes(File, Bytes).
   Bytes = [195,169].
?- tmp_file(t, File), written(File, [encoding(iso_latin_1)], write(é)), bytes(File, Bytes).
   Bytes = [233].
?- tmp_file(t, File), written(File, [encoding(utf16le), bom(true)], write(é)), bytes(File, Bytes).
   Bytes = [255,254,233,0].
?- tmp_file(t, File), written(File, [newline(dos)], nl), bytes(File, Bytes).
   Bytes = [13,10].
?- holding([239,187,191,195,169], File), read_file_to_string(File, Text, []).
   Text = "é".
?- holding([254,255,0,233], File), read_file_to_string(File, Text, []).
   Text = "é".
?- holding([200], File), open(File, read, S, [type(binary)]),
   peek_byte(S, A), get_byte(S, B), get_byte(S, C), close(S).
   A = 200, B = 200, C = -1.

% Modes and positions.
?- holding(`ab`, File), open(File, append, S), write(S, c), close(S), read_file_to_string(File, Text, []).
   Text = "abc".
?- holding(`ab`, File), open(File, update, S), write(S, c), close(S), read_file_to_string(File, Text, []).
   Text = "cb".
?- holding(`a\nbc`, File), open(File, read, S), skip(S, '\n'), stream_property(S, position(Position)),
   read_string(S, _, _), set_stream_position(S, Position), get_char(S, Again), line_count(S, Line).
   Again = b, Line = 2.
?- holding(`abc`, File), open(File, read, S), get_char(S, _), seek(S, 1, current, Byte), get_char(S, C).
   Byte = 2, C = c.
?- holding(`a`, File), open(File, read, S), stream_property(S, end_of_stream(A)),
   get_char(S, _), at_end_of_stream(S), stream_property(S, end_of_stream(B)).
   A = not, B = at.
?- holding(``, File), open(File, read, S, [eof_action(error)]), get_char(S, _), get_char(S, _).
   permission_error(input,past_end_of_stream,_).

% Aliases and the current streams.
?- holding(`a`, File), open(File, read, _, [alias(source)]), get_char(source, C),
   stream_property(source, mode(Mode)), close(source), \+ is_stream(source).
   C = a, Mode = read.
?- open_string("", S), set_stream(S, alias(taken)), holding(``, File), open(File, read, _, [alias(taken)]).
   permission_error(open,source_sink,alias(taken)).
?- open_string("a", S), set_input(S), get_char(C), close(S), current_input(user_input).
   C = a.
?- tmp_file(t, File), tell(File), write('a. b.'), told, see(File), read(A), read(B), seen, write(back).
   outputs("back"), A = a, B = b.
?- seeing(Source).
   Source = user.

% Lines and whole files.
?- open_string("a b\r\n\nc", S), read_line_to_string(S, A), read_line_to_string(S, B),
   read_line_to_codes(S, C), read_line_to_codes(S, D).
   A = "a b", B = "", C = [99], D = end_of_file.
?- holding(`a. f(_).`, File), read_file_to_terms(File, Terms, [tail([end])]).
   Terms = [a,f(_),end].

% Mistakes.
?- open('no such file', read, _).
   existence_error(source_sink,'no such file').
?- open(_, read, _).
   instantiation_error.
?- open(file, skim, _).
   domain_error(io_mode,skim).
?- holding(``, File), open(File, read, bound).
   uninstantiation_error(bound).
?- open(file, read, _, [encoding(morse)]).
   domain_error(encoding,morse).
?- open_string("", S), close(S), get_char(S, _).
   existence_error(stream,_).
?- close(nowhere, [force(true)]).
   existence_error(stream,nowhere).
?- holding(`a`, File), open(File, read, S), get_byte(S, _).
   permission_error(input,text_stream,_).
?- get_char(user_output, _).
   permission_error(input,stream,user_output).
?- put_char(ab).
   type_error(character,ab).
?- put_char(_).
   instantiation_error.
?- put_byte(300).
   type_error(byte,300).
?- tab(a).
   type_error(evaluable,a/0).

% What an encoding cannot hold.
encoded(Encoding, Goal, Text) :-
    tmp_file_stream(Encoding, File, Stream), with_output_to(Stream, Goal), close(Stream),
    read_file_to_string(File, Text, [encoding(Encoding)]).
escaping(Way, Goal) :- current_output(S), set_stream(S, representation_errors(Way)), Goal.

?- encoded(iso_latin_1, writeq(f(é, aж, "é♞", →)), Text).
   Text = "f(é,'a\\x436\\',\"é\\x265E\\\",'\\x2192\\')".
?- encoded(iso_latin_1, (print("♞"), format(" ~q ", [ж]), write_term("ж", [quoted(true)])), Text).
   Text = "\"\\u265E\" '\\x436\\' \"\\u0436\"".
?- encoded(iso_latin_1, portray_clause(f("ж")), Text).
   Text = "f(\"\\u0436\").\n".
?- findall(_T, (member(_W, [prolog,unicode,xml]), encoded(ascii, escaping(_W, write(aé)), _T)), Ts).
   Ts = ["a\\xE9\\","a\\u00E9","a&#233;"].
?- encoded(ascii, write(é), _).
   io_error(write, _).

% A pair reads from one stream and writes to another, and lasts until both are closed.
?- open_string("a.", _In), open_null_stream(_Out), stream_pair(_Pair, _In, _Out), stream_pair(_Pair, _In, _Out),
   read(_Pair, T), write(_Pair, abc), character_count(_Out, N), close(_Pair), \+ is_stream(_In), \+ is_stream(_Out), \+ is_stream(_Pair).
   T = a, N = 3.
?- open_string("", _In), open_null_stream(_Out), stream_pair(_Pair, _In, _Out), close(_Out), stream_pair(_Pair, _In, Out), close(_Pair).
   Out = _.
?- stream_pair(user_input, In, Out).
   In = user_input, Out = _.
?- open_null_stream(_Out), stream_pair(_Pair, user_input, _Out), close(_Pair), write(_Pair, a).
   existence_error(stream,_).
