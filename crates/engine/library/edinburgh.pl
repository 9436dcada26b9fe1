% Names from Edinburgh Prolog. Its input and output are built in.
:- module(edinburgh,
          [ fileerrors/2, reconsult/1, unknown/2
          ]).

:- meta_predicate reconsult(:), unknown(:, :).

%!  reconsult(:Files) is det.
%
%   The same as consult/1.
reconsult(Files) :- consult(Files).

%!  unknown(-Old, +New) is det.
%
%   Reads and sets the flag `unknown`, where `trace` stands for `error`.
%
%       ?- unknown(Old, Old).
%          Old = trace.
unknown(Module:Old, _:New) :-
    current_prolog_flag(Module:unknown, Before),
    (   Before == error -> Old = trace ; Old = Before ),
    (   New == trace -> After = error ; After = New ),
    set_prolog_flag(Module:unknown, After).

%!  fileerrors(-Old, +New) is det.
%
%   Reads and sets the flag `fileerrors`.
%
%       ?- fileerrors(Old, Old).
%          Old = true.
fileerrors(Old, New) :- current_prolog_flag(fileerrors, Old), set_prolog_flag(fileerrors, New).
