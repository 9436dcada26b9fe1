:- use_module(library(record)).
:- record point(x:integer=0, y), line(ends:list(point), label:atom).

?- default_point(P), point_x(P, X), point_data(y, P, 2).
   P = point(0, 2), X = 0.
?- make_point([y(1)], P), set_x_of_point(5, P, Q).
   P = point(0, 1), Q = point(5, 1).
?- make_point([z(1)], _).
   false.
?- make_point([z(1),x(2)], P, Rest).
   P = point(2, _), Rest = [z(1)].
?- set_point_fields([x(1),x(2)], point(0, a), P), set_y_of_point(b, P).
   P = point(2, b).
?- P = point(0, a), \+ \+ nb_set_x_of_point(7, P).
   P = point(7, a).
?- set_x_of_point(a, point(0, 0), _).
   type_error(integer, a).
?- is_point(point(1, _)), \+ is_point(point(a, 1)), \+ is_point(point(_, 1)), \+ is_point(_).
   true.
?- make_line([ends([point(1, 2)])], L), is_line(L).
   L = line([point(1, 2)], _).
?- make_line([ends([spot])], _).
   type_error(_, _).
