swap(First-Second, Second-Frist).
size(small).
swap(none, Unused).
:- size(large).
:- initialization(size(huge)).
:- discontiguous quiet/1.
quiet(_Named).
between.
quiet(_).
