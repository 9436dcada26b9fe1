% library(knights), and the article `a` that it declares.
:- use_module(library(knights)).

?- solve(James is a knight).
   James = knight.
?- solve(George says George is a knave).
   false.
?- findall(James-George, solve(James says George says George is a knave), _Found), msort(_Found, All).
   All = [knave-knave, knave-knight].
?- _J = (James is a knight), solve(not _J).
   James = knave.
?- findall([J,G,C], solve(J says J is a knight or G is a knave and C is a knave), _All),
   is_set(_All), length(_All, Count), \+ memberchk([knave,knave,knave], _All).
   Count = 7.
% Each assignment comes once, however many ways the statement is true.
?- solve(A is a knight or A is a knight or not A is a knave).
   A = knight.
?- solve(A says if A is a knight then B is a knave).
   A = knight, B = knave.
?- solve(A says not B says B is a knave).
   A = knight, B = knight
;  A = knight, B = knave.
?- solve([at_least(1, [A is a knave, B is a knave]), at_most(0, [A is a knave])]).
   A = knight, B = knave.
?- solve(knave says A is a knave).
   A = knight.
?- solve(_ is a spy).
   type_error(_, spy).
?- solve(_A says _B is a knave and _B says _A is a knight).
   type_error(person, _).
?- solve(_).
   instantiation_error.

?- [a-1, a - 1, a+b, a*2, a mod 2, (a, a)] == [-(a,1), -(a,1), +(a,b), *(a,2), mod(a,2), ','(a,a)].
   true.
?- writeq([a-1, a=b, a(b), a(-1), a(a), a('B'), a(f(x))]).
   outputs("[a-1,a=b,a b,a(-1),a(a),a('B'),a(f(x))]").
