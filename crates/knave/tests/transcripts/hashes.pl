% Hashes and encodings. The hashes are those of RFC 1321, FIPS 180 and RFC 4231.

start(Algorithm, Start) :- crypto_data_hash(abc, Hash, [algorithm(Algorithm)]), sub_atom(Hash, 0, 8, _, Start).
in_pieces(Pieces, Options, Hash) :-
    crypto_context_new(Empty, Options),
    foldl(crypto_data_context, Pieces, Empty, Full),
    crypto_context_hash(Full, Hash).

?- maplist(start, [md5, sha1, sha224, sha256, sha384, sha512, sha512_256], Starts).
   Starts = ['90015098', a9993e36, '23097d22', ba7816bf, cb00753f, ddaf35a1, '53048e26'].
?- md5_hash(é, A, []), md5_hash([0xC3, 0xA9], B, [encoding(octet)]).
   A = '66ddcd97cfdeabb2f6fb8a999b4bc76f', B = '66ddcd97cfdeabb2f6fb8a999b4bc76f'.
?- md5_hash('\x100\', _, [encoding(octet)]).
   representation_error(encoding).
?- crypto_data_hash(a, _, [algorithm(rot13)]).
   domain_error(algorithm, rot13).
?- in_pieces(["what do ya want ", "for nothing?"], [hmac('Jefe')], Hash).
   Hash = '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843'.
?- length(_Pieces, 50), maplist(=(abcé), _Pieces), atomic_list_concat(_Pieces, _All),
   in_pieces(_Pieces, [algorithm(sha512)], _Hash), crypto_data_hash(_All, _Hash, [algorithm(sha512)]).
   true.
?- tmp_file_stream(utf8, _File, _Out), write(_Out, é), close(_Out), crypto_file_hash(_File, Hash, [algorithm(md5)]).
   Hash = '66ddcd97cfdeabb2f6fb8a999b4bc76f'.
?- crypto_n_random_bytes(16, _One), crypto_n_random_bytes(16, _Other), _One \== _Other.
   true.
?- hex_bytes(abc, _).
   domain_error(hex_encoding, abc).

?- base64(é, A), base64url('ÿÿþa', B), base64_encoded(a, C, [padding(false)]), base64_encoded(D, "w6k", []).
   A = '6Q==', B = 'w7_Dv8O-YQ==', C = "YQ", D = "é".
?- base64(_, 'YW J=').
   syntax_error(base64_char(2, 32)).
?- base64_encoded(_, '6Q==', []).
   representation_error(encoding).
?- phrase(base64(Bytes), `YWI= x`, Rest), base32(Plain, 'MFRA====').
   Bytes = `ab`, Rest = ` x`, Plain = ab.
?- phrase(utf8_codes([0x7F, 0x7FF, 0xFFFF, 0x10FFFF]), Bytes), phrase(utf8_codes(Codes), Bytes).
   Bytes = [0x7F, 0xDF,0xBF, 0xEF,0xBF,0xBF, 0xF4,0x8F,0xBF,0xBF], Codes = [0x7F, 0x7FF, 0xFFFF, 0x10FFFF].
?- phrase(utf8_codes(_), [0xC3, 0x41]).
   false.
