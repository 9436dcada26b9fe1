kind(knight).
kind(knave).

liar(Kind) :- kind(Kind), Kind \== knight.

first(Kind) :- kind(Kind), !.
first(none).

kinds(Kinds) :- findall(Kind, kind(Kind), Kinds).
