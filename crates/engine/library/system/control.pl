% Control that is written in Prolog.
:- module('$control',
          [ ($)/1, '$checked'/2, '$member'/2, '$memberchk'/2,
            (@)/2, apply/2, call_cleanup/2, call_cleanup/3, call_continuation/1,
            catch_with_backtrace/3, setup_call_catcher_cleanup/4, setup_call_cleanup/3 ]).

:- meta_predicate $(0), @(0, +), apply(:, +), call_cleanup(0, 0), call_cleanup(0, ?, 0),
                  catch_with_backtrace(0, ?, 0), setup_call_catcher_cleanup(0, 0, ?, 0),
                  setup_call_cleanup(0, 0, 0).

%!  setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%
%   Calls Setup once and then Goal. Cleanup runs as soon as Goal can have no more answers: it has
%   given its last, failed, raised an exception or been cut.
%
%       ?- setup_call_cleanup(write(a), between(1, 3, X), write(b)), !.
%          outputs("ab"), X = 1.
setup_call_cleanup(Setup, Goal, Cleanup) :- setup_call_catcher_cleanup(Setup, Goal, _, Cleanup).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
%
%   As setup_call_cleanup/3, but Cleanup runs only if Catcher unifies with the reason: `exit`,
%   `fail`, `!`, `exception(Ball)`, or `external_exception(Ball)` if a later goal threw Ball.
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    (   '$expects_signals' -> sig_atomic(Setup) ; once(Setup) ),
    call_cleanup(Goal, Catcher, Cleanup).

%!  call_cleanup(:Goal, :Cleanup) is nondet.
%!  call_cleanup(:Goal, ?Catcher, :Cleanup) is nondet.
%
%   As setup_call_cleanup/3 and setup_call_catcher_cleanup/4, with nothing to set up.
call_cleanup(Goal, Cleanup) :- call_cleanup(Goal, _, Cleanup).

call_cleanup(Goal, Catcher, Cleanup) :-
    '$enter_cleanup'(Cleanup, Catcher),
    prolog_current_choice(Choice),
    call(Goal),
    '$exit_cleanup'(Choice).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%
%   The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

%!  $(:Goal) is det.
%
%   Calls Goal, and raises an error if it fails or leaves a choice point.
%
%       ?- $(member(_, [a, b])).
%          determinism_error(member(a, [a, b]), det, nondet, goal).
$(Goal) :-
    (   prolog_current_choice(Before), call(Goal), prolog_current_choice(After)
    ->  (   Before == After -> true ; goal_not_deterministic(Goal, nondet) )
    ;   goal_not_deterministic(Goal, fail)
    ).

goal_not_deterministic(Goal, Outcome) :-
    strip_module(Goal, _, Plain), throw(error(determinism_error(Plain, det, Outcome, goal), _)).

% Runs a call of a predicate that det/1 has declared.
'$checked'(Goal, Predicate) :-
    (   prolog_current_choice(Before), '$unchecked'(Goal), prolog_current_choice(After)
    ->  (   Before == After -> true ; not_deterministic(Predicate, nondet) )
    ;   not_deterministic(Predicate, fail)
    ).

not_deterministic(Predicate, Outcome) :-
    throw(error(determinism_error(Predicate, det, Outcome, property), _)).

%!  @(:Goal, +Module) is nondet.
%
%   Calls Goal as if from Module, which is what its meta-arguments and context_module/1 then name.
@(Goal, Module) :-
    strip_module(Goal, _, Plain), must_be(callable, Plain), must_be(atom, Module),
    in_context(Goal, Module, Moved), call(Moved).

in_context(Qualified, Context, Moved) :-
    strip_module(Qualified, Module, Goal),
    (   var(Goal) -> Moved = @(Qualified, Context)
    ;   Goal == ! -> Moved = !
    ;   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _), \+ _])
    ->  Goal =.. [Name|Parts], maplist(part_in_context(Module, Context), Parts, MovedParts),
        Moved =.. [Name|MovedParts]
    ;   '$in_context'(Module:Goal, Context, Moved)
    ).

part_in_context(Module, Context, Part, Moved) :- in_context(Module:Part, Context, Moved).

%!  apply(:Goal, +Arguments) is nondet.
%
%   Calls Goal with more arguments.
%
%       ?- apply(between(1), [2, X]).
%          X = 1 ; X = 2.
apply(Goal, Arguments) :- Call =.. [call, Goal|Arguments], call(Call).

%!  call_continuation(+Frames) is nondet.
%
%   Runs a continuation that reset/3 has given.
call_continuation([]).
call_continuation([Frame|Frames]) :-
    (   Frames == []
    ->  '$resume_frame'(Frame)
    ;   '$resume_frame'(Frame), call_continuation(Frames)
    ).

'$member'([First|Rest], Item) :- member(Rest, First, Item).

member(_, Item, Item).
member([Next|Rest], _, Item) :- member(Rest, Next, Item).

'$memberchk'(Item, [First|Rest]) :- ( Item = First -> true ; memberchk(Item, Rest) ).
