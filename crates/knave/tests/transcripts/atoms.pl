% Atoms and numbers as text: lengths, conversions, joining and cutting.

% atom_length/2 takes any text, and counts characters, not bytes.
?- atom_length('né中😀', N).
   N = 4.
?- atom_length("abc", N).
   N = 3.
?- atom_length(-1.5, N).
   N = 4.
?- atom_length([a,b], N).
   N = 2.
?- atom_length([], N).
   N = 0.
?- atom_length(a, -1).
   false.
?- atom_length(_, _).
   instantiation_error.
?- atom_length(f(x), _).
   type_error(text,f(x)).
?- atom_length(a, b).
   type_error(integer,b).

% Lists of codes or characters, in both directions.
?- atom_codes('é中', Cs).
   Cs = [233,20013].
?- atom_chars(1r3, Cs).
   Cs = ['1',r,'3'].
?- atom_codes(A, `12`).
   A = '12'.
?- atom_codes(A, [a,b]).
   A = ab.
?- atom_chars(A, `ab`).
   A = ab.
?- atom_codes(A, "abc").
   A = abc.
?- atom_codes(A, []).
   A = ''.
?- atom_codes(A, `[]`), A \== [].
   A = '[]'.
?- atom_chars(ab, [X|Xs]).
   X = a, Xs = [b].
?- atom_codes(abc, "abc").
   true.
?- atom_chars(12, ['0','1','2']).
   false.
?- atom_codes(_, _).
   instantiation_error.
?- atom_codes(_, [0'a|_]).
   instantiation_error.
?- atom_chars(_, [a,_]).
   instantiation_error.
?- atom_codes(_, abc).
   type_error(list,abc).
?- atom_chars(_, [a|b]).
   type_error(list,[a|b]).
?- atom_codes(f(x), _).
   type_error(atom,f(x)).
?- atom_codes([], _).
   type_error(atom,[]).
?- atom_codes(_, [-1]).
   type_error(character_code,-1).
?- atom_codes(_, [0x110000]).
   type_error(character_code,1114112).
?- atom_chars(_, [a,f(b)]).
   type_error(character,f(b)).
?- atom_codes(_, [0'a,b]).
   type_error(character_code,b).
?- atom_chars(a, [f(b)]).
   type_error(character_code,f(b)).
?- _L = [a|_L], catch(atom_chars(_, _L), error(type_error(Type, _), _), true).
   Type = list.
?- char_code(C, 0x4e2d).
   C = 中.
?- char_code(é, Code).
   Code = 233.
?- char_code(_, _).
   instantiation_error.
?- char_code(ab, _).
   type_error(character,ab).
?- char_code(a, b).
   type_error(integer,b).
?- char_code(_, -1).
   type_error(character_code,-1).

% Numbers.
?- atom_number('0x1A', N).
   N = 26.
?- atom_number('0\'a', N).
   N = 97.
?- atom_number('+1', N).
   N = 1.
?- atom_number("-1.5e3", N).
   N = -1500.0.
?- atom_number('1_000', N).
   N = 1000.
?- atom_number('123456789012345678901234567890', N).
   N = 123456789012345678901234567890.
?- atom_number(A, 1r2).
   A = '1r2'.
?- atom_number(' 1', _).
   false.
?- atom_number('1 ', _).
   false.
?- atom_number('- 1', _).
   false.
?- atom_number('', _).
   false.
?- atom_number(a, _).
   false.
?- atom_number(_, _).
   instantiation_error.
?- atom_number(1, _).
   type_error(atom,1).
?- atom_number(_, a).
   type_error(number,a).
?- number_codes(N, `\n 12`).
   N = 12.
?- number_codes(N, "12").
   N = 12.
?- number_codes(1, `01`).
   true.
?- number_chars(1.0e20, Cs).
   Cs = ['1','.','0',e,+,'2','0'].
?- number_chars(1, [C]).
   C = '1'.
?- number_codes(_, `12 `).
   syntax_error(illegal_number).
?- number_codes(_, `1a`).
   syntax_error(illegal_number).
?- number_codes(_, []).
   syntax_error(illegal_number).
?- number_codes(_, _).
   instantiation_error.
?- number_codes(a, `1`).
   type_error(number,a).
?- number_chars(_, ['1',_]).
   instantiation_error.
?- number_chars(_, 4).
   type_error(list,4).
?- number_chars(_, ['4',2]).
   type_error(character,2).
?- name(X, `12`).
   X = 12.
?- name(X, `ab`).
   X = ab.
?- name(X, ` 1`).
   X = ' 1'.
?- name(1.5, Cs).
   Cs = [49,46,53].
?- name(_, _).
   instantiation_error.
?- name(f(x), _).
   type_error(atomic,f(x)).

% Joining, and splitting by running it backwards.
?- atom_concat(1, "2", A).
   A = '12', det.
?- atom_concat(X, Y, 'é中').
   X = '', Y = é中
;  X = é, Y = 中
;  X = é中, Y = '', det.
?- atom_concat(X, 2, 12).
   X = '1', det.
?- atom_concat(a, Y, abc).
   Y = bc, det.
?- atom_concat(X, X, abab).
   X = ab.
?- atom_concat(a, b, "ab").
   true.
?- atom_concat(b, _, ab).
   false.
?- atom_concat(_, a, _).
   instantiation_error.
?- atom_concat(f(x), a, _).
   type_error(atomic,f(x)).
?- atom_concat([], a, _).
   type_error(atom,[]).
?- atomic_concat(a, 1, A).
   A = a1.
?- atomic_list_concat([a,1,"s",2.0], A).
   A = 'a1s2.0'.
?- atomic_list_concat([], A).
   A = ''.
?- atomic_list_concat([a,b,c], ', ', A).
   A = 'a, b, c'.
?- atomic_list_concat([1,2], 12).
   false.
?- atomic_list_concat(L, ',', '1,,b').
   L = ['1','',b].
?- atomic_list_concat(L, --, 'a---b').
   L = [a,'-b'].
?- atomic_list_concat(L, ',', '').
   L = [''].
?- atomic_list_concat([a,X], ',', 'a,b').
   X = b.
?- atomic_list_concat([1,_], ',', '1,b').
   false.
?- atomic_list_concat([a,_], ab).
   instantiation_error.
?- atomic_list_concat([a|_], _).
   instantiation_error.
?- atomic_list_concat(_, ',', _).
   instantiation_error.
?- atomic_list_concat([a], _, _).
   instantiation_error.
?- atomic_list_concat(_, '', ab).
   domain_error(non_empty_atom,'').
?- atomic_list_concat([f(x)], _).
   type_error(text,f(x)).
?- atomic_list_concat([[]], _).
   type_error(text,[]).
?- atomic_list_concat(a, _).
   type_error(list,a).

% sub_atom/5 in each of its modes.
?- sub_atom('é中', B, L, A, S).
   B = 0, L = 0, A = 2, S = ''
;  B = 0, L = 1, A = 1, S = é
;  B = 0, L = 2, A = 0, S = é中
;  B = 1, L = 0, A = 1, S = ''
;  B = 1, L = 1, A = 0, S = 中
;  B = 2, L = 0, A = 0, S = '', det.
?- sub_atom('aé中b', 1, 2, A, S).
   A = 1, S = é中, det.
?- sub_atom('aé中b', B, 2, 1, S).
   B = 1, S = é中, det.
?- sub_atom('aé中b', 1, L, 1, S).
   L = 2, S = é中, det.
?- sub_atom('aé中', 1, L, A, S).
   L = 0, A = 2, S = ''
;  L = 1, A = 1, S = é
;  L = 2, A = 0, S = é中, det.
?- sub_atom('aé中', B, 2, A, S).
   B = 0, A = 1, S = aé
;  B = 1, A = 0, S = é中, det.
?- sub_atom('aé中', B, L, 1, S).
   B = 0, L = 2, S = aé
;  B = 1, L = 1, S = é
;  B = 2, L = 0, S = '', det.
?- sub_atom(ééé, B, L, A, éé).
   B = 0, L = 2, A = 1
;  B = 1, L = 2, A = 0.
?- sub_atom(ab, B, L, A, '').
   B = 0, L = 0, A = 2
;  B = 1, L = 0, A = 1
;  B = 2, L = 0, A = 0.
?- sub_atom(abc, 0, L, A, ab).
   L = 2, A = 1, det.
?- sub_atom(abc, B, L, 0, "bc").
   B = 1, L = 2, det.
?- sub_atom(123, B, _, _, 2).
   B = 1.
?- sub_atom(abcd, B, 2, B, S).
   B = 1, S = bc.
?- sub_atom(abc, 2, 2, _, _).
   false.
?- sub_atom(abc, 4, _, _, _).
   false.
?- sub_atom(abc, _, _, 4, _).
   false.
?- sub_atom(abc, 1, 1, 0, _).
   false.
?- sub_atom(abc, _, 1, _, ab).
   false.
?- sub_atom(_, _, _, _, _).
   instantiation_error.
?- sub_atom(f(x), _, _, _, _).
   type_error(atom,f(x)).
?- sub_atom(ab, a, _, _, _).
   type_error(integer,a).
?- sub_atom(ab, _, -1, _, _).
   domain_error(not_less_than_zero,-1).
?- sub_atom(ab, _, _, _, f(x)).
   type_error(atom,f(x)).
?- sub_atom_icasechk('xABab', B, ab).
   B = 1.
?- sub_atom_icasechk(abab, 2, ab).
   true.
?- sub_atom_icasechk(abab, 1, ab).
   false.
?- atom_prefix(abc, ab).
   true.

% Case changes one character at a time, so the length stays.
?- upcase_atom('aßé 1', A).
   A = 'AßÉ 1'.
?- downcase_atom("ÉΣ", A).
   A = éσ.
?- upcase_atom(a, "A").
   true.
?- upcase_atom(_, _).
   instantiation_error.
?- upcase_atom([a], _).
   type_error(atomic,[a]).

% Each position of long atoms that are not ASCII, with more of them in turn than are remembered.
?- findall(_Atom-_Characters,
           ( between(300, 305, _Length),
             findall(_C, ( between(1, _Length, _N), _K is _N * _N mod 7 mod 4,
                           nth0(_K, [a, 'é', '→', '\U0001F600'], _C) ), _Characters),
             atom_chars(_Atom, _Characters) ),
           _Texts),
   forall(( between(0, 306, _At), member(_Text-_All, _Texts) ),
          (   nth0(_At, _All, _Expected)
          ->  sub_atom(_Text, _At, 1, _After, _Expected), length(_All, _Count), _After =:= _Count - _At - 1
          ;   \+ sub_atom(_Text, _At, 1, _, _)
          )).
   true.
