file_rows(File, Text, Rows) :-
    setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)),
    csv_read_file(File, Rows).

?- phrase(csv(Rows), `a,1,"x""y"\r\n b ,2.5,`).
   Rows = [row(a, 1, 'x"y'),row(' b ', 2.5, '')].
?- phrase(csv(Rows, [match_arity(false),functor(p),strip(true),convert(false),separator(0';)]),
          `a; b\n\n1`).
   Rows = [p(a, b),p(''),p('1')].
?- phrase(csv(Rows, [skip_header("#"),case(down)]), `# moves\nE4,E5\n`).
   Rows = [row(e4, e5)].
?- phrase(csv(_), `a,b\n1`).
   domain_error(row_arity(2), 1).
?- phrase(csv(_), `"a`).
   false.
?- phrase(csv([row(a, 'b,c', 1, "x\"y", '')]), _Codes), string_codes(Text, _Codes).
   Text = "a,\"b,c\",1,\"x\"\"y\",\r\n".
?- csv_write_file('a.tsv', [row('a,b', 'two\nlines'),row(1, 2)]), csv_read_file('a.tsv', Rows).
   Rows = [row('a,b', 'two\nlines'),row(1, 2)].
?- csv_read_file_row('a.tsv', Row, [line(2)]).
   Row = row(1, 2).
?- file_rows('marked.csv', "\uFEFFa,b\r\n", Rows), file_rows('empty.csv', "", None).
   Rows = [row(a, b)], None = [].
?- file_rows('open.csv', "a,b\n1,\"2\n", _).
   throws(error(syntax_error(misplaced_quote),
                context(_, 'a quote is out of place in the row at open.csv:2'))).
?- file_rows('short.csv', "a,b\n1,2\n3\n", _).
   throws(error(domain_error(row_arity(2), 1),
                context(_, 'the number of fields changes in the row at short.csv:3'))).

?- open_string("a,b\n\n1,2\n \r\n\n", _S), csv_read_stream(_S, Rows, []).
   Rows = [row(a,b),row(1,2)].
?- open_string("a;b\n1,5;2\n", _S), catch(csv_read_stream(_S, _, []), error(_, context(_, _Why)), true),
   sub_atom(_Why, _, _, _, 'separator(59)').
   true.

stream_rows(Text, Options, Rows) :-
    open_string(Text, In), csv_options(Format, Options), rows_until_end(In, Format, Rows).

rows_until_end(In, Format, Rows) :-
    csv_read_row(In, Row, Format),
    ( Row == end_of_file -> Rows = [] ; Rows = [Row|Later], rows_until_end(In, Format, Later) ).

?- stream_rows("5\" nail,1\r\n\"b\r\n\"\"c\n\",2\r\rd,3", [], Rows).
   Rows = [row('5" nail', 1),row('b\r\n"c\n', 2),row(d, 3)], det.
?- stream_rows("a,1\nb\n", [], _).
   domain_error(row_arity(2), 1).
?- stream_rows("a,\"1\nb\n", [], _).
   syntax_error(misplaced_quote).
% Rows come one at a time, so a fault further on is not met.
?- catch(file_rows('late.csv', "# note\n\na,1\nb\n\"", _), _, true),
   findall(N-Row, limit(2, csv_read_file_row('late.csv', Row, [line(N),skip_header(#)])), Rows).
   Rows = [1-row(a, 1),2-row(b)].
