% SHA-1 and SHA-2 hashes, as lists of bytes.
:- module(sha, [file_sha1/2, hash_atom/2, hmac_sha/4, sha_hash/3, sha_hash_ctx/4, sha_new_ctx/2]).

%!  sha_hash(+Text, -Bytes, +Options) is det.
%
%   Bytes is the hash by `algorithm(Name)`: `sha1`, which is the default, `sha224`, `sha256`,
%   `sha384` or `sha512`. Text is taken as UTF-8, or with `encoding(octet)` as bytes.
%
%       ?- sha_hash(abc, Bytes, []), hash_atom(Bytes, Hex).
%          Hex = a9993e364706816aba3e25717850c26c9cd0d89d.
sha_hash(Text, Bytes, Options) :-
    option(algorithm(Algorithm), Options, sha1),
    '$hash_bytes'(Algorithm, Text, Options, Bytes).

%!  sha_new_ctx(-Context, +Options) is det.
%
%   Context starts a hash of text that comes in pieces, with the options of sha_hash/3.
sha_new_ctx(sha_context(Algorithm, Encoding, State), Options) :-
    option(algorithm(Algorithm), Options, sha1),
    option(encoding(Encoding), Options, utf8),
    '$hash_more'(Algorithm, "", "", Encoding, State, _).

%!  sha_hash_ctx(+Context0, +Text, -Context, -Bytes) is det.
%
%   Context is Context0 with Text added, and Bytes is the hash of all so far.
%
%       ?- sha_new_ctx(C0, []), sha_hash_ctx(C0, a, C, _), sha_hash_ctx(C, bc, _, [First|_]).
%          First = 169.
sha_hash_ctx(Context0, Text, sha_context(Algorithm, Encoding, State), Bytes) :-
    (   Context0 = sha_context(Algorithm, Encoding, State0)
    ->  '$hash_more'(Algorithm, State0, Text, Encoding, State, Bytes)
    ;   type_error(sha_context, Context0)
    ).

%!  hmac_sha(+Key, +Data, +Algorithm, -Bytes) is det.
%
%   Bytes authenticates Data under Key. Both are taken as bytes.
%
%       ?- hmac_sha(key, data, sha1, Bytes), hash_atom(Bytes, Hex).
%          Hex = '104152c5bfdca07bc633eebd46199f0255c9f49d'.
hmac_sha(Key, Data, Algorithm, Bytes) :-
    '$hash_bytes'(Algorithm, Data, [hmac(Key), encoding(octet)], Bytes).

%!  hash_atom(+Bytes, -Hex) is det.
%
%   Hex has two hexadecimal digits for each of Bytes.
%
%       ?- hash_atom([1, 255], Hex).
%          Hex = '01ff'.
hash_atom(Bytes, Hex) :- '$base_encode'(hex, false, octet, Bytes, atom, Hex).

%!  file_sha1(+File, -Hex) is det.
%
%   Hex is the SHA-1 hash of the bytes of File.
file_sha1(File, Hex) :- crypto_file_hash(File, Hex, [algorithm(sha1)]).
