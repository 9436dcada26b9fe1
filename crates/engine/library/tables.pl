% XSB's names for looking at tables.
:- module(tables,
          [ 't not'/1, tfindall/3, get_call/3, get_calls/3, get_returns_for_call/2, get_residual/2,
            abolish_table_pred/1, abolish_table_call/1
          ]).

:- meta_predicate 't not'(0), tfindall(?, 0, -), get_call(:, -, -), get_calls(:, -, -),
                  get_returns_for_call(:, :), get_residual(:, -), abolish_table_pred(:),
                  abolish_table_call(:).

%!  't not'(:Goal) is semidet.
%!  tfindall(?Template, :Goal, -Answers) is det.
%!  abolish_table_call(:Goal) is det.
%
%   The same as tnot/1, findall/3 and abolish_table_subgoals/1.
't not'(Goal) :- tnot(Goal).

tfindall(Template, Goal, Answers) :- findall(Template, Goal, Answers).

abolish_table_call(Goal) :- abolish_table_subgoals(Goal).

%!  abolish_table_pred(:Predicate) is det.
%
%   Removes the tables of a predicate, given as `Name/Arity` or a head.
abolish_table_pred(Module:Predicate) :-
    must_be(callable, Predicate),
    ( Predicate = Name/Arity -> true ; functor(Predicate, Name, Arity) ),
    functor(Head, Name, Arity), abolish_table_subgoals(Module:Head).

%!  get_call(:Goal, -Table, -Template) is semidet.
%!  get_calls(:Goal, -Table, -Template) is nondet.
%
%   Table is that of the variant of Goal, or of each call that unifies with it. Template is a term
%   `ret(...)` of the call's variables.
get_call(Goal, Table, Template) :-
    current_table(Goal, Table), term_variables(Goal, Variables), Template =.. [ret|Variables].

get_calls(Qualified, Table, Template) :-
    table_call(Qualified, Call), get_call(Call, Table, Template), Call = _:Goal, strip_module(Qualified, _, Goal).

table_call(Qualified, Home:Call) :-
    strip_module(Qualified, _, Goal), predicate_property(Qualified, implementation_module(Home)),
    current_table(Home:Call, _), \+ Call \= Goal.

%!  get_returns_for_call(:Goal, ?Answer) is nondet.
%
%   Answer is in the table of the variant of Goal.
get_returns_for_call(Goal, Qualified) :-
    current_table(Goal, _), copy_term(Goal, Call), call(Call),
    strip_module(Call, _, Answer), strip_module(Qualified, _, Answer).

%!  get_residual(:Goal, -Delayed) is nondet.
%
%   Goal is an answer in some table, with a proof whose undefined goals are the list Delayed.
get_residual(Qualified, Delayed) :-
    table_call(Qualified, Home:Call), answer_residual(Home:Call, Home:Residual),
    strip_module(Qualified, _, Call),
    semicolon_list(Residual, Proofs), member(Proof, Proofs),
    ( Proof == true -> Delayed = [] ; comma_list(Proof, Delayed) ).
