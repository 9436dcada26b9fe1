% library(memfile).

put(File, Mode, Offset, Text) :-
    open_memory_file(File, Mode, Out), seek(Out, Offset, current, _), write(Out, Text), close(Out).

?- new_memory_file(_F), put(_F, write, 0, ace), put(_F, append, 0, é), put(_F, insert, 1, b),
   put(_F, update, 2, 'C'), memory_file_to_atom(_F, Text), size_memory_file(_F, Bytes, octet).
   Text = abCeé, Bytes = 6.
?- new_memory_file(_F), insert_memory_file(_F, 0, 'éé'), insert_memory_file(_F, 1, 'f(x). '),
   delete_memory_file(_F, 0, 1), open_memory_file(_F, read, _In), read(_In, Term), close(_In).
   Term = f(x).
?- new_memory_file(_F), insert_memory_file(_F, 1, a).
   domain_error(offset, 1).
?- new_memory_file(_F), open_memory_file(_F, write, _), memory_file_to_atom(_F, _).
   permission_error(to_atom, memory_file, _).
?- atom_to_memory_file(a, _F), open_memory_file(_F, write, _).
   permission_error(modify, memory_file, _).
?- atom_to_memory_file(a, _F), open_memory_file(_F, read, _In, [free_on_close(true)]), get_char(_In, a),
   close(_In), size_memory_file(_F, _).
   permission_error(access, freed_memory_file, _).
?- size_memory_file(a, _).
   type_error(memory_file, a).
