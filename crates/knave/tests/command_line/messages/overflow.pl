ancestor(Old, Young) :- ancestor(Old, Middle), parent(Middle, Young).
parent(ann, bob).
even(N) :- odd(M), N is M + 1.
odd(N) :- even(M), N is M + 1.
:- ancestor(ann, _).
:- even(_).
