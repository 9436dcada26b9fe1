% Comma-separated values, as in RFC 4180.
:- module(csv,
          [ csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3,
            csv_read_stream/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3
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

format_of(Options, format(Separator, Quote, Blanks, Options, Arity)) :-
    option(separator(Separator), Options, 0',),
    must_be(code, Separator),
    (   option(ignore_quotes(true), Options) -> Quote = none ; Quote = 0'" ),
    (   option(strip(true), Options) -> subtract(` \t`, [Separator], Blanks) ; Blanks = [] ),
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
    { Format = format(_, _, _, Options, Arity),
      length(Values, Count),
      (   ( option(match_arity(false), Options) ; Arity = Count ) -> true
      ;   domain_error(row_arity(Arity), Count)
      ),
      option(functor(Name), Options, row),
      Row =.. [Name|Values]
    }.

fields([Value|Values], Format) -->
    { Format = format(Separator, Quote, Blanks, Options, _) },
    blanks(Blanks),
    (   [Quote] -> quoted(Codes), blanks(Blanks), { string_codes(Text, Codes) }
    ;   bare(Codes, Separator), { split_string(Codes, "", Blanks, [Text]) }
    ),
    { value(Text, Options, Value) },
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

value(Text, Options, Value) :-
    (   \+ option(convert(false), Options), atom_number(Text, Number) -> Value = Number
    ;   option(case(up), Options) -> upcase_atom(Text, Value)
    ;   option(case(down), Options) -> downcase_atom(Text, Value)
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
    (   stream_property(Stream, file_name(Name)) -> true ; Name = Stream ),
    format(atom(Place), "~w in the row at ~w:~d", [Cause,Name,Line]),
    throw(error(Formal, context(_, Place))).

csv_read_file_row(File, Row, Options) :-
    option(line(Number), Options, _),
    append(Options, [match_arity(false)], Lenient),
    csv_read_file(File, Rows, Lenient),
    nth1(Number, Rows, Row).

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
