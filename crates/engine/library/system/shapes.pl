% Term inspection that is written in Prolog.
:- module('$shapes',
          [copy_term/4, copy_term_nat/4, functor/4, is_most_general_term/1, size_abstract_term/3]).

%!  functor(?Term, ?Name, ?Arity, ?Type) is semidet.
%
%   As functor/3, where Type tells `atom` from `compound` when there are no arguments. Any other
%   constant is `atomic`.
%
%       ?- functor(Term, f, 0, compound).
%          Term = f().
functor(Term, Name, Arity, Type) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, Arity), once(( Type = compound ; Type = callable ))
    ;   atom(Term)
    ->  Name = Term, Arity = 0, once(( Type = atom ; Type = callable ; Type = atomic ))
    ;   nonvar(Term)
    ->  Name = Term, Arity = 0, Type = atomic
    ;   Type == compound
    ->  compound_name_arity(Term, Name, Arity)
    ;   ( Arity == 0, atom(Name) -> must_be(atom, Type) ; true ),
        functor(Term, Name, Arity),
        functor(Term, _, _, Type)
    ).

%!  copy_term(+Variables, +Term, -NewVariables, -Copy) is det.
%
%   As copy_term/2 on both, but Copy shares with Term each variable that is not in Variables.
%
%       ?- copy_term([X], f(X, Y), [1], Copy).
%          Copy = f(1, Y).
copy_term(Variables, Term, NewVariables, Copy) :-
    renamed(Variables, Term, Fresh, Result),
    copy_term(Variables, Fresh),
    NewVariables = Fresh,
    Copy = Result.

%!  copy_term_nat(+Variables, +Term, -NewVariables, -Copy) is det.
%
%   As copy_term/4, but the new variables have no attributes.
copy_term_nat(Variables, Term, NewVariables, Copy) :-
    renamed(Variables, Term, Fresh, Result),
    NewVariables = Fresh,
    Copy = Result.

renamed(Variables, Term, Fresh, Result) :-
    term_variables(Variables, Renamed),
    term_variables(Renamed-Term, All),
    append(Renamed, Kept, All),
    copy_term_nat(Kept-Variables-Term, Kept-Fresh-Result).

%!  is_most_general_term(@Term) is semidet.
%
%   Term is an atom, or its arguments, or its items if it is a list, are distinct plain variables.
is_most_general_term(Term) :-
    (   is_list(Term) -> Parts = Term
    ;   compound(Term) -> Term \= [_|_], compound_name_arguments(Term, _, Parts)
    ;   atom(Term), Parts = []
    ),
    term_variables(Parts, Variables),
    Variables == Parts,
    \+ '$has_attributes'(Parts).

%!  size_abstract_term(+Size, +Term, -Abstract) is det.
%
%   Abstract is Term with at most Size compounds in each argument. Those that come later, outer
%   before inner and left before right, are replaced by new variables.
%
%       ?- size_abstract_term(1, f(g(h(a)), k(b)), Abstract).
%          Abstract = f(g(_), k(b)).
size_abstract_term(Size, Term, Abstract) :-
    must_be(nonneg, Size),
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(abstract_argument(Size), Arguments, Kept),
        compound_name_arguments(Result, Name, Kept)
    ;   Result = Term
    ),
    Abstract = Result.

abstract_argument(Size, Term, Abstract) :- abstracted(Term, Abstract, Size, _).

abstracted(Term, Abstract, Size0, Size) :-
    (   \+ compound(Term) -> Abstract = Term, Size = Size0
    ;   Size0 =:= 0 -> Size = 0
    ;   compound_name_arguments(Term, Name, Arguments), Left is Size0 - 1,
        foldl(abstracted, Arguments, Kept, Left, Size),
        compound_name_arguments(Abstract, Name, Kept)
    ).
