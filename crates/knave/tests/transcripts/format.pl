% format/1,2,3.

% Terms and text.
?- format("~w ~q ~p ~k", ['A b', 'A b', 'A b', [a+'B',_]]).
   outputs("A b 'A b' 'A b' [+(a,'B'),_]").
?- format("~W", ['A'+b, [quoted(true),ignore_ops(true)]]).
   outputs("+('A',b)").
?- format("~a ~a ~a", [knave, 1.5, "text"]).
   outputs("knave 1.5 text").
?- format("~s ~s ~s ~2s", ["ab", `hi`, [a,b], "abcd"]).
   outputs("ab hi ab ab").
?- format("~c~3c~*c", [104, 105, 2, 0'x]).
   outputs("hiiixx").
?- format("~i~w ~~", [a, b]).
   outputs("b ~").
?- format("a~2n~N~Nb~N").
   outputs("a\n\nb\n").
?- format("a~@b", [write(x)]).
   outputs("axb").
?- format("~w", not_a_list).
   outputs("not_a_list").
?- format([0'~,0'w], [[a]]).
   outputs("[a]").

% Numbers.
?- format("~d ~2d ~2d ~0d ~2d", [1+2, 5, -5, 12, -1234]).
   outputs("3 0.05 -0.05 12 -12.34").
?- format("~D ~2D ~D ~I ~2I", [1234567, -1234567, 123, 1234567, 12345]).
   outputs("1,234,567 -12,345.67 123 1_234_567 1_23_45").
?- format("~8r ~16r ~16R ~2r", [64, 255, 2**70, -5]).
   outputs("100 ff 400000000000000000 -101").
?- format("~f ~2f ~0f ~0f ~2f ~20f", [1, 2r3, 0.5, 1.5, -0.001, 0.1]).
   outputs("1.000000 0.67 0 2 -0.00 0.10000000000000000555").
?- format("~2f ~0f ~2f ~1f", [10**25+1, 5r2, 1r8, 1.0e22]).
   outputs("10000000000000000000000001.00 3 0.13 10000000000000000000000.0").
?- format("~e ~3e ~e ~e ~e ~2e", [1.5, 1234.5678, 1r3, 10**23, 0, 9999]).
   outputs("1.500000e+00 1.235e+03 3.333333e-01 1.000000e+23 0.000000e+00 1.00e+04").
?- format("~g ~g ~g ~3g ~g ~g", [1.5, 1.0e10, 0.00001234, 1234.5, 100000, 0.0]).
   outputs("1.5 1e+10 1.234e-05 1.23e+03 100000 0").
?- format("~2f ~e ~g", [inf, nan, -inf]).
   outputs("inf nan -inf").

% Columns.
?- format("~w~6|b", [a]).
   outputs("a     b").
?- format("~t~w~6|b", [a]).
   outputs("     ab").
?- format("~`-t~w~`*t~11|", [ab]).
   outputs("----ab*****").
?- format("~t~w~t~w~t~12|.", [a, b]).
   outputs("   a    b   .").
?- format("~w~3|b~3+c~+d", [abcdef]).
   outputs("abcdefb  c       d").
?- format("~w~|b~t~3+c", [abcdef]).
   outputs("abcdefb  c").
?- format("~`0t~d~*|", [7, 3]).
   outputs("007").
?- format("~w~t~4|x~n~t~w~4|", [é, '♞']).
   outputs("é   x\n   ♞").
?- format("a\tb~t~12|c").
   outputs("a\tb    c").
?- write(abc), format("~t~w~6|", [d]).
   outputs("abc  d").

% Other destinations.
?- format(atom(A), "~w", [1]), format(string(B), "~w", [1]), format(chars(C), "~w", [12]).
   A = '1', B = "1", C = ['1','2'].
?- format(codes(Codes, `!`), "~w", [a]).
   Codes = [97,33].
?- format(foo(_), "", []).
   type_error(output,foo(_)).
?- format(nowhere, "", []).
   existence_error(stream,nowhere).

% Mistakes. What came before one is written.
?- format("a~w", []).
   outputs("a"), throws(error(format('not enough arguments'),_)).
?- format("~w", [a, b]).
   outputs("a"), throws(error(format('too many arguments'),_)).
?- format("~z", [a]).
   existence_error(format_character,z).
?- format("~d", [1.0]).
   throws(error(format_argument_type(d,1.0),_)).
?- format("~a", [f(x)]).
   throws(error(format_argument_type(a,f(x)),_)).
?- format("~c", [-1]).
   throws(error(format_argument_type(c,-1),_)).
?- format("~2f", [a]).
   type_error(evaluable,a/0).
?- format("~40r", [1]).
   domain_error(radix,40).
?- format("~*c", [a, 1]).
   throws(error(format('no or negative integer for `*\' argument'),_)).
?- format(_, []).
   instantiation_error.
?- format(1, []).
   type_error(text,1).

?- format("a~2N~2N~Nb").
   outputs("a\n\n\nb").
