% Base 32, as in RFC 4648.
:- module(base32, [base32/2, base32//1]).

%!  base32(?Plain, ?Encoded) is det.
%
%   The atom Encoded is Plain in base 32, where each character of Plain is a byte. One of them must
%   be known.
%
%       ?- base32(ab, Encoded).
%          Encoded = 'MFRA===='.
base32(Plain, Encoded) :- converted(atom, Plain, Encoded).

converted(Form, Plain, Encoded) :-
    (   ground(Plain) -> '$base_encode'(base32, true, octet, Plain, Form, Encoded)
    ;   '$base_decode'(base32, octet, Encoded, Form, Plain)
    ).

%!  base32(?Bytes)// is det.
%
%   The codes of Bytes in base 32.
%
%       ?- phrase(base32(Bytes), `AE======`).
%          Bytes = [1].
base32(Bytes, Codes, Rest) :-
    (   ground(Bytes) -> converted(codes, Bytes, Encoded), append(Encoded, Rest, Codes)
    ;   digits(Encoded, Codes, Rest), converted(codes, Bytes, Encoded)
    ).

digits([Code|Codes]) -->
    [Code], { between(0'A, 0'Z, Code) ; between(0'2, 0'7, Code) ; Code =:= 0'= }, !, digits(Codes).
digits([]) --> [].
