% Sets that backtracking does not undo. A set is nb_set(Size, Buckets), a hash table changed by
% nb_setarg/3. Members are copied in, and two terms are the same member when they are variants.
:- module(nb_set,
          [ add_nb_set/2, add_nb_set/3, empty_nb_set/1, gen_nb_set/2, nb_set_to_list/2,
            size_nb_set/2
          ]).

%!  empty_nb_set(?Set) is semidet.
%
%   Set is new, or has no members.
empty_nb_set(Set) :-
    (   var(Set) -> buckets(8, Buckets), Set = nb_set(0, Buckets) ; size_nb_set(Set, 0) ).

buckets(Count, Buckets) :-
    length(Lists, Count),
    maplist(=([]), Lists),
    Buckets =.. [buckets|Lists].

%!  add_nb_set(+Term, +Set) is det.
%!  add_nb_set(+Term, +Set, ?IsNew) is semidet.
%
%   Adds Term to Set. IsNew is false if it was already there, and true otherwise.
%
%       ?- empty_nb_set(Set), forall(member(X, [b,a,b]), add_nb_set(X, Set)),
%          nb_set_to_list(Set, Members).
%          Members = [a,b].
add_nb_set(Term, Set) :- add_nb_set(Term, Set, _).

add_nb_set(Term, Set, IsNew) :-
    Set = nb_set(Size0, Buckets),
    bucket(Term, Buckets, Index, Members),
    (   member(Member, Members), Member =@= Term -> IsNew = false
    ;   IsNew = true,
        nb_setarg(Index, Buckets, [Term|Members]),
        Size is Size0 + 1,
        nb_setarg(1, Set, Size),
        (   functor(Buckets, _, Count), Size > Count -> grow(Set, Count) ; true )
    ).

bucket(Term, Buckets, Index, Members) :-
    (   ground(Term) -> Key = Term ; copy_term_nat(Term, Key), numbervars(Key, 0, _) ),
    term_hash(Key, Hash),
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1,
    arg(Index, Buckets, Members).

grow(Set, Count) :-
    members(Set, Members),
    Larger is Count * 4,
    buckets(Larger, Buckets),
    maplist(place(Buckets), Members),
    nb_setarg(2, Set, Buckets).

place(Buckets, Member) :-
    bucket(Member, Buckets, Index, Others),
    setarg(Index, Buckets, [Member|Others]).

members(nb_set(_, Buckets), Members) :- Buckets =.. [_|Lists], append(Lists, Members).

%!  size_nb_set(+Set, -Size) is det.
%
%   Set has Size members.
size_nb_set(nb_set(Size, _), Size).

%!  nb_set_to_list(+Set, -Members) is det.
%!  gen_nb_set(+Set, ?Member) is nondet.
%
%   The members of Set in the standard order, together or one by one.
nb_set_to_list(Set, Sorted) :- members(Set, Members), sort(Members, Sorted).

gen_nb_set(Set, Member) :- nb_set_to_list(Set, Members), member(Member, Members).
