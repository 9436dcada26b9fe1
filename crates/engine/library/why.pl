% The reason for an answer, or for the lack of one. docs/checking.md is the guide.
:- module(why, [why/1, why/2]).

:- use_module(why/interpreter).
:- use_module(why/findings).
:- use_module(why/report).

:- meta_predicate why(0), why(0, +).

%!  why(:Goal) is det.
%!  why(:Goal, +Options) is det.
%
%   Prints why Goal fails or succeeds: a minimal set of its constraints that conflict, or else the
%   deepest goals that could not be proved, or else the proof of its first answer. Goal runs once;
%   its bindings and output are dropped. Options are:
%
%     - depth(Levels): how much of a proof to show. The default is 4.
%     - time_limit(Seconds): for running Goal, and again for shrinking a conflict. The default is 30.
%     - variable_names(Names): `Name = Variable` for the variables of Goal.
%
%       ?- why(( member(X, [1]), X > 1 ), [variable_names(['X' = X])]).
%          outputs("No: the goal fails. These got furthest, and could not be proved:\n\n  1 > 1\n").
why(Goal) :- why(Goal, []).

why(Goal, Options) :- \+ \+ ( explanation(Goal, Options, Finding), write_finding(Finding) ).

explanation(Goal, Options, Finding) :-
    option(depth(Depth), Options, 4), must_be(positive_integer, Depth),
    option(time_limit(Seconds), Options, 30), must_be(number, Seconds),
    option(variable_names(Names), Options, []),
    '$silently'(interpret(Goal, Names, Depth, Seconds, Outcome)),
    finding(Outcome, Seconds, Finding).

% For `knave why`: the kind of finding, and the finding as text and as JSON.
explained(Source, Depth, Seconds, Kind, Text, JSON) :-
    term_string(Goal, Source, [variable_names(Names)]),
    explanation(user:Goal, [depth(Depth), time_limit(Seconds), variable_names(Names)], Finding),
    functor(Finding, Kind, _),
    with_output_to(string(Text), write_finding(Finding)),
    finding_json(Finding, JSON).
