% Hashes, hexadecimal and random bytes. There are no ciphers or signatures.
:- module(crypto,
          [ crypto_context_hash/2, crypto_context_new/2, crypto_data_context/3, crypto_data_hash/3,
            crypto_file_hash/3, crypto_n_random_bytes/2, hex_bytes/2
          ]).

%!  crypto_data_hash(+Text, -Hash, +Options) is det.
%
%   Hash is an atom of hexadecimal digits, by `algorithm(Name)`: `sha256`, which is the default,
%   `md5`, `sha1`, `sha224`, `sha384`, `sha512` or `sha512_256`. With `hmac(Key)` it authenticates
%   Text under Key. Text is taken as UTF-8, or with `encoding(octet)` as bytes.
%
%       ?- crypto_data_hash(abc, Hash, [algorithm(md5)]).
%          Hash = '900150983cd24fb0d6963f7d28e17f72'.
crypto_data_hash(Text, Hash, Options) :-
    algorithm(Options, Algorithm),
    '$hash_hex'(Algorithm, Text, Options, Hash).

% An unbound name is told the default.
algorithm(Options, Algorithm) :-
    option(algorithm(Algorithm), Options, sha256),
    ( var(Algorithm) -> Algorithm = sha256 ; true ).

%!  crypto_file_hash(+File, -Hash, +Options) is det.
%
%   As crypto_data_hash/3, for the bytes of File.
crypto_file_hash(File, Hash, Options) :-
    algorithm(Options, Algorithm),
    setup_call_cleanup(open(File, read, In, [type(binary)]),
                       '$hash_stream'(Algorithm, In, Options, Hash),
                       close(In)).

%!  crypto_context_new(-Context, +Options) is det.
%
%   Context starts a hash of text that comes in pieces, with the options of crypto_data_hash/3.
crypto_context_new(Context, Options) :-
    algorithm(Options, Algorithm),
    % The state of an HMAC cannot be saved, so its context keeps the pieces.
    (   option(hmac(_), Options) -> Context = hmac_context(Options, [])
    ;   sha_new_ctx(Context, [algorithm(Algorithm)|Options])
    ).

%!  crypto_data_context(+Text, +Context0, -Context) is det.
%
%   Context is Context0 with Text added.
crypto_data_context(Text, Context0, Context) :-
    (   nonvar(Context0), Context0 = hmac_context(Options, Pieces)
    ->  text_to_string(Text, Piece),
        Context = hmac_context(Options, [Piece|Pieces])
    ;   sha_hash_ctx(Context0, Text, Context, _)
    ).

%!  crypto_context_hash(+Context, -Hash) is det.
%
%   Hash is that of all the text in Context.
%
%       ?- crypto_context_new(C0, [algorithm(md5)]), foldl(crypto_data_context, [a, bc], C0, C),
%          crypto_context_hash(C, Hash).
%          Hash = '900150983cd24fb0d6963f7d28e17f72'.
crypto_context_hash(Context, Hash) :-
    (   nonvar(Context), Context = hmac_context(Options, Reversed)
    ->  must_be(list, Reversed),
        reverse(Reversed, Pieces),
        atomics_to_string(Pieces, Text),
        crypto_data_hash(Text, Hash, Options)
    ;   sha_hash_ctx(Context, "", _, Bytes),
        hash_atom(Bytes, Hash)
    ).

%!  hex_bytes(?Hex, ?Bytes) is det.
%
%   Hex has two hexadecimal digits for each of Bytes. One of them must be known.
%
%       ?- hex_bytes('0AfF', Bytes).
%          Bytes = [10, 255].
hex_bytes(Hex, Bytes) :-
    (   ground(Hex) -> '$base_decode'(hex, octet, Hex, codes, Bytes)
    ;   must_be(list(between(0, 255)), Bytes), hash_atom(Bytes, Hex)
    ).

%!  crypto_n_random_bytes(+Count, -Bytes) is det.
%
%   Bytes are Count random bytes from the system, which are fit for keys. No seed repeats them.
%
%       ?- crypto_n_random_bytes(16, Bytes), length(Bytes, Count).
%          Count = 16.
crypto_n_random_bytes(Count, Bytes) :- '$random_bytes'(Count, Bytes).
