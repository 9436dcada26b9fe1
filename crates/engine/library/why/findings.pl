% From what the interpreter kept to what is worth telling. Each term has become Text-Place.
%
% A finding is one of:
%
%   - proved(Steps), each step(Goal, Steps) or `folded`
%   - unsettled(Steps, Pending), where the text Pending has the constraints that are in doubt
%   - conflict(Constraints, Domains, IsMinimal, IsOnlyAttempt), each posted(Goal, Callers, Site, Line),
%     with Line as item_lines/2 gives it
%   - failed(Failures), each failure(Goal, Callers, Detail), where Detail is the closest heads if none
%     matched, held(Steps) for a negation, or `none`
%   - raised(Error)
%   - unfinished(Seconds), or unfinished(Seconds, Calls, IsCertain) with the calls from one that repeats
%     back to the one that it repeats
:- module(why_findings, [finding/3]).

:- use_module(conflict).
:- use_module(domains).
:- use_module(frames).
:- use_module(interpreter).
:- use_module(lines).
:- use_module(names).
:- use_module(library(settling/purity)).

finding(proved(Root), _, proved(Steps)) :- steps(Root, Steps).
finding(unsettled(Root, Doubts), _, unsettled(Steps, Pending)) :-
    steps(Root, Steps), '$doubts_text'(Doubts, Pending).
finding(undefined(Root, Goals), _, unsettled(Steps, Pending)) :-
    steps(Root, Steps), comma_list(Goal, Goals), '$term_text'(Goal, [], Text),
    string_concat(Text, ", which a loop through tnot/1 leaves undefined", Pending).
finding(failed(Notes), Seconds, Finding) :-
    (   Notes = [note(Furthest, _, _, _, _)|_],
        select(note(Furthest, _, Site, _, conflict(Posted, Goals, Names)), Notes, Others),
        with_late_domains(Posted, Goals, Declared), with_truth_domains(Declared, Items),
        item_lines(Items, Lines),
        pairs_keys_values(Lined, Lines, Items),
        conflict(Lined, Seconds, conflict(Constraints0, Domains0, IsMinimal))
    ->  told_items(Constraints0, Names, Constraints), told_items(Domains0, Names, Domains),
        % A head that gives a variable its value is noted both as a conflict and as no match.
        (   member(Other, Others), Other \= note(Furthest, _, Site, _, heads(_)) -> IsOnly = false
        ;   IsOnly = true
        ),
        Finding = conflict(Constraints, Domains, IsMinimal, IsOnly)
    ;   maplist(failure(Seconds), Notes, Failures),
        Finding = failed(Failures)
    ).
finding(raised(Ball, Site), _, raised(Text-Place)) :-
    ( Ball = error(_, _) -> message_to_string(Ball, Text) ; '$term_text'(Ball, [], Text) ),
    '$site_place'(Site, Place).
finding(unfinished(Seconds), _, unfinished(Seconds)).
finding(loop(Calls, IsCertain), Seconds, unfinished(Seconds, Told, IsCertain)) :- maplist(told, Calls, Told).

told(Term-Site, Text-Place) :- '$term_text'(Term, [], Text), '$site_place'(Site, Place).

told_items(Lined, Names, Posted) :-
    findall(Via, member(_-item(_, _, _, Via), Lined), Vias0), sort(Vias0, Vias),
    maplist(told_caller, Vias, Told), list_to_assoc(Told, Callers),
    maplist(told_item(Names, Callers), Lined, Posted).

told_caller(Via, Via-Callers) :-
    ( told(Via, Caller), Caller = _-place(_, _, _) -> Callers = [Caller] ; Callers = [] ).

told_item(Names, AllCallers, Line-item(_, Goal, Site, Via), posted(Text-Place, Callers, Site, Line)) :-
    named(Names, Goal, Named),
    '$term_text'(Named, [], Text),
    Line = line(_, Place, _),
    get_assoc(Via, AllCallers, Callers).

steps(Frame, Steps) :-
    arg(6, Frame, Newest),
    reverse(Newest, Oldest),
    maplist(step(Frame), Oldest, Steps).

step(_, folded, folded) :- !.
step(Frame, leaf(Goal), step(Told, [])) :- !, sketch(Goal, Frame, Sketch), told(Sketch-none, Told).
step(Frame, step(Goal, Clause, Inner), step(Told, Steps)) :-
    sketch(Goal, Frame, Sketch),
    told(Sketch-(Clause-none), Told),
    steps(Inner, Steps).

failure(Seconds, note(_, Goal, Site, Callers0, Detail), failure(Told, Callers, Heads)) :-
    maplist(told, [Goal-Site|Callers0], [Told|Callers]),
    (   Detail = heads(Module) -> closest_heads(Module, Goal, Heads)
    ;   Detail = held(Instance) -> proof(Instance, Seconds, Steps), Heads = held(Steps)
    ;   Heads = none
    ).

% A negated goal ran as one step. If it has no effects, it can run again to give its proof.
proof(Module:Goal, Seconds, Steps) :-
    (   is_pure(Module:Goal), Time is min(1, Seconds), interpret(Module:Goal, [], 3, Time, proved(Root))
    ->  steps(Root, Steps)
    ;   root_frame(Goal, 1, true-[], Root), step(Root, leaf(Goal), Step), Steps = [Step]
    ).

% The three heads that differ from Goal in the fewest arguments, and agree in the most subterms.
closest_heads(Module, Goal, Heads) :-
    functor(Goal, Name, Arity), functor(Head, Name, Arity),
    findall(Count-Unlike-Reference,
            (   limit(100000, clause(Module:Head, _, Reference)),
                aggregate_all(count, ( compound(Goal), arg(N, Goal, A), arg(N, Head, B), clash(A, B) ),
                              Count),
                likeness(Goal, Head, Likeness), Unlike is -Likeness
            ),
            Scored),
    keysort(Scored, Sorted),
    findall(Told, limit(3, ( member(_-Reference, Sorted), told_head(Reference, Told) )), Heads).

told_head(Reference, Text-Place) :-
    '$sited_clause'(Reference, _:Head, _, Names),
    '$term_text'(Head, Names, Text),
    '$site_place'(Reference-none, Place).

is_open(Term) :- ( var(Term) ; Term = '$VAR'(_) ; Term == '...' ), !.

clash(Left, Right) :-
    \+ is_open(Left), \+ is_open(Right),
    (   same_shape(Left, Right) -> once(( arg(N, Left, A), arg(N, Right, B), clash(A, B) ))
    ;   Left \== Right
    ).

likeness(Left, Right, Likeness) :-
    (   ( is_open(Left) ; is_open(Right) ) -> Likeness = 0
    ;   same_shape(Left, Right)
    ->  aggregate_all(sum(Part), ( arg(N, Left, A), arg(N, Right, B), likeness(A, B, Part) ), Sum),
        Likeness is Sum + 1
    ;   Left == Right -> Likeness = 1
    ;   Likeness = 0
    ).

same_shape(Left, Right) :-
    compound(Left), compound(Right),
    compound_name_arity(Left, Name, Arity), compound_name_arity(Right, Name, Arity).
