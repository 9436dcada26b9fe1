% Grammars over streams, and the older libraries for text.
:- use_module(library(dcg/basics)).
numbers(N, Text) :- numlist(1, N, All), atomic_list_concat(All, ' ', Text).
sum(Sum0, Sum, Codes, Rest) :- phrase((integer(N), blanks), Codes, More), !, Sum1 is Sum0 + N, sum(Sum1, Sum, More, Rest).
sum(Sum, Sum, Codes, Codes).

% The text is many blocks long, and the first alternative reads it all before it fails.
?- numbers(5000, _Text), open_string(_Text, S), phrase_from_stream((sum(0, _), "!" ; sum(0, Sum)), S).
   Sum = 12502500.
?- open_string("", S), phrase_from_stream(eos, S).
   true.
?- open_string("ab", S), phrase_from_stream("a", S).
   false.
?- tmp_file_stream(text, File, Out), write(Out, '12 30'), close(Out), phrase_from_file(sum(0, Sum), File).
   Sum = 42.
?- phrase_from_file([], absent).
   existence_error(source_sink,absent).

?- writef("%w %d %s|%4l|%4r|%4c|\\l\\65\\%", ['A', 'B', `c`, d, e, f]).
   outputs("A 'B' c|d   |   e|  f |\nA%").
?- writef('%r %w', [ab, 2]).
   outputs("abab %w").
?- swritef(String, '%w-%w', [a, b]).
   String = "a-b".
?- with_output_to_chars(write(a), Codes, `!`), format_to_chars("~a", [b], More).
   Codes = [97,33], More = [98].
