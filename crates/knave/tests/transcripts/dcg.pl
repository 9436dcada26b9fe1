% Grammar rules and phrase/2,3.
nothing --> {}.
greeting --> [hello], name.
name --> [world].
name --> "knave".
as --> [].
as --> [a], as.
first(X) --> [X], !.
first(none) --> [].
peek(X), [X] --> [X].
not_a --> \+ [a].
choice(X) --> ( [a] -> { X = a } ; [b] | { X = other } ).
soft(X) --> ( ( [X] ; [_,X] ) *-> [] ; { X = none } ).
twice(G) --> G, G.
with(X) --> call(item, X).
item(X, [X|T], T).
cut_in_braces(X) --> { member(X, [1,2]), ! }.
cut_in_braces(3) --> [].
?- phrase(greeting, L).
   L = [hello,world]
;  L = [hello,107,110,97,118,101], det.
?- phrase(as, [a,a], R).
   R = [a,a]
;  R = [a]
;  R = [], det.
?- phrase(first(X), [a], R).
   X = a, R = [], det.
?- phrase(first(_), [a], [a]).
   false.
?- phrase(peek(X), [a,b], R).
   X = a, R = [a,b], det.
?- phrase(not_a, [b], R).
   R = [b], det.
?- phrase(not_a, [a], _).
   false.
?- phrase(choice(X), [b], R).
   R = []
;  X = other, R = [b], det.
?- phrase(choice(X), [a], R).
   X = a, R = []
;  X = other, R = [a], det.
?- phrase(soft(X), [a,b], R).
   X = a, R = [b]
;  X = b, R = [], det.
?- phrase(twice([x]), L).
   L = [x,x], det.
?- phrase(with(X), [1]).
   X = 1, det.
?- phrase(cut_in_braces(X), []).
   X = 1, det.
?- phrase(([a], {X = 1}, "b", `c`), L).
   X = 1, L = [a,98,99], det.
?- phrase(([a] ; !, [b] ; [c]), L).
   L = [a]
;  L = [b], det.
?- phrase([], L, R).
   R = L, det.
?- phrase(lists:append([a]), [b], R).
   R = [a,b], det.
?- phrase(_, []).
   instantiation_error.
?- phrase(1, []).
   type_error(callable,1).
?- phrase((as, 1), []).
   type_error(callable,1).
?- phrase([a|b], _).
   type_error(list_or_partial_list,[a|b]).
?- phrase([a|_], _).
   true
;  true
;  true
;  ... .
?- phrase(as, foo).
   type_error(list,foo).
?- phrase(as, [], foo).
   type_error(list,foo).
?- phrase(as, [a|foo], R).
   R = [a|foo]
;  R = foo, det.
?- call_dcg(succ, 1, S).
   S = 2, det.
?- call_dcg((succ, succ), 1, S).
   S = 3, det.
?- dcg_translate_rule((a --> b, c), C).
   C = (a(_A,_B):-b(_A,_C),c(_C,_B)), det.
?- dcg_translate_rule((a --> [x], b), C).
   C = (a(_A,_B):-_A=[x|_C],b(_C,_B)), det.
?- dcg_translate_rule((a --> []), C).
   C = (a(_A,_B):-_A=_B), det.
?- dcg_translate_rule((a --> [x,y]), C).
   C = (a(_A,_B):-_A=[x,y|_B]), det.
?- dcg_translate_rule((a --> !, {b}), C).
   C = (a(_A,_B):-(!,_C=_A),b,_B=_C), det.
?- dcg_translate_rule((a(X) --> X), C).
   C = (a(X,_A,_B):-phrase(X,_A,_B)), det.
?- dcg_translate_rule((a, [p] --> b), C).
   C = (a(_A,_B):-b(_A,_C),_B=[p|_C]), det.
?- dcg_translate_rule((m:a --> n:b), C).
   C = (m:a(_A,_B):-n:b(_A,_B)), det.
?- dcg_translate_rule((a --> b ; []), C).
   C = (a(_A,_B):-b(_A,_B);_A=_B), det.
?- dcg_translate_rule((a --> \+ b), C).
   C = (a(_A,_B):- \+b(_A,_),_B=_A), det.
?- dcg_translate_rule((_ --> b), _).
   instantiation_error.
?- dcg_translate_rule((1 --> b), _).
   type_error(callable,1).
?- dcg_translate_rule((a --> 1), _).
   type_error(callable,1).
?- dcg_translate_rule(([a] --> b), _).
   permission_error(define,dcg_nonterminal,[a]).
?- dcg_translate_rule((a, b --> c), C).
   C = (a(_A,_B):-c(_A,_C),b(_B,_C)), det.
?- dcg_translate_rule(((a ; b) --> c), _).
   permission_error(define,dcg_nonterminal,(a;b)).
?- dcg_translate_rule(foo, _).
   false.
?- phrase(nothing, L).
   L = [], det.
