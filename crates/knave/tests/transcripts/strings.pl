% Strings, and library(strings).

?- string_length("né中", N).
   N = 3.
?- string_length(12, N).
   N = 2.
?- string_length(f(x), _).
   type_error(text,f(x)).
?- atom_string(12, S).
   S = "12".
?- atom_string(A, "12").
   A = '12'.
?- atom_string(A, `ab`).
   A = ab.
?- atom_string(a, a).
   true.
?- atom_string(_, _).
   instantiation_error.
?- atom_string(f(x), _).
   type_error(atom,f(x)).
?- string_chars(S, [a,é]).
   S = "aé".
?- string_chars(12, Cs).
   Cs = ['1','2'].
?- string_codes(S, []).
   S = "".
?- string_codes(`ab`, Cs).
   Cs = [97,98].
?- string_chars(_, _).
   instantiation_error.
?- string_chars(_, abc).
   type_error(list,abc).
?- string_codes(f(x), _).
   type_error(text,f(x)).
?- number_string(N, "-12").
   N = -12.
?- number_string(N, `0b11`).
   N = 3.
?- number_string(1.5, S).
   S = "1.5".
?- number_string(1, "01").
   true.
?- number_string(_, "a").
   false.
?- number_string(_, "").
   false.
?- number_string(_, " 12 ").
   false.
?- number_string(_, _).
   instantiation_error.
?- number_string(a, _).
   type_error(number,a).
?- text_to_string(hello, S).
   S = "hello".
?- text_to_string([a], S).
   S = "a".
?- text_to_string([], S).
   S = "".
?- text_to_string(12, _).
   type_error(text,12).
?- string_code(2, "é中b", C).
   C = 20013, det.
?- string_code(I, ab, C).
   I = 1, C = 97
;  I = 2, C = 98.
?- string_code(0, abc, _).
   false.
?- string_code(4, abc, _).
   false.
?- string_code(-1, abc, _).
   domain_error(not_less_than_zero,-1).
?- get_string_code(3, "é中b", C).
   C = 98.
?- get_string_code(4, abc, _).
   domain_error(range(1,3),4).
?- string_concat(a, 1, S).
   S = "a1", det.
?- string_concat(X, Y, ab).
   X = "", Y = "ab"
;  X = "a", Y = "b"
;  X = "ab", Y = "".
?- string_concat(X, "b", "ab").
   X = "a", det.
?- string_concat(a, b, ab).
   true.
?- string_concat(_, b, _).
   instantiation_error.
?- sub_string("hello world", 6, 5, _, S).
   S = "world", det.
?- sub_string(banana, B, _, A, "ana").
   B = 1, A = 2
;  B = 3, A = 0.
?- sub_string(f(x), _, _, _, _).
   type_error(string,f(x)).
?- string_upper('aé', S).
   S = "AÉ".
?- string_lower("AÉ", S).
   S = "aé".
?- atomics_to_string([a,1,"b"], S).
   S = "a1b".
?- atomics_to_string([a,1], -, S).
   S = "a-1".

% A separator that is also padding takes the padding after it along.
?- split_string("/home///jan///", "/", "", L).
   L = ["","home","","","jan","","",""].
?- split_string("/home///jan///", "/", "/", L).
   L = ["home","jan"].
?- split_string(" a , b ", ",", " ", L).
   L = ["a","b"].
?- split_string("a,,b;;c", ",;", ",", L).
   L = ["a","b","","c"].
?- split_string("a  b , c", ", ", " ", L).
   L = ["a","b","","","c"].
?- split_string("a, ,b", ",", " ,", L).
   L = ["a","b"].
?- split_string("a\n \nb\n", "\n", " ", L).
   L = ["a","","b",""].
?- split_string("   ", " ", " ", L).
   L = [""].
?- split_string("", ",", "", L).
   L = [""].
?- split_string("\t é \n", "", "\s\t\n", L).
   L = ["é"].
?- split_string(`a中b`, [中], [], L).
   L = ["a","b"].
?- split_string(_, "", "", _).
   instantiation_error.
?- split_string(12, "", "", _).
   type_error(text,12).
?- split_string("a,x b, c", ", ", "x ", L).
   L = ["a","b","","c"].
?- string_bytes("é😀", Bytes, utf16le).
   Bytes = [233,0,61,216,0,222].
?- string_bytes(S, [0,233], utf16be).
   S = "é".
?- string_bytes(S, [195,169], utf8).
   S = "é".
?- string_bytes("é", Bytes, iso_latin_1).
   Bytes = [233].
?- string_bytes("中", _, iso_latin_1).
   representation_error(encoding).
?- char_conversion(x, y), current_char_conversion(x, C), current_char_conversion(z, D).
   C = y, D = z.
?- normalize_space(atom(A), "  a \n b ").
   A = 'a b'.
?- normalize_space(codes(Cs), ' a').
   Cs = [97].
?- normalize_space(string(S), 12).
   S = "12".
?- normalize_space(atom(_), _).
   instantiation_error.

?- string_lines("a\n\nb\n", L).
   L = ["a","","b"].
?- string_lines("", L).
   L = [].
?- string_lines(S, [a,"b"]).
   S = "a\nb\n".
?- string_lines(_, _).
   instantiation_error.
?- dedent_lines("  a\n   b\n\n  c", S, []).
   S = "a\n b\n\nc".
?- dedent_lines("\t a\n\t  b\n \n", S, []).
   S = "a\n b\n\n".
?- dedent_lines("..a\n.b", S, [chars(".")]).
   S = ".a\nb".
?- dedent_lines("\ta\n    b", S, [tab(4)]).
   S = "a\nb".
?- indent_lines("> ", "a\n  \nb\n", S).
   S = "> a\n  \n> b\n".
?- indent_lines([_]>>true, "> ", "a\n\nb\n", S).
   S = "> a\n> \n> b\n".

% A long string that is not ASCII has an index of its positions.
?- format(string(_S), "~*cxyz~*c", [1000, 0xe9, 1000, 0x1f600]), sub_string(_S, 999, 5, After, Part), string_length(_S, Length),
   string_concat(_S, "", _Same), _S == _Same, string_codes(Part, Codes).
   After = 999, Length = 2003, Codes = [0xe9, 0'x, 0'y, 0'z, 0x1f600].

?- string_bytes(_, [97,0,98], utf16le).
   syntax_error(incomplete_multibyte_sequence).

?- interpolate_string("{A} {B,none} {a} {} {{A}} {@write(x)} {A", String, ['A'=f("x")], []).
   String = "f(x) none {a} {} {f(x)} {@write(x)} {A", det.
?- interpolate_string('{@write(x)}{@(write(y))}', String, [], [goals(true)]).
   String = "xy".
% A value is never itself a template.
?- interpolate_string("{A}", String, ['A'="{@halt}"], [goals(true)]).
   String = "{@halt}".
?- interpolate_string("{Missing}", _, [], []).
   existence_error(template_var, 'Missing').
