% Facts, and rules that follow from them. Try Why on a query too.
%
% ?- ancestor(ann, Who).
% ?- sibling(One, Other).
% ?- ancestor(fay, ann).

parent(ann, bob).
parent(ann, cy).
parent(bob, di).
parent(bob, ed).
parent(di, fay).

ancestor(Elder, Person) :- parent(Elder, Person).
ancestor(Elder, Person) :- parent(Elder, Child), ancestor(Child, Person).

sibling(One, Other) :- parent(Parent, One), parent(Parent, Other), dif(One, Other).
