% The list predicates of hProlog, which many programs borrow.
:- module(hprolog,
          [ bounded_sublist/3, chr_delete/3, drop/3, ds_to_list/2, empty_ds/1, get_ds/3, get_store/2,
            init_store/2, intersect_eq/3, list_difference_eq/3, make_get_store_goal/3,
            make_get_store_goal_no_error/3, make_init_store_goal/3, make_update_store_goal/3,
            max_go_list/2, memberchk_eq/2, or_list/2, put_ds/4, split_at/4, sublist/2, substitute_eq/4,
            take/3, time/3, update_store/2
          ]).

:- meta_predicate time(0, -, -).

%!  split_at(+Count, +List, -Front, -Back) is semidet.
%!  take(+Count, +List, -Front) is semidet.
%!  drop(+Count, +List, -Back) is semidet.
%
%   Front is the first Count elements of List, and Back the others. Fails if there are too few.
%
%       ?- split_at(1, [a,b,c], Front, Back).
%          Front = [a], Back = [b,c].
split_at(Count, List, Front, Back) :- must_be(integer, Count), split(Count, List, Front, Back).
take(Count, List, Front) :- split_at(Count, List, Front, _).
drop(Count, List, Back) :- split_at(Count, List, _, Back).

split(Count, List, Front, Back) :-
    (   Count =:= 0 -> Front = [], Back = List
    ;   Count > 0, List = [X|Xs], Front = [X|More], Left is Count - 1, split(Left, Xs, More, Back)
    ).

%!  sublist(?Some, +List) is nondet.
%
%   Some is List with any of its elements left out.
%
%       ?- findall(Some, sublist(Some, [a,b]), All).
%          All = [[a,b],[b],[],[a]].
sublist(List, List).
sublist(Some, [X|Xs]) :- with_omission(Xs, X, Some).

with_omission(Xs, _, Some) :- sublist(Some, Xs).
with_omission([Next|Xs], X, [X|Some]) :- with_omission(Xs, Next, Some).

%!  bounded_sublist(?Some, +List, +Most) is nondet.
%
%   Some has at most Most of the elements of List, in their order.
%
%       ?- findall(Some, bounded_sublist(Some, [a,b,c], 2), All).
%          All = [[],[a],[a,b],[a,c],[b],[b,c],[c]].
bounded_sublist(Some, List, Most) :-
    (   Some = []
    ;   Most > 0, Some = [X|More], append(_, [X|Later], List), Left is Most - 1, bounded_sublist(More, Later, Left)
    ).

%!  memberchk_eq(@Element, +List) is semidet.
%!  intersect_eq(+Xs, +Ys, -Common) is det.
%!  list_difference_eq(+Xs, +Ys, -OnlyXs) is det.
%!  chr_delete(+List, @Element, -Others) is det.
%!  substitute_eq(@Old, +Olds, ?New, -News) is det.
%
%   As memberchk/2, intersection/3, subtract/3 and delete/3, and a replacement of every Old, all
%   comparing with ==/2.
%
%       ?- substitute_eq(a, [a,X,a], b, News).
%          News = [b,X,b].
memberchk_eq(Element, [X|Xs]) :- ( Element == X -> true ; memberchk_eq(Element, Xs) ).
intersect_eq(Xs, Ys, Common) :- include(is_in(Ys), Xs, Common).
list_difference_eq(Xs, Ys, OnlyXs) :- exclude(is_in(Ys), Xs, OnlyXs).
chr_delete(List, Element, Others) :- exclude(==(Element), List, Others).
substitute_eq(Old, Olds, New, News) :- maplist(replaced(Old, New), Olds, News).

is_in(List, Element) :- memberchk_eq(Element, List).

replaced(Old, New, X, Y) :- ( X == Old -> Y = New ; Y = X ).

%!  max_go_list(+List, -Largest) is semidet.
%!  or_list(+Integers, -Bits) is det.
%
%   The largest in the standard order, and the bitwise or.
%
%       ?- or_list([1,2,6], Bits).
%          Bits = 7.
max_go_list(List, Largest) :- max_member(Largest, List).
or_list(Integers, Bits) :- foldl(or, Integers, 0, Bits).

or(Integer, Bits0, Bits) :- Bits is Bits0 \/ Integer.

%!  empty_ds(-Map) is det.
%!  get_ds(+Key, +Map, -Value) is semidet.
%!  put_ds(+Key, +Map0, +Value, -Map) is det.
%!  ds_to_list(+Map, -Pairs) is det.
%!  init_store(+Name, +Value) is det.
%!  get_store(+Name, -Value) is det.
%!  update_store(+Name, +Value) is det.
%
%   The same as empty_assoc/1, get_assoc/3, put_assoc/4, assoc_to_list/2, nb_setval/2, nb_getval/2 and
%   b_setval/2.
empty_ds(Map) :- empty_assoc(Map).
get_ds(Key, Map, Value) :- get_assoc(Key, Map, Value).
put_ds(Key, Map0, Value, Map) :- put_assoc(Key, Map0, Value, Map).
ds_to_list(Map, Pairs) :- assoc_to_list(Map, Pairs).
init_store(Name, Value) :- nb_setval(Name, Value).
get_store(Name, Value) :- nb_getval(Name, Value).
update_store(Name, Value) :- b_setval(Name, Value).

%!  make_init_store_goal(+Name, ?Value, -Goal) is det.
%!  make_get_store_goal(+Name, ?Value, -Goal) is det.
%!  make_get_store_goal_no_error(+Name, ?Value, -Goal) is det.
%!  make_update_store_goal(+Name, ?Value, -Goal) is det.
%
%   Goal does the work of init_store/2, get_store/2 or update_store/2, for a program that writes clauses.
%   That of the third fails if there is no such store.
%
%       ?- make_init_store_goal(moves, 1, _Init), make_update_store_goal(moves, 2, _Update),
%          make_get_store_goal(moves, Moves, _Get), make_get_store_goal_no_error(other, _, _Try),
%          _Init, _Update, _Get, \+ _Try.
%          Moves = 2.
make_init_store_goal(Name, Value, nb_setval(Name, Value)).
make_get_store_goal(Name, Value, nb_getval(Name, Value)).
make_get_store_goal_no_error(Name, Value, nb_current(Name, Value)).
make_update_store_goal(Name, Value, b_setval(Name, Value)).

%!  time(:Goal, -Processor, -Wall) is nondet.
%
%   Goal has taken so many seconds of the processor, and by the clock.
%
%       ?- time(X = 1, _Processor, _Wall), float(_Processor), float(_Wall).
%          X = 1.
time(Goal, Processor, Wall) :-
    statistics(cputime, Used0), get_time(Start),
    call(Goal),
    statistics(cputime, Used), get_time(End),
    Processor is Used - Used0, Wall is End - Start.
