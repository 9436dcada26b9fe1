% What the interpreter remembers of each call.
%
% A frame is frame(Goal, Site, Parent, Room, Clause, Steps, Notes, Call). Room is how many more levels
% of proof are wanted, and Clause is Body-Names for the clause that is running. Backtracking undoes
% Steps, the proof so far, but not Notes, the failures under this call that got furthest. A call
% that has been proved is no reason for anything, so its Notes become `proved`.
%
% Call is call(Number, calls(Count), IsNoted), for naming variables: the frame is for that one of the
% Count calls of its predicate so far.
%
% A note is note(Progress, Goal, Site, Callers, Detail). Progress counts the goals that had been
% started on its branch.
:- module(why_frames,
          [ root_frame/4, new_frame/4, add_step/2, mark_proved/1, note_failure/4, pass_notes_up/2,
            is_noteworthy/1, ancestor/2, progress/1, advance/0, sketch/3
          ]).

root_frame(Goal, Room, Clause, frame(Goal, none, none, Room, Clause, [], [], call(0, calls(1), false))) :-
    b_setval('$why_progress', 0),
    empty_assoc(Counts), b_setval('$why_calls', Counts).

new_frame(Goal, Site, Parent, frame(Goal, Site, Parent, Room, _, [], [], call(Number, Calls, false))) :-
    arg(4, Parent, Outer),
    Room is Outer - 1,
    functor(Goal, Name, Arity),
    b_getval('$why_calls', Counts0),
    (   get_assoc(Name/Arity, Counts0, Calls)
    ->  arg(1, Calls, Before), Number is Before + 1, setarg(1, Calls, Number)
    ;   Number = 1, Calls = calls(1),
        put_assoc(Name/Arity, Counts0, Calls, Counts), b_setval('$why_calls', Counts)
    ).

ancestor(Frame, Frame).
ancestor(Frame, Ancestor) :- arg(3, Frame, Parent), Parent \== none, ancestor(Parent, Ancestor).

progress(Progress) :- b_getval('$why_progress', Progress).

advance :- progress(Before), After is Before + 1, b_setval('$why_progress', After).

% Where there is no room for steps, one stands for them all.
add_step(Frame, Step) :-
    Frame = frame(_, _, _, Room, _, Steps, _, _),
    (   Room > 0 -> setarg(6, Frame, [Step|Steps])
    ;   Room =:= 0, Steps == [] -> setarg(6, Frame, [folded])
    ;   true
    ).

mark_proved(Frame) :- nb_setarg(7, Frame, proved).

% Always fails. Detail is a goal that gives the detail, and is called only if the note is kept.
:- meta_predicate note_failure(+, +, +, 1).

note_failure(Frame, Goal, Site, Detail) :-
    progress(Progress),
    is_wanted(Frame, Progress),
    sketch(Goal, Frame, Sketch),
    call(Detail, Found),
    duplicate_term(Found, Lasting),
    keep(Frame, note(Progress, Sketch, Site, [], Lasting)),
    fail.

% Always fails. The failures under a call that has no answer are its caller's.
pass_notes_up(Frame, Parent) :-
    Frame = frame(Goal, Site, _, _, _, _, Notes, _),
    Notes = [note(Best, _, _, _, _)|_],
    is_wanted(Parent, Best),
    sketch(Goal, Parent, Sketch),
    member(note(Progress, Failed, Place, Callers0, Detail), Notes),
    ( Callers0 = [_,_,_,_,_|_] -> Callers = Callers0 ; append(Callers0, [Sketch-Site], Callers) ),
    keep(Parent, note(Progress, Failed, Place, Callers, Detail)),
    fail.

is_noteworthy(Frame) :- progress(Progress), is_wanted(Frame, Progress).

is_wanted(Frame, Progress) :-
    arg(7, Frame, Notes),
    Notes \== proved,
    \+ ( Notes = [_, _, note(Least, _, _, _, _)], Least >= Progress ).

keep(Frame, Note) :-
    Note = note(Progress, Goal, Site, _, _),
    is_wanted(Frame, Progress),
    arg(7, Frame, Notes0),
    \+ ( member(note(Earlier, Goal, Site, _, _), Notes0), Earlier >= Progress ),
    exclude(is_about(Goal, Site), Notes0, Others),
    append(Others, [Note], All),
    sort(1, @>=, All, Sorted),
    ( Sorted = [A, B, C|_] -> Notes = [A, B, C] ; Notes = Sorted ),
    maplist(without_detail, Notes, Bare),
    nb_setarg(7, Frame, Bare),
    arg(7, Frame, Kept),
    maplist(link_detail, Notes, Kept).

% A detail may hold the whole model, so it is copied once and not again for each caller.
without_detail(note(Progress, Goal, Site, Callers, _), note(Progress, Goal, Site, Callers, none)).

link_detail(note(_, _, _, _, Detail), Kept) :- nb_linkarg(5, Kept, Detail).

is_about(Goal, Site, note(_, Goal, Site, _, _)).

% Sketch is a small ground likeness of Term, with the names that its variables have in Frame.
sketch(Term, Frame, Sketch) :-
    arg(5, Frame, _-Names),
    sketch(Term, Names, Sketch, 150, _).

sketch(Term, Names, Sketch, Room0, Room) :-
    (   var(Term)
    ->  Room is Room0 - 1,
        (   get_attr(Term, why_model, model(Twin, _, Label))
        ->  ( integer(Twin) -> Sketch = Twin ; Sketch = '$VAR'(Label) )
        ;   member(Name = Value, Names), Value == Term -> Sketch = '$VAR'(Name)
        ;   Sketch = '$VAR'('_')
        )
    ;   atomic(Term) -> Sketch = Term, Room is Room0 - 1
    ;   Room0 =< 0 -> Sketch = '...', Room = Room0
    ;   compound_name_arguments(Term, Name, Arguments),
        Room1 is Room0 - 1,
        foldl(sketch_with(Names), Arguments, Sketches, Room1, Room),
        compound_name_arguments(Sketch, Name, Sketches)
    ).

sketch_with(Names, Term, Sketch, Room0, Room) :- sketch(Term, Names, Sketch, Room0, Room).
