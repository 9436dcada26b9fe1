% The calls that are running. An uncaught error shows them without this library.
:- module(prolog_stack,
          [backtrace/1, get_prolog_backtrace/2, get_prolog_backtrace/3, print_prolog_backtrace/2]).

%!  get_prolog_backtrace(+Most, -Backtrace) is det.
%!  get_prolog_backtrace(+Most, -Backtrace, +Options) is det.
%
%   Backtrace has up to Most of the program's running clauses, innermost first, without those that
%   have made their last call. Options have no effect.
get_prolog_backtrace(Most, Backtrace) :-
    must_be(nonneg, Most),
    '$backtrace'(Frames),
    findall(Frame, limit(Most, member(Frame, Frames)), Backtrace).

get_prolog_backtrace(Most, Backtrace, _) :- get_prolog_backtrace(Most, Backtrace).

%!  print_prolog_backtrace(+Stream, +Backtrace) is det.
%
%   Writes a line for each clause: its predicate, and the file and line of the goal that is running.
print_prolog_backtrace(Stream, Backtrace) :-
    forall(member(frame(Module:Predicate, Place), Backtrace),
           (   ( Module == user -> Shown = Predicate ; Shown = Module:Predicate ),
               format(Stream, "  ~q at ~w~n", [Shown,Place])
           )).

%!  backtrace(+Most) is det.
%
%   Prints up to Most of the running clauses to `user_error`.
backtrace(Most) :-
    get_prolog_backtrace(Most, Backtrace),
    print_prolog_backtrace(user_error, Backtrace).
