% Looking at clauses: `=>` rules, references, and predicates that share a built-in's name.
:- dynamic stock/1, copy/1.

size(N, Size), N > 9 => Size = large.
size(_, Size) => Size = small.

?- clause(size(N, Size), Body).
   Body = (N > 9, !, Size = large) ; Body = (Size = small).
?- nth_clause(size(_, _), 1, _Reference), clause(Head, Body, _Reference).
   Head = size(N, Size), Body = (N > 9, !, Size = large).
?- rule(size(1, a), Rule).
   Rule = (size(A, B), A > 9 => B = large) ; Rule = (size(_, C) => C = small).
?- nth_clause(size(_, _), 2, _Reference), instance(_Reference, Rule).
   Rule = (size(_, Size) => Size = small).
?- nth_clause(size(_, _), 2, _Reference), clause_property(_Reference, line_count(Line)).
   Line = 5.
?- nth_clause(size(_, _), 3, _).
   false.
?- assertz((matched(1) => true)), \+ retract((matched(_) :- _)), retract((matched(X) => Body)).
   X = 1, Body = true.

?- assertz(stock(a), _R), clause_property(_R, fact), erase(_R), clause_property(_R, Property).
   Property = erased.
?- assertz(stock(a), _R), erase(_R), erase(_R).
   false.
?- assertz(stock(b)), assertz((stock(c) :- true, true)), copy_predicate_clauses(stock/1, copy/1),
   copy(X).
   X = b ; X = c.

% Only the ISO built-ins are protected.
?- \+ retract(game:table(_)), assertz(game:table(oak)).
   true.
?- game:table(Wood).
   Wood = oak.
?- retractall(game:between(_, _, _)), assertz(game:between(a, b, c)).
   true.
?- game:between(a, X, c), between(1, 1, Y).
   X = b, Y = 1.
?- rule(size(_, _), _), !, assertz(game:rule(if, then)), game:rule(If, Then).
   If = if, Then = then.
named(Name) :- introduce, name(cat, Name).
introduce :- assertz(name(cat, tom)).
?- named(Name).
   Name = tom.
?- assertz(game:atom_length(a, b)).
   permission_error(modify, static_procedure, atom_length/2).
?- retract(atom_length(_, _)).
   permission_error(_, _, atom_length/2).

% `^` is not a predicate.
?- findall(X, Y^member(X-Y, [1-2]), _).
   existence_error(procedure, (^)/2).
?- aggregate_all(bag(_X), _Y^member(_X-_Y, [1-2]), Bag).
   Bag = [1].

?- assertz(gone(1)), abolish(gone/1), gone(_).
   existence_error(procedure, gone/1).
?- assertz(gone(2)), gone(X).
   X = 2.

% Clauses are found by the parts of a compound that both they and the call have.
?- forall(between(1, 30, N), assertz(part(p(N, a)))), assertz(part(p(_, b))), assertz(part(_)), assertz(part(p(7, _))),
   findall(V, ( part(p(7, V)), ignore(V = any) ), Values), aggregate_all(count, part(p(_, a)), Count).
   Values = [a, b, any, any], Count = 32.

?- functor(_Goal, wide, 2000), assertz((calls_wide :- _Goal)).
   representation_error(max_procedure_arity).

% Empty brackets name the predicate with no arguments.
bracketed().

?- predicate_property(bracketed(), number_of_clauses(Count)).
   Count = 1.
