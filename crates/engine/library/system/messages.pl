% Messages that a program words for itself, as a list of lines.
:- module('$messages',
          ['$program_wording'/3, print_message_lines/3]).

:- multifile prolog:message/3, prolog:error_message/3.

'$program_wording'(Message, Lines, Text) :-
    nonvar(Message),
    once(wording(Message, Lines)),
    with_output_to(string(Text), write_lines(Lines, current_output, '')).

wording(Message, Lines) :- prolog:message(Message, Lines, []).
wording(error(Formal, _), Lines) :- nonvar(Formal), prolog:error_message(Formal, Lines, []).
wording(unhandled_exception(Ball), Lines) :- nonvar(Ball), prolog:message(Ball, Lines, []).
wording(format(Format, Arguments), [Format-Arguments]).

%!  print_message_lines(+Stream, +Prefix, +Lines) is det.
%
%   Writes Lines, each after Prefix, which is a format or kind(Kind). An element of Lines is
%   Format-Arguments, a Format, ansi(Style, Format, Arguments), url(Place) or nl. A line end
%   follows the last, unless that is flush.
%
%       ?- current_output(_Out), print_message_lines(_Out, '> ', ['~w moves'-[8], nl, done]).
%          outputs("> 8 moves\n> done\n").
print_message_lines(Stream, Prefix0, Lines) :-
    must_be(list, Lines),
    (   Prefix0 = kind(Kind) -> kind_prefix(Kind, Prefix) ; Prefix = Prefix0 ),
    (   Lines = [at_same_line|_] -> true ; write_part(Prefix, Stream, '') ),
    write_lines(Lines, Stream, Prefix),
    (   last(Lines, flush) -> flush_output(Stream) ; nl(Stream) ).

kind_prefix(error, 'error: ') :- !.
kind_prefix(warning, 'warning: ') :- !.
kind_prefix(help, '') :- !.
kind_prefix(_, '% ').

write_lines(Lines, Target, Prefix) :-
    (   Target == current_output -> current_output(Stream) ; Stream = Target ),
    forall(member(Part, Lines), write_part(Part, Stream, Prefix)).

write_part(Part, _, _) :- var(Part), !, instantiation_error(Part).
write_part(nl, Stream, Prefix) :- !, nl(Stream), write_part(Prefix, Stream, '').
write_part(Format-Arguments, Stream, _) :- !, format(Stream, Format, Arguments).
write_part(ansi(_, Format, Arguments), Stream, _) :- !, format(Stream, Format, Arguments).
write_part(url(Place), Stream, _) :- !, write(Stream, Place).
write_part(url(_, Label), Stream, _) :- !, write(Stream, Label).
write_part(full_stop, Stream, _) :- !, write(Stream, '.').
write_part(Part, _, _) :- memberchk(Part, [flush,at_same_line,eol,begin(_, _),end(_)]), !.
write_part(Format, Stream, _) :- format(Stream, Format, []).
