% library(varnumbers).
?- _T = f(_X,_,_X), numbervars(_T), format("~p", [_T]).
   outputs("f(A,B,A)"), det.
?- varnumbers(f('$VAR'(0),'$VAR'(2),'$VAR'(0),X), T).
   T = f(_A,_,_A,X), det.
?- varnumbers(f('$VAR'(0),'$VAR'(2)), 1, f(_A,B)), arg(1, _A, N).
   N = 0, det.
?- varnumbers('$VAR'(-1), _T), arg(1, _T, N).
   N = -1, det.
?- varnumbers('$VAR'(a), T).
   T = '$VAR'(a), det.
?- varnumbers(a, T).
   T = a, det.
?- max_var_number(f('$VAR'(3),'$VAR'(1)), 0, M).
   M = 3, det.
?- max_var_number(a, 5, M).
   M = 5, det.
?- varnumbers_names(f('$VAR'('X'),'$VAR'('A'),'$VAR'('X'),'$VAR'(1)), T, B).
   T = f(_A,_B,_A,_C), B = [1=_C,'A'=_B,'X'=_A], det.
