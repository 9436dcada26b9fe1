% Priority queues, as pairing heaps: the smallest priority in the standard order leaves first.
% A heap is heap(Tree, Size), and a tree is `nil` or t(Key, Priority, Subtrees). Adding and
% merging take constant time, and removing the minimum amortised logarithmic time.
:- module(heaps,
          [ add_to_heap/4, delete_from_heap/4, empty_heap/1, get_from_heap/4, heap_size/2,
            heap_to_list/2, is_heap/1, list_to_heap/2, merge_heaps/3, min_of_heap/3,
            min_of_heap/5, singleton_heap/3
          ]).

%!  empty_heap(?Heap) is semidet.
%
%   Heap has no entries.
empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%
%   Heap has just this entry.
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  heap_size(+Heap, -Size) is det.
%
%   Heap has Size entries.
heap_size(heap(_, Size), Size).

%!  is_heap(@Term) is semidet.
%
%   Term is a heap, with no entry above one of smaller priority.
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    integer(Size),
    nonvar(Tree),
    (   Tree = t(_, Least, _) -> counted(Least, Tree, 0, Size) ; Term == heap(nil, 0) ).

counted(Least, Tree, Count0, Count) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    Least @=< Priority,
    is_list(Subtrees),
    Count1 is Count0 + 1,
    foldl(counted(Priority), Subtrees, Count1, Count).

%!  add_to_heap(+Heap0, +Priority, ?Key, -Heap) is det.
%
%   Heap is Heap0 with one more entry.
add_to_heap(heap(Tree0, Size0), Priority, Key, heap(Tree, Size)) :-
    linked(Tree0, t(Key, Priority, []), Tree),
    Size is Size0 + 1.

%!  merge_heaps(+Heap1, +Heap2, -Heap) is det.
%
%   Heap has the entries of both.
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    linked(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

linked(First, Second, Tree) :-
    (   First = t(Key1, Priority1, Subtrees1)
    ->  (   Second = t(Key2, Priority2, Subtrees2)
        ->  (   Priority1 @< Priority2 -> Tree = t(Key1, Priority1, [Second|Subtrees1])
            ;   Tree = t(Key2, Priority2, [First|Subtrees2])
            )
        ;   Tree = First
        )
    ;   Tree = Second
    ).

%!  get_from_heap(+Heap0, ?Priority, ?Key, -Heap) is semidet.
%
%   Heap is Heap0 without its entry of smallest Priority.
%
%       ?- list_to_heap([2-b,1-a], Heap), get_from_heap(Heap, Priority, Key, _).
%          Priority = 1, Key = a.
get_from_heap(heap(t(Key, Priority, Subtrees), Size0), Priority, Key, heap(Tree, Size)) :-
    paired(Subtrees, Tree),
    Size is Size0 - 1.

paired([], nil).
paired([First|Others], Tree) :-
    (   Others = [Second|Rest]
    ->  linked(First, Second, Pair), paired(Rest, Later), linked(Pair, Later, Tree)
    ;   Tree = First
    ).

%!  min_of_heap(+Heap, ?Priority, ?Key) is semidet.
%!  min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2) is semidet.
%
%   The entry, or the two entries, that would leave Heap first.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%!  delete_from_heap(+Heap0, ?Priority, ?Key, -Heap) is semidet.
%
%   Heap is Heap0 without the first entry that unifies. This may take apart the whole heap.
delete_from_heap(Heap0, Priority, Key, Heap) :-
    get_from_heap(Heap0, Least, First, Rest),
    (   Least-First = Priority-Key -> Heap = Rest
    ;   delete_from_heap(Rest, Priority, Key, Others), add_to_heap(Others, Least, First, Heap)
    ).

%!  list_to_heap(+Pairs, -Heap) is det.
%
%   Heap has an entry for each Priority-Key in Pairs.
list_to_heap(Pairs, Heap) :- must_be(list, Pairs), foldl(added, Pairs, heap(nil, 0), Heap).

added(Priority-Key, Heap0, Heap) :- add_to_heap(Heap0, Priority, Key, Heap).

%!  heap_to_list(+Heap, -Pairs) is det.
%
%   Pairs are the Priority-Key entries of Heap, in the order in which they would leave.
heap_to_list(Heap, Pairs) :- must_be(nonvar, Heap), drained(Heap, Pairs).

drained(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Key, Rest) -> Pairs = [Priority-Key|More], drained(Rest, More)
    ;   Pairs = []
    ).
