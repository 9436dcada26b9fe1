% What the reference says of a predicate: its modes, its examples, and the options that it names.
:- module(manual,
          [documented_option/2, documented_word/2, example_call/3, modes/2, read_manual/1]).

:- dynamic entry/2.

%!  read_manual(+File) is det.
read_manual(File) :-
    read_file_to_string(File, Text, []),
    atomic_list_concat([_|Entries], '\n### ', Text),
    forall(( member(Entry, Entries), heading(Entry, Predicate) ), assertz(entry(Predicate, Entry))).

heading(Entry, Predicate) :-
    once(sub_atom(Entry, Length, _, _, '\n')),
    sub_atom(Entry, 0, Length, _, Heading),
    split_string(Heading, " ", "`,", Predicates),
    member(Written, Predicates),
    atom_string(Predicate, Written).

entry_of(Name/Arity, Entry) :- atomic_list_concat([Name,Arity], /, Key), entry(Key, Entry).

%!  modes(+Predicate, -Modes) is semidet.
%
%   Modes are the arguments of its mode line, such as "+Stream".
modes(Name/Arity, Modes) :-
    entry_of(Name/Arity, Entry),
    split_string(Entry, "\n", "", Lines),
    member(Line, Lines),
    split_string(Line, "()", "", [Written,Inside|_]),
    atom_string(Name, Written),
    split_string(Inside, ",", " ", Modes),
    length(Modes, Arity),
    !.

%!  example_call(+Predicate, -Setup, -Goal) is nondet.
%
%   An example calls Predicate as Goal, after the goals Setup.
example_call(Name/Arity, Setup, Goal) :-
    entry_of(Name/Arity, Entry),
    atomic_list_concat([_|Examples], '    ?- ', Entry),
    member(Example, Examples),
    catch(term_to_atom(Query, Example), error(syntax_error(_), _), fail),
    once(( goal_in(Query, Setup, Goal), functor(Goal, Name, Arity) )).

goal_in(Goal, true, Goal) :- callable(Goal).
goal_in(Query, Setup, Goal) :-
    nonvar(Query),
    Query = (First, Rest),
    (   goal_in(First, Setup, Goal)
    ;   Setup = (First, Later), goal_in(Rest, Later, Goal)
    ).

%!  documented_option(+Predicate, -Name) is nondet.
%
%   The text on Predicate shows a term `Name(...)`.
documented_option(Predicate, Name) :- distinct(Name, shown_functor(Predicate, Name)).

shown_functor(Predicate, Name) :-
    entry_of(Predicate, Entry),
    split_string(Entry, "`", "", Pieces),
    member(Piece, Pieces),
    split_string(Piece, "(", "", [Word,_]),
    plain_name(Word, Name).

%!  documented_word(+Predicate, -Word) is nondet.
%
%   The text on Predicate shows the atom Word.
documented_word(Predicate, Word) :-
    entry_of(Predicate, Entry),
    split_string(Entry, "`", "", Pieces),
    member(Piece, Pieces),
    plain_name(Piece, Word).

plain_name(Word, Name) :-
    atom_string(Name, Word),
    atom_chars(Name, [First|Rest]),
    char_type(First, lower),
    forall(member(Character, Rest), char_type(Character, csym)).
