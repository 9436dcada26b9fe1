% Identifiers that are unique in the world, as in RFC 9562.
:- module(uuid, [uuid/1, uuid/2, uuid_property/2]).

%!  uuid(-Identifier) is det.
%!  uuid(-Identifier, +Options) is det.
%
%   Identifier is a random atom such as '5c163bc4-19ab-4056-aff9-164112a134db', whatever the seed of
%   random/1, or with `format(integer)` that number. With `dns(Name)`, `url(Name)`, `oid(Name)` or
%   `x500(Name)` it is the hash of Name, by `version(3)` or `version(5)`.
%
%       ?- uuid(Identifier, [dns('example.org'),version(5)]).
%          Identifier = 'aad03681-8b63-5304-89e0-8ca8f49461b5'.
uuid(Identifier) :- uuid(Identifier, []).

uuid(Identifier, Options) :-
    option(format(Form), Options, atom), must_be(oneof([atom,integer]), Form),
    (   member(Kind-Last, [dns-0x10,url-0x11,oid-0x12,x500-0x14]), Option =.. [Kind,Name], option(Option, Options)
    ->  option(version(Version), Options, 3), must_be(oneof([3,5]), Version),
        hashed(Version, Last, Name, Bytes)
    ;   option(version(Version), Options, 4),
        (   Version == 4 -> crypto_n_random_bytes(16, Bytes)
        ;   Words = 'knave does not have identifiers made from the time; without a name, use version(4)',
            throw(error(domain_error(uuid_version, Version), context(uuid/2, Words)))
        )
    ),
    foldl([Byte,High,Bits]>>(Bits is High << 8 \/ Byte), Bytes, 0, All),
    Number is All /\ \ (0xf << 76 \/ 3 << 62) \/ Version << 76 \/ 2 << 62,
    (   Form == integer -> Identifier = Number
    ;   format(atom(Digits), "~`0t~16r~32|", [Number]),
        findall(Group, ( member(Start-Length, [0-8,8-4,12-4,16-4,20-12]), sub_atom(Digits, Start, Length, _, Group) ),
                Groups),
        atomic_list_concat(Groups, -, Identifier)
    ).

% The four name spaces differ in their fourth byte.
hashed(Version, Fourth, Name, Bytes) :-
    hex_bytes('9dad11d180b400c04fd430c8', Rest), string_bytes(Name, Text, utf8),
    append([[0x6b,0xa7,0xb8,Fourth],Rest,Text], Data),
    ( Version =:= 3 -> Algorithm = md5 ; Algorithm = sha1 ),
    crypto_data_hash(Data, Hash, [algorithm(Algorithm),encoding(octet)]),
    sub_atom(Hash, 0, 32, _, Front), hex_bytes(Front, Bytes).

%!  uuid_property(+Identifier, ?Property) is semidet.
%
%   Identifier has `version(Number)`.
%
%       ?- uuid(_Identifier), uuid_property(_Identifier, Property).
%          Property = version(4).
uuid_property(Identifier, version(Version)) :-
    (   atom_length(Identifier, 36), sub_atom(Identifier, 14, 1, _, Digit), char_type(Digit, xdigit(Weight))
    ->  Version = Weight
    ;   domain_error(uuid, Identifier)
    ).
