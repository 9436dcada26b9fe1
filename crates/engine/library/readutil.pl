% Reads lines, and whole streams and files.
:- module(readutil,
          [ read_file_to_codes/3, read_file_to_string/3, read_file_to_terms/3,
            read_line_to_codes/2, read_line_to_codes/3, read_line_to_string/2,
            read_stream_to_codes/2, read_stream_to_codes/3
          ]).

%!  read_line_to_string(+Stream, -Line) is det.
%
%   Line is the next line without its line end, or `end_of_file`.
%
%       ?- open_string("one\r\ntwo", S), read_line_to_string(S, A), read_line_to_string(S, B).
%          A = "one", B = "two".
read_line_to_string(Stream, Line) :-
    read_string(Stream, "\n", "\r", Separator, String),
    (   Separator == -1, String == "" -> Line = end_of_file ; Line = String ).

%!  read_line_to_codes(+Stream, -Line) is det.
%
%   Line is the codes of the next line without its line end, or `end_of_file`.
read_line_to_codes(Stream, Line) :-
    read_line_to_string(Stream, String),
    (   String == end_of_file -> Line = end_of_file ; string_codes(String, Codes), Line = Codes ).

%!  read_line_to_codes(+Stream, -Line, ?Tail) is det.
%
%   Line is the next line with its line end, followed by Tail. At the end of the file Tail is `[]`.
%
%       ?- open_string("a\nb", S), read_line_to_codes(S, Line, T), read_line_to_codes(S, T, End).
%          Line = `a\nb`, End = [].
read_line_to_codes(Stream, Line, Tail) :-
    read_string(Stream, "\n", "", Separator, String),
    (   Separator == -1 -> Tail = [], End = [] ; End = [0'\n|Tail] ),
    codes_before(String, End, Line).

codes_before(String, Tail, Codes) :-
    (   Tail == [] -> string_codes(String, All), Codes = All ; format(codes(Codes, Tail), "~s", [String]) ).

%!  read_stream_to_codes(+Stream, -Codes) is det.
%!  read_stream_to_codes(+Stream, -Codes, ?Tail) is det.
%
%   Codes is all that is left of Stream, followed by Tail.
read_stream_to_codes(Stream, Codes) :- read_stream_to_codes(Stream, Codes, []).

read_stream_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, _, String),
    codes_before(String, Tail, Codes).

%!  read_file_to_string(+File, -String, +Options) is det.
%!  read_file_to_codes(+File, -Codes, +Options) is det.
%!  read_file_to_terms(+File, -Terms, +Options) is det.
%
%   Reads the whole of File. Options are those of absolute_file_name/3, open/4 and read_term/2.
%   With `tail(Tail)`, the list ends in Tail.
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open_file(File, Options, Stream), read_string(Stream, _, All), close(Stream)),
    String = All.

read_file_to_codes(File, Codes, Options) :-
    read_file_to_string(File, String, Options),
    tail(Options, Tail),
    codes_before(String, Tail, Codes).

read_file_to_terms(File, Terms, Options) :-
    tail(Options, Tail),
    setup_call_cleanup(open_file(File, Options, Stream),
                       terms(Stream, Options, All, Tail),
                       close(Stream)),
    Terms = All.

open_file(File, Options, Stream) :-
    absolute_file_name(File, Path, [access(read)|Options]),
    open(Path, read, Stream, Options).

tail(Options, Tail) :- ( memberchk(tail(Given), Options) -> Tail = Given ; Tail = [] ).

terms(Stream, Options, Terms, Tail) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|More],
        terms(Stream, Options, More, Tail)
    ).
