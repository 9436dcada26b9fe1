% Constraint Handling Rules: rules that rewrite a store of constraints. A file that loads this library has
% its rules compiled to clauses when it ends. chr/loading.pl collects them, chr/program.pl compiles them,
% and the clauses run on chr/store.pl, chr/variables.pl and chr/history.pl.
:- module(chr,
          [ chr_leash/1, chr_notrace/0, chr_show_store/1, current_chr_constraint/1, find_chr_constraint/1,
            op(1200, xfx, @), op(1190, xfx, pragma), op(1180, xfx, ==>), op(1180, xfx, <=>),
            op(1150, fx, chr_constraint), op(1150, fx, chr_declaration), op(1150, fx, chr_preprocessor),
            op(1150, fx, chr_type), op(1150, fx, constraints), op(1150, fx, handler), op(1150, fx, rules),
            op(1150, fx, ?), op(1130, xfx, --->), op(1100, xfx, \), op(500, yfx, #)
          ]).

:- use_module(library(chr/history), []).
:- use_module(library(chr/loading)).
:- use_module(library(chr/store), [stored_constraints/1, stored_constraint/2]).

:- meta_predicate current_chr_constraint(:).

% The first file to ask for the library did so before there was a hook to see it.
:- initialization(ignore(expect_rules)).

%!  find_chr_constraint(?Constraint) is nondet.
%
%   Constraint unifies with one that is in the store, of any module. They come in the order of their
%   declarations, and then the newest first.
%
%       ?- open_string(":- chr_constraint least/1.  least(A) \\ least(B) <=> A =< B | true.", _Rules),
%          load_files(least, [stream(_Rules)]),
%          least(3), least(1), least(2), find_chr_constraint(least(N)).
%          N = 1.
find_chr_constraint(Constraint) :- stored_constraint(_, Constraint).

%!  current_chr_constraint(:Constraint) is nondet.
%
%   As find_chr_constraint/1, for the constraints of one module, which may be unbound.
current_chr_constraint(Module:Constraint) :- stored_constraint(Module, Constraint).

%!  chr_show_store(+Module) is det.
%
%   Prints the stored constraints of Module, one on each line.
chr_show_store(Module) :-
    must_be(atom, Module),
    forall(stored_constraint(Module, Constraint), ( print(Constraint), nl )).

:- multifile prolog:residual_goals//0.

% An answer shows the whole store, since a constraint need not have a variable of the query.
prolog:residual_goals(Goals, Rest) :- stored_constraints(Stored), append(Stored, Rest, Goals).

%!  chr_notrace is det.
%!  chr_leash(+Ports) is det.
%
%   Do nothing, since there is no CHR tracer to turn off or to tune.
chr_notrace.

chr_leash(_).
