% Moves about a terminal with ANSI control sequences.
:- module(tty,
          [ menu/3, tty_clear/0, tty_flash/0, tty_goto/2
          ]).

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

%!  menu(+Title, +Items, -Choice) is semidet.
%
%   Shows a numbered list of Items, each `item(Choice, Text)`, and reads lines until one is the number of
%   an item. Fails at the end of the input.
menu(Title, Items, Choice) :-
    must_be(list, Items),
    forall(member(Item, Items), ( subsumes_term(item(_, _), Item) -> true ; type_error(menu_item, Item) )),
    format("~w~n~n", [Title]),
    forall(nth1(Number, Items, item(_, Text)), format("~t~d~4|) ~w~n", [Number,Text])),
    chosen(Items, Found),
    Choice = Found.

chosen(Items, Choice) :-
    format("~nYour choice? "), flush_output,
    current_input(Input), read_line_to_string(Input, Line), Line \== end_of_file,
    (   normalize_space(atom(Word), Line), atom_number(Word, Number), integer(Number),
        nth1(Number, Items, item(Found, _))
    ->  Choice = Found
    ;   chosen(Items, Choice)
    ).
