% library(dcg/basics).
:- use_module(library(dcg/basics)).
?- phrase(integer(N), `-12a`, R).
   N = -12, R = [97], det.
?- phrase(integer(N), `+7`).
   N = 7, det.
?- phrase(integer(_), `a`, _).
   false.
?- phrase(integer(-12), L).
   L = [45,49,50], det.
?- phrase(integer(12), `123`, R).
   R = [51], det.
?- phrase(integer(12), `012`, R).
   false.
?- phrase(number(N), `1.5e3x`, R).
   N = 1500.0, R = [120], det.
?- phrase(number(N), `-1.x`, R).
   N = -1, R = [46,120], det.
?- phrase(number(N), `1E-2`, R).
   N = 0.01, R = [], det.
?- phrase(number(N), `1e`, R).
   false.
?- phrase(number(N), `.5`, R).
   false.
?- phrase(number(1.5), L).
   L = [49,46,53], det.
?- phrase(float(F), `12`).
   false.
?- phrase(float(2.5), L).
   L = [50,46,53], det.
?- phrase(float(2), L).
   false.
?- phrase(digits(D), `12a`, R).
   D = [49,50], R = [97], det.
?- phrase(digits(D), `a`, R).
   D = [], R = [97], det.
?- phrase(digits([D]), `12`, R).
   D = 49, R = [50], det.
?- phrase(digit(D), `1`).
   D = 49, det.
?- phrase(xinteger(N), `fF1g`, R).
   N = 4081, R = [103], det.
?- phrase(xinteger(255), L).
   L = [102,102], det.
?- phrase(xdigits(D), `a1`).
   D = [10,1], det.
?- phrase(xdigit(D), `B`).
   D = 11, det.
?- phrase(string(S), `ab`, R).
   S = [], R = [97,98]
;  S = [97], R = [98]
;  S = [97,98], R = [].
?- phrase(string_without(`,;`, S), `ab;c`, R).
   S = [97,98], R = [59,99], det.
?- phrase(string_without(",", S), `ab`, R).
   S = [97,98], R = [], det.
?- phrase((blanks, nonblanks(W), blank, nonblank(C)), ` \n ab c`).
   W = [97,98], C = 99, det.
?- phrase(whites, ` \t\n`, R).
   R = [10], det.
?- phrase(white, `\n`, _).
   false.
?- phrase(blanks_to_nl, `  \n a`, R).
   R = [32,97], det.
?- phrase(blanks_to_nl, `  `, R).
   R = [], det.
?- phrase(blanks_to_nl, ` a`, _).
   false.
?- phrase(eol, `\r\na`, R).
   R = [97], det.
?- phrase(eol, ``, R).
   R = [], det.
?- phrase(eol, `a`, _).
   false.
?- phrase(eos, `a`, _).
   false.
?- phrase(remainder(R), `ab`).
   R = [97,98], det.
?- phrase(alpha_to_lower(C), `A`).
   C = 97, det.
?- phrase(alpha_to_lower(C), `_`).
   false.
?- phrase(alpha_to_lower(C), `1`).
   false.
?- phrase(alpha_to_lower(0'a), L).
   L = [97], det.
?- phrase(atom(ab), L).
   L = [97,98], det.
?- phrase(atom(f(x)), L).
   L = [102,40,120,41], det.
?- phrase(atom(A), `ab`).
   instantiation_error.
?- phrase(prolog_var_name(N), `_Ab1 `, R).
   N = '_Ab1', R = [32], det.
?- phrase(prolog_var_name(_), `a`, _).
   false.
?- phrase(digits(D), ['1'], R).
   D = ['1'], R = [], det.
?- phrase(integer(N), ['1','2'], R).
   N = 12, R = [], det.
?- phrase(blanks, [' ',a], R).
   R = [a], det.
