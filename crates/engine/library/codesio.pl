% Reading from and writing to lists of character codes.
:- module(codesio,
          [ format_to_codes/3, format_to_codes/4, open_codes_stream/2, read_from_codes/2,
            read_term_from_codes/3, with_output_to_codes/2, with_output_to_codes/3,
            with_output_to_codes/4, write_term_to_codes/3, write_term_to_codes/4,
            write_to_codes/2, write_to_codes/3
          ]).

:- meta_predicate
    with_output_to_codes(0, -), with_output_to_codes(0, -, ?), with_output_to_codes(0, -, -, ?).

%!  format_to_codes(+Format, +Arguments, -Codes) is det.
%!  format_to_codes(+Format, +Arguments, -Codes, ?Tail) is det.
%
%   Codes is what format/2 would write, followed by Tail.
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_codes(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).

%!  write_to_codes(+Term, -Codes) is det.
%!  write_to_codes(+Term, -Codes, ?Tail) is det.
%!  write_term_to_codes(+Term, -Codes, +Options) is det.
%!  write_term_to_codes(+Term, -Codes, ?Tail, +Options) is det.
%
%   Codes is what write/1 or write_term/2 would write, followed by Tail.
%
%       ?- write_to_codes('A'+1, Codes).
%          Codes = `A+1`.
write_to_codes(Term, Codes) :- write_to_codes(Term, Codes, []).
write_to_codes(Term, Codes, Tail) :- format(codes(Codes, Tail), "~w", [Term]).

write_term_to_codes(Term, Codes, Options) :- write_term_to_codes(Term, Codes, [], Options).
write_term_to_codes(Term, Codes, Tail, Options) :- format(codes(Codes, Tail), "~W", [Term, Options]).

%!  read_from_codes(+Codes, -Term) is det.
%!  read_term_from_codes(+Codes, -Term, +Options) is det.
%
%   Term is the first term in Codes.
read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).
read_term_from_codes(Codes, Term, Options) :- read_term_from_atom(Codes, Term, Options).

%!  open_codes_stream(+Codes, -Stream) is det.
%
%   Stream reads Codes.
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).

%!  with_output_to_codes(:Goal, -Codes) is semidet.
%!  with_output_to_codes(:Goal, -Codes, ?Tail) is semidet.
%!  with_output_to_codes(:Goal, -Stream, -Codes, ?Tail) is semidet.
%
%   Codes is what Goal writes to the current output, which is Stream, followed by Tail.
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).
with_output_to_codes(Goal, Stream, Codes, Tail) :-
    with_output_to(codes(Codes, Tail), (current_output(Stream), Goal)).
