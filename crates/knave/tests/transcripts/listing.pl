% portray_clause/1 and listing/1.
:- dynamic counter/1, empty/0.
counter(0).

?- portray_clause(f(_X, _, _X, "s", 'A b', [1,2], a+b)).
   outputs("f(A, _, A, \"s\", 'A b', [1, 2], a+b).\n").
?- portray_clause((a :- (b -> c ; d), \+ e)).
   outputs("a :-\n    (   b\n    ->  c\n    ;   d\n    ),\n    \\+ e.\n").
?- portray_clause((a :- \+ (b, c), (d *-> e))).
   outputs("a :-\n    \\+ ( b,\n         c\n       ),\n    (   d\n    *-> e\n    ).\n").
?- portray_clause((a :- forall(b, (c, d)), once(e))).
   outputs("a :-\n    forall(b,\n           ( c,\n             d\n           )),\n    once(e).\n").
?- portray_clause((a --> b, {c}, [d])).
   outputs("a -->\n    b,\n    { c\n    },\n    [d].\n").
?- portray_clause((:- a, b)).
   outputs(":- a,\n   b.\n").
?- portray_clause((a :- x = @)).
   outputs("a :-\n    x= @ .\n").
?- _X = [a|_X], portray_clause(_X).
   outputs("@(S_1, [S_1=[a|S_1]]).\n").
?- format(atom(_Long), "~`at~40|", []), portray_clause((a :- f([_Long,_Long], b))).
   outputs("a :-\n    f([ aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,\n        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n      ],\n      b).\n").
?- listing(counter/1).
   outputs(":- dynamic counter/1.\n\ncounter(0).\n\n").
?- listing(empty).
   outputs(":- dynamic empty/0.\n\n\n").
?- listing(unheard_of).
   existence_error(procedure,unheard_of).

% A static clause keeps the names in its source.
adult(Person) :- age(Person, Years), Years >= 18.

:- if(exists_directory('.')).
?- listing(adult/1).
   outputs("adult(Person) :-\n    age(Person, Years),\n    Years>=18.\n\n").
:- endif.

sign(N, S), N < 0 => S = minus.

?- listing(sign/2).
   outputs("sign(A, B), A<0 =>\n    B=minus.\n\n").
