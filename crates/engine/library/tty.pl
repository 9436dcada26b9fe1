% Moves about a terminal with ANSI control sequences.
:- module(tty, [tty_clear/0, tty_flash/0, tty_goto/2]).

%!  tty_clear is det.
%
%   Clears the screen.
tty_clear :- control("\e[H\e[2J", []).

%!  tty_flash is det.
%
%   Rings the terminal's bell.
tty_flash :- control("\a", []).

%!  tty_goto(+Column, +Row) is det.
%
%   Moves the cursor. The top left corner is at 0, 0.
tty_goto(Column, Row) :- control("\e[~d;~dH", [Row + 1, Column + 1]).

% A control sequence takes up no columns.
control(Format, Arguments) :-
    line_position(user_output, Column),
    format(user_output, Format, Arguments),
    set_stream(user_output, line_position(Column)),
    flush_output(user_output).
