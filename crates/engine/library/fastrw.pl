% Terms as bytes on the current streams, and as codes. fast_write/2 and fast_read/2 are built in.
:- module(fastrw, [fast_read/1, fast_write/1, fast_write_to_string/3]).

%!  fast_read(-Term) is det.
%!  fast_write(+Term) is det.
%
%   As fast_read/2 and fast_write/2, on the current input and output.
fast_read(Term) :- current_input(Stream), fast_read(Stream, Term).

fast_write(Term) :- current_output(Stream), fast_write(Stream, Term).

%!  fast_write_to_string(+Term, -Bytes, ?Tail) is det.
%
%   Bytes is the list of those that fast_write/2 would write, followed by Tail.
%
%       ?- fast_write_to_string(f(x), _Bytes, []), fast_term_serialized(Term, _Bytes).
%          Term = f(x).
fast_write_to_string(Term, Bytes, Tail) :-
    fast_term_serialized(Term, String), string_codes(String, Codes), append(Codes, Tail, Bytes).
