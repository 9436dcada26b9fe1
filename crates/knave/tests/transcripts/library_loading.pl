% Unlike swipl, knave keeps a program's hooks in `system` away from the libraries that load later.
system:term_expansion(empty_heap(_), empty_heap(rewritten)).
?- empty_heap(Heap).
   Heap = heap(nil, 0).
?- expand_term(empty_heap(_), Clause).
   Clause = empty_heap(rewritten).
