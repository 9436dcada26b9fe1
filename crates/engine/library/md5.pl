% MD5 hashes. They are not safe against an attacker.
:- module(md5, [md5_hash/3]).

%!  md5_hash(+Text, -Hash, +Options) is det.
%
%   Hash is an atom of 32 hexadecimal digits. Text is taken as UTF-8, or with `encoding(octet)` as
%   bytes.
%
%       ?- md5_hash(abc, Hash, []).
%          Hash = '900150983cd24fb0d6963f7d28e17f72'.
md5_hash(Text, Hash, Options) :- '$hash_hex'(md5, Text, Options, Hash).
