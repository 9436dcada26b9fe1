:- use_module(library(coinduction)).

:- coinductive bits/1, alternating/2.

bits([Bit|Bits]) :- between(0, 1, Bit), bits(Bits).

alternating(a, [a|Rest]) :- alternating(b, Rest).
alternating(b, [b|Rest]) :- alternating(a, Rest).

?- _Stream = [0,2|_Stream], bits(_Stream).
   false.
?- once(alternating(a, _Stream)), _Cycle = [a,b|_Cycle], _Stream == _Cycle.
   true.
% A call that has finished is no longer a hypothesis.
?- once(bits(_Zeros)), once(bits([First,1|_])), _Zeros = [Zero|_].
   First = 0, Zero = 0.
