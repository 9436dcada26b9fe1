% What modules inherit, and how large they may grow.

:- assertz(first:side(left)), assertz(second:side(right)), assertz(second:only(here)).

?- add_import_module(child, second, end), child:side(A), add_import_module(child, first, start), child:side(B), child:only(C).
   A = right, B = left, C = here.
?- findall(_M, import_module(child, _M), Parents), findall(_M, default_module(child, _M), All).
   Parents = [first,user,second], All = [child,first,user,system,second].
?- add_import_module(first, child, end).
   permission_error(add_import,module,_).
?- delete_import_module(child, first), child:side(A).
   A = right.
?- delete_import_module(child, first).
   false.

?- set_module(small:program_space(1000)), forall(between(1, 1000, _N), assertz(small:n(_N))).
   resource_error(program_space).
?- set_module(small:program_space(10)).
   permission_error(limit,program_space,small).
?- retractall(small:n(_)), module_property(small, program_size(Size)), assertz(small:n(0)), module_property(small, program_space(Space)).
   Size = 0, Space = 1000.

:- redefine_system_predicate(mine:atom_length(_, _)).
mine:atom_length(_, unknown).
?- mine:atom_length(abc, A), atom_length(abc, B).
   A = unknown, B = 3.
?- redefine_system_predicate(mine:(_ = _)).
   permission_error(modify,static_procedure,_).

known(shape_of_its_own(1, 2, 3)).
?- current_functor(shape_of_its_own, Arity).
   Arity = 3.
:- if(exists_directory('.')).
?- source_file(known(_), _File), source_file_property(_File, number_of_clauses(_N)), _N >= 2, exists_source(_File, _File).
   true.
:- endif.
?- dwim_match(existsFile, exists_file, A), dwim_match(file_exists, exists_file, B), dwim_match(foo, fooo, C), dwim_match(foo, fao, D).
   A = separated, B = transposed_word, C = inserted_char, D = mismatched_char.
?- dwim_match(ab, ac) ; dwim_match(knave, knife).
   false.
