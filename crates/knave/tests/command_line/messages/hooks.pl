:- multifile prolog:message//1, prolog:error_message//1.
prolog:message(stuck(Square)) --> ['no move from ~w'-[Square], nl, 'try another start'].
prolog:error_message(off_board(Square)) --> ['~w is off the board'-[Square]].

:- print_message(informational, stuck(a1)).
:- print_message(silent, stuck(a2)).
:- throw(error(off_board(z9), _)).
:- throw(stuck(a3)).
:- print_message(warning, unheard_of(1)).

user:message_hook(stuck(_), warning, Lines) :- print_message_lines(user_error, 'taken: ', Lines).
user:message_hook(singletons(_, Names), warning, _) :- format(user_error, "~q~n", [Names]).
user:message_hook(format(again, []), _, _) :- throw(broken_hook).

:- print_message(warning, stuck(a4)).
lonely(Variable).
:- print_message(help, format(again, [])).
