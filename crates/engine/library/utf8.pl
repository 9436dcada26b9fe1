% UTF-8 as a grammar.
:- module(utf8, [utf8_codes//1]).

%!  utf8_codes(?Codes)// is det.
%
%   The bytes that encode Codes. Either may be known. Decoding takes as many bytes as it can.
%
%       ?- phrase(utf8_codes(`é`), Bytes).
%          Bytes = [195, 169].
utf8_codes([Code|Codes]) --> character(Code), !, utf8_codes(Codes).
utf8_codes([]) --> [].

character(Code) --> { nonvar(Code) }, !, encoded(Code).
character(Code) --> [Byte], decoded(Byte, Code).

encoded(Code) -->
    (   { Code < 0x80 } -> [Code]
    ;   { Code < 0x800 } -> leading(0xC0, 6, Code)
    ;   { Code < 0x10000 } -> leading(0xE0, 12, Code)
    ;   { must_be(between(0, 0x10FFFF), Code) }, leading(0xF0, 18, Code)
    ).

% Bits is how many of the code's are left for the bytes after this one.
leading(Mark, Bits, Code) -->
    { Byte is Mark \/ (Code >> Bits /\ 0x3F) },
    [Byte],
    ( { Bits =:= 0 } -> [] ; { Left is Bits - 6 }, leading(0x80, Left, Code) ).

decoded(Byte, Code) -->
    (   { Byte < 0x80 } -> { Code = Byte }
    ;   { Byte < 0xE0 } -> { Byte >= 0xC0 }, following(Byte - 0xC0, Code)
    ;   { Byte < 0xF0 } -> following(Byte - 0xE0, High), following(High, Code)
    ;   { Byte < 0xF8 }, following(Byte - 0xF0, Top), following(Top, High), following(High, Code)
    ).

following(High, Code) --> [Byte], { Byte >> 6 =:= 2, Code is High << 6 \/ (Byte /\ 0x3F) }.
