% Base 64, as in RFC 4648.
:- module(base64,
          [base64/2, base64//1, base64_encoded/3, base64_encoded//2, base64url/2, base64url//1]).

%!  base64_encoded(?Plain, ?Encoded, +Options) is det.
%
%   Encoded is the text Plain in base 64. One of them must be known, and the other is a string, or
%   with `as(atom)` an atom. `charset(url)` has `-` and `_` for `+` and `/`, `padding(false)` writes
%   no `=`, and `encoding(iso_latin_1)` takes Plain as bytes and not as UTF-8.
%
%       ?- base64_encoded("é", Encoded, []).
%          Encoded = "w6k=".
base64_encoded(Plain, Encoded, Options) :-
    option(as(Form), Options, string),
    option(charset(Digits), Options, classic),
    option(padding(IsPadded), Options, true),
    option(encoding(Encoding), Options, utf8),
    converted(Digits, IsPadded, Encoding, Form, Plain, Encoded).

converted(Digits, IsPadded, Encoding, Form, Plain, Encoded) :-
    (   ground(Plain) -> '$base_encode'(Digits, IsPadded, Encoding, Plain, Form, Encoded)
    ;   '$base_decode'(Digits, Encoding, Encoded, Form, Plain)
    ).

%!  base64(?Plain, ?Encoded) is det.
%
%   As base64_encoded/3 for atoms, where each character of Plain is a byte.
%
%       ?- base64(Plain, 'a25hdmU=').
%          Plain = knave.
base64(Plain, Encoded) :- converted(classic, true, octet, atom, Plain, Encoded).

%!  base64url(?Plain, ?Encoded) is det.
%
%   As base64_encoded/3 for atoms, with `charset(url)`.
%
%       ?- base64url('???', Encoded).
%          Encoded = 'Pz8_'.
base64url(Plain, Encoded) :- converted(url, true, utf8, atom, Plain, Encoded).

%!  base64_encoded(?Bytes, +Options)// is det.
%
%   The codes of Bytes in base 64, with the options `charset` and `padding` of base64_encoded/3.
base64_encoded(Bytes, Options, Codes, Rest) :-
    option(charset(Digits), Options, classic),
    option(padding(IsPadded), Options, true),
    (   ground(Bytes)
    ->  converted(Digits, IsPadded, octet, codes, Bytes, Encoded),
        append(Encoded, Rest, Codes)
    ;   digits(Digits, Encoded, Codes, Rest),
        converted(Digits, IsPadded, octet, codes, Bytes, Encoded)
    ).

digits(Digits, [Code|Codes]) --> [Code], { is_digit(Digits, Code) }, !, digits(Digits, Codes).
digits(_, []) --> [].

is_digit(_, Code) :- Code < 128, Code =\= 0'_, code_type(Code, alnum).
is_digit(classic, Code) :- memberchk(Code, `+/=`).
is_digit(url, Code) :- memberchk(Code, `-_=`).

%!  base64(?Bytes)// is det.
%
%   The codes of Bytes in base 64.
%
%       ?- phrase(base64(Bytes), `AQI=`).
%          Bytes = [1, 2].
base64(Bytes) --> base64_encoded(Bytes, []).

%!  base64url(?Bytes)// is det.
%
%   As base64//1, with `charset(url)` and no padding.
base64url(Bytes) --> base64_encoded(Bytes, [charset(url), padding(false)]).
