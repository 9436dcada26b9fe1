% Comma-separated values, as in RFC 4180.
:- module(csv,
          [ csv//1, csv//2, csv_options/2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3,
            csv_read_row/3, csv_read_stream/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3
          ]).

%!  csv(?Rows)// is semidet.
%!  csv(?Rows, +Options)// is semidet.
%
%   The codes hold Rows, which are terms `row(Field, ...)`. Ground Rows are written, and others are
%   read. Options are `separator(Code)`, `functor(Name)`, `arity(Count)`, `strip(true)` to drop the
%   blanks around fields, `ignore_quotes(true)`, `convert(false)` to keep numbers as atoms,
%   `case(up)` or `case(down)`, `skip_header(Prefix)` to pass over opening lines that start so, and
%   `match_arity(false)` to allow rows of different lengths.
%
%       ?- phrase(csv(Rows), `ann,41\n"bob, jr",12\n`).
%          Rows = [row(ann, 41),row('bob, jr', 12)].
csv(Rows) --> csv(Rows, []).

csv(Rows, Options) -->
    { format_of(Options, Format) },
    (   { ground(Rows), Rows \== [] } -> written_rows(Rows, Format)
    ;   header(Options), rows(Rows, Format)
    ).

format_of(Options, format(Separator, Quote, Blanks, values(Converts, Case), rows(Name, Matches, Arity))) :-
    option(separator(Separator), Options, 0',),
    must_be(code, Separator),
    (   option(ignore_quotes(true), Options) -> Quote = none ; Quote = 0'" ),
    (   option(strip(true), Options) -> subtract(` \t`, [Separator], Blanks) ; Blanks = [] ),
    option(convert(Converts), Options, true),
    option(case(Case), Options, preserve),
    option(functor(Name), Options, row),
    option(match_arity(Matches), Options, true),
    option(arity(Arity), Options, _).

header(Options) -->
    (   { option(skip_header(Prefix), Options), string_codes(Prefix, Codes) }, Codes
    ->  bare(_, none), ( line_end -> [] ; [] ), header(Options)
    ;   { option(skip_header(_), Options) }, line_end -> header(Options)
    ;   []
    ).

% This fails at a quote that is out of place.
rows(Rows, Format) -->
    (   \+ [_] -> { Rows = [] } ; row(Row, Format), { Rows = [Row|Later] }, rows(Later, Format) ).

row(Row, Format) -->
    fields(Values, Format),
    { Format = format(_, _, _, _, rows(Name, Matches, Arity)),
      length(Values, Count),
      (   ( Matches == false ; Arity = Count ) -> true
      ;   domain_error(row_arity(Arity), Count)
      ),
      Row =.. [Name|Values]
    }.

fields([Value|Values], Format) -->
    { Format = format(Separator, Quote, Blanks, Conversion, _) },
    blanks(Blanks),
    (   [Quote] -> quoted(Codes), blanks(Blanks), { string_codes(Text, Codes) }
    ;   bare(Codes, Separator), { split_string(Codes, "", Blanks, [Text]) }
    ),
    { value(Text, Conversion, Value) },
    (   [Separator] -> fields(Values, Format)
    ;   ( line_end -> [] ; \+ [_] ), { Values = [] }
    ).

blanks(Blanks) --> ( [Code], { memberchk(Code, Blanks) } -> blanks(Blanks) ; [] ).

quoted(Codes) -->
    (   "\"\"" -> { Codes = [0'"|Rest] }, quoted(Rest)
    ;   "\"" -> { Codes = [] }
    ;   [Code], { Codes = [Code|Rest] }, quoted(Rest)
    ).

bare(Codes, Separator) -->
    (   [Code], { Code \== Separator, Code \== 0'\n, Code \== 0'\r }
    ->  { Codes = [Code|Rest] }, bare(Rest, Separator)
    ;   { Codes = [] }
    ).

line_end --> ( "\r\n" -> [] ; "\n" -> [] ; "\r" ).

value(Text, values(Converts, Case), Value) :-
    (   Converts \== false, atom_number(Text, Number) -> Value = Number
    ;   Case == up -> upcase_atom(Text, Value)
    ;   Case == down -> downcase_atom(Text, Value)
    ;   atom_string(Value, Text)
    ).

written_rows([], _) --> [].
written_rows([Row|Rows], Format) -->
    { Row =.. [_|Values],
      arg(1, Format, Separator),
      char_code(Between, Separator),
      maplist(written_field(Between), Values, Fields),
      atomic_list_concat(Fields, Between, Line),
      atom_codes(Line, Codes)
    },
    Codes,
    "\r\n",
    written_rows(Rows, Format).

written_field(Between, Value, Field) :-
    must_be(atomic, Value),
    (   member(Special, [Between,'"','\n','\r']), sub_atom(Value, _, _, _, Special)
    ->  atomic_list_concat(Pieces, '"', Value),
        atomic_list_concat(Pieces, '""', Doubled),
        atomic_list_concat(['"',Doubled,'"'], Field)
    ;   Field = Value
    ).

%!  csv_read_file(+File, -Rows) is det.
%!  csv_read_file(+File, -Rows, +Options) is det.
%!  csv_read_stream(+Stream, -Rows, +Options) is det.
%!  csv_read_file_row(+File, -Row, +Options) is nondet.
%
%   Read as csv//2 does, but a quote that is not closed, or text after one, is a syntax error that
%   gives the line. Blank lines among rows of several fields are passed over. A file named `.tsv`
%   is separated by tabs. Options are also those of open/4, and for csv_read_file_row/3, which
%   allows rows of any length, `line(Number)` of the row.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Given) :-
    file_options(File, Given, Options),
    setup_call_cleanup(open(File, read, Stream, Options),
                       csv_read_stream(Stream, Rows, Options),
                       close(Stream)).

csv_read_stream(Stream, Rows, Options) :-
    format_of(Options, Format),
    read_stream_to_codes(Stream, All),
    phrase(header(Options), All, Codes),
    checked_rows(Codes, Format, All-Stream, Found),
    Rows = Found.

checked_rows([], _, _, []).
checked_rows([Code|Codes], Format, Source, Found) :-
    (   catch(( row(Row, Format, [Code|Codes], Rest), Found = [Row|Rows] ),
              error(domain_error(Arity, Count), _),
              ( misfit(domain_error(Arity, Count), Source, [Code|Codes], Rest), Found = Rows ))
    ->  checked_rows(Rest, Format, Source, Rows)
    ;   refuse(syntax_error(misplaced_quote), "a quote is out of place", [Code|Codes], Source)
    ).

% A line that is too short to be a row is passed over if it is blank.
misfit(Formal, Source, Codes, Rest) :-
    (   blanks(` \t`, Codes, End), ( line_end(End, Rest) ; End = [], Rest = [] ) -> true
    ;   Source = All-_, bare(First, none, All, _),
        Formal = domain_error(row_arity(1), _), member(Other, `;\t|`), memberchk(Other, First)
    ->  format(string(Cause), "the number of fields changes, unless separator(~d) was meant,",
               [Other]),
        refuse(Formal, Cause, Codes, Source)
    ;   refuse(Formal, "the number of fields changes", Codes, Source)
    ).

refuse(Formal, Cause, Left, All-Stream) :-
    aggregate_all(count, member(0'\n, All), Total),
    aggregate_all(count, member(0'\n, Left), Later),
    Line is Total - Later + 1,
    refuse_line(Formal, Cause, Line, Stream).

refuse_line(Formal, Cause, Line, Stream) :-
    (   stream_property(Stream, file_name(Name)) -> true ; Name = Stream ),
    format(atom(Place), "~w in the row at ~w:~d", [Cause,Name,Line]),
    throw(error(Formal, context(_, Place))).

csv_read_file_row(File, Row, Given) :-
    option(line(Wanted), Given, _),
    file_options(File, Given, Options),
    append(Options, [match_arity(false)], Lenient),
    format_of(Lenient, Format),
    setup_call_cleanup(open(File, read, Stream, Options),
                       ( skip_header(Stream, Options), numbered_row(Stream, Format, Wanted, Found) ),
                       close(Stream)),
    Row = Found.

% The arity is learnt from the first row, and has to outlast backtracking.
numbered_row(Stream, Format, Wanted, Row) :-
    arg(5, Format, Shape),
    between(1, inf, Number),
    csv_read_row(Stream, Row, Format),
    (   Row == end_of_file -> !, fail ; true ),
    functor(Row, _, Arity), nb_setarg(3, Shape, Arity),
    (   Wanted == Number -> ! ; Wanted = Number ).

skip_header(Stream, Options) :-
    (   option(skip_header(Prefix), Options), string_length(Prefix, Length),
        peek_string(Stream, Length, Start), \+ at_end_of_stream(Stream),
        ( text_to_string(Prefix, Start) ; peek_code(Stream, Code), memberchk(Code, `\r\n`) )
    ->  line(Stream, _, _), skip_header(Stream, Options)
    ;   true
    ).

%!  csv_options(-Format, +Options) is det.
%!  csv_read_row(+Stream, -Row, +Format) is det.
%
%   Row is the next row of Stream, or `end_of_file`. Format stands for the Options of csv//2.
%
%       ?- open_string("ann,41\nbob,12\n", _In), csv_options(_Format, []), csv_read_row(_In, Row, _Format).
%          Row = row(ann, 41).
csv_options(Format, Options) :- format_of(Options, Format).

csv_read_row(Stream, Row, Format) :-
    (   subsumes_term(format(_, _, _, _, _), Format) -> true ; type_error(csv_options, Format) ),
    line_count(Stream, Line),
    row_codes(Stream, Format, field, Codes),
    (   Codes == [] -> Found = end_of_file
    ;   catch(row(Found, Format, Codes, []), error(domain_error(Arity, Count), _),
              (   blanks(` \t\r\n`, Codes, []) -> csv_read_row(Stream, Found, Format)
              ;   refuse_line(domain_error(Arity, Count), "the number of fields changes", Line, Stream)
              ))
    ->  true
    ;   refuse_line(syntax_error(misplaced_quote), "a quote is out of place", Line, Stream)
    ),
    Row = Found.

% A row goes on to the next line if this one ends inside quotes.
row_codes(Stream, Format, State0, Codes) :-
    line(Stream, Text, End),
    string_codes(Text, Line), state_after(Line, Format, State0, State),
    (   State == quoted, End \== [] -> append(End, Later, Rest), row_codes(Stream, Format, State, Later)
    ;   Rest = End
    ),
    append(Line, Rest, Codes).

line(Stream, Text, End) :-
    read_string(Stream, "\r\n", "", Last, Text),
    (   Last == -1 -> End = []
    ;   Last == 0'\r, peek_code(Stream, 0'\n) -> get_code(Stream, _), End = `\r\n`
    ;   End = [Last]
    ).

% A state is `field` where a quote would open one, `bare` or `quoted`.
state_after([], _, State, State).
state_after([Code|Codes], Format, State0, State) :-
    Format = format(Separator, Quote, Blanks, _, _),
    (   State0 == quoted -> ( Code == Quote -> Next = field ; Next = quoted )
    ;   Code == Separator -> Next = field
    ;   State0 == bare -> Next = bare
    ;   Code == Quote -> Next = quoted
    ;   memberchk(Code, Blanks) -> Next = field
    ;   Next = bare
    ),
    state_after(Codes, Format, Next, State).

file_options(File, Given, Options) :-
    (   file_name_extension(_, Extension, File), downcase_atom(Extension, tsv)
    ->  append(Given, [separator(0'\t)], Options)
    ;   Options = Given
    ).

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%
%   Write as csv//2 does.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Given) :-
    file_options(File, Given, Options),
    % The text comes first, so that bad rows leave the file as it was.
    rows_text(Rows, Options, Codes),
    setup_call_cleanup(open(File, write, Stream, Options),
                       format(Stream, "~s", [Codes]),
                       close(Stream)).

csv_write_stream(Stream, Rows, Options) :-
    rows_text(Rows, Options, Codes),
    format(Stream, "~s", [Codes]).

rows_text(Rows, Options, Codes) :-
    must_be(list, Rows),
    format_of(Options, Format),
    phrase(written_rows(Rows, Format), Codes).
