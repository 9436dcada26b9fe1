% Names from Quintus Prolog that programs for SWI-Prolog use.
:- module(quintus,
          [ abs/2, acos/2, asin/2, atan/2, atan2/3, atom_char/2, ceiling/2, compile/1, cos/2,
            current_stream/3, date/1, floor/2, genarg/3, log/2, log10/2, midstring/3, midstring/4,
            midstring/5, midstring/6, mode/1, no_style_check/1, on_exception/3, otherwise/0, pow/3,
            prolog_flag/2, raise_exception/1, round/2, sign/2, simple/1, sin/2, skip_line/0,
            skip_line/1, sqrt/2, stream_position/3, tan/2, unix/1
          ]).

:- meta_predicate compile(:), on_exception(+, 0, 0).

%!  abs(+X, -Value) is det.
%!  sign(+X, -Value) is det.
%!  sqrt(+X, -Value) is det.
%!  sin(+X, -Value) is det.
%!  cos(+X, -Value) is det.
%!  tan(+X, -Value) is det.
%!  asin(+X, -Value) is det.
%!  acos(+X, -Value) is det.
%!  atan(+X, -Value) is det.
%!  log(+X, -Value) is det.
%!  log10(+X, -Value) is det.
%!  floor(+X, -Value) is det.
%!  ceiling(+X, -Value) is det.
%!  round(+X, -Value) is det.
%!  atan2(+Y, +X, -Value) is det.
%!  pow(+X, +Y, -Value) is det.
%
%   Value is the result of the arithmetic function of the same name.
%
%       ?- pow(2, 10, Value).
%          Value = 1024.
abs(X, Value) :- Value is abs(X).
sign(X, Value) :- Value is sign(X).
sqrt(X, Value) :- Value is sqrt(X).
sin(X, Value) :- Value is sin(X).
cos(X, Value) :- Value is cos(X).
tan(X, Value) :- Value is tan(X).
asin(X, Value) :- Value is asin(X).
acos(X, Value) :- Value is acos(X).
atan(X, Value) :- Value is atan(X).
log(X, Value) :- Value is log(X).
log10(X, Value) :- Value is log10(X).
floor(X, Value) :- Value is floor(X).
ceiling(X, Value) :- Value is ceiling(X).
round(X, Value) :- Value is round(X).
atan2(Y, X, Value) :- Value is atan2(Y, X).
pow(X, Y, Value) :- Value is X ** Y.

%!  otherwise is det.
%
%   Succeeds: the last condition of an if-then-else.
otherwise.

%!  simple(@Term) is semidet.
%
%   Term is atomic or a variable.
simple(Term) :- \+ compound(Term).

%!  genarg(?Position, +Term, ?Argument) is nondet.
%
%   The same as arg/3.
genarg(Position, Term, Argument) :- arg(Position, Term, Argument).

%!  raise_exception(+Ball).
%!  on_exception(?Catcher, :Goal, :Recovery) is nondet.
%
%   throw/1, and catch/3 with its first two arguments swapped.
raise_exception(Ball) :- throw(Ball).
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).

%!  prolog_flag(?Flag, ?Value) is nondet.
%
%   The same as current_prolog_flag/2.
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

%!  mode(+Declarations) is det.
%
%   Accepted and ignored, as in SWI-Prolog.
mode(_).

%!  atom_char(?Char, ?Code) is det.
%
%   The same as char_code/2.
%
%       ?- atom_char(a, Code).
%          Code = 97.
atom_char(Char, Code) :- char_code(Char, Code).

%!  midstring(?Whole, ?Middle, ?Ends) is nondet.
%!  midstring(?Whole, ?Middle, ?Ends, ?Before) is nondet.
%!  midstring(?Whole, ?Middle, ?Ends, ?Before, ?Length) is nondet.
%!  midstring(?Whole, ?Middle, ?Ends, ?Before, ?Length, ?After) is nondet.
%
%   As sub_atom/5, where Ends is Whole without Middle. Either Whole or both parts must be known.
%
%       ?- midstring(knave, Middle, Ends, 1, 2).
%          Middle = na, Ends = kve.
midstring(Whole, Middle, Ends) :- midstring(Whole, Middle, Ends, _, _, _).
midstring(Whole, Middle, Ends, Before) :- midstring(Whole, Middle, Ends, Before, _, _).
midstring(Whole, Middle, Ends, Before, Length) :- midstring(Whole, Middle, Ends, Before, Length, _).

midstring(Whole, Middle, Ends, Before, Length, After) :-
    (   var(Whole)
    ->  atom_length(Middle, Length),
        sub_atom(Ends, 0, Before, After, Front), sub_atom(Ends, Before, After, 0, Back),
        atomic_list_concat([Front,Middle,Back], Whole)
    ;   sub_atom(Whole, Before, Length, After, Middle),
        sub_atom(Whole, 0, Before, _, Front), sub_atom(Whole, _, After, 0, Back),
        atom_concat(Front, Back, Ends)
    ).

%!  date(-Today) is det.
%
%   Today is date(Year, Month, Day).
date(date(Year, Month, Day)) :-
    get_time(Now), stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%!  compile(:Files) is det.
%!  no_style_check(+Style) is det.
%
%   consult/1, and style_check/1 with a minus, where `single_var` stands for `singleton`.
compile(Files) :- consult(Files).
no_style_check(Style) :- ( Style == single_var -> style_check(-singleton) ; style_check(-Style) ).

%!  skip_line is det.
%!  skip_line(+Stream) is det.
%
%   Reads up to the start of the next line.
%
%       ?- open_string("ab\ncd", _In), skip_line(_In), get_char(_In, Char).
%          Char = c.
skip_line :- skip(0'\n).
skip_line(Stream) :- skip(Stream, 0'\n).

%!  current_stream(?Name, ?Mode, ?Stream) is nondet.
%
%   Stream is open to `read` or `write`. Name is its file, or else its descriptor, or else `[]`.
current_stream(Name, Mode, Stream) :-
    stream_property(Stream, mode(Opened)),
    ( Opened == read -> Mode = read ; Mode = write ),
    (   stream_property(Stream, file_name(Found)) -> true
    ;   stream_property(Stream, file_no(Found)) -> true
    ;   Found = []
    ),
    Name = Found.

%!  stream_position(+Stream, -Old, +New) is det.
%
%   Stream moves from position Old to New.
stream_position(Stream, Old, New) :- stream_property(Stream, position(Old)), set_stream_position(Stream, New).

%!  unix(+Request) is semidet.
%
%   Request is `system(Command)` or `shell(Command)`, `cd(Folder)`, `access(File, 0)` for a file that can
%   be read, or `args(Atoms)` or `argv(Values)` for the command line, the second with numbers as such.
unix(system(Command)) => shell(Command).
unix(shell(Command)) => shell(Command).
unix(cd) => cd.
unix(cd(Folder)) => working_directory(_, Folder).
unix(access(File, 0)) => access_file(File, read).
unix(args(Atoms)) => current_prolog_flag(os_argv, Atoms).
unix(argv(Values)) => current_prolog_flag(os_argv, Atoms), maplist(number_or_atom, Atoms, Values).
unix(Request) => must_be(nonvar, Request), fail.

number_or_atom(Atom, Value) :- ( atom_number(Atom, Number) -> Value = Number ; Value = Atom ).
