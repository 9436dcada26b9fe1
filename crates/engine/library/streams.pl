% Capturing what is written to the standard streams.
:- module(streams, [with_output_to/3]).

:- meta_predicate with_output_to(?, 0, +).

%!  with_output_to(+Sink, :Goal, +Options) is semidet.
%
%   As with_output_to/2. With `capture(Aliases)`, Sink also gets what is written to `user_output` or
%   `user_error`, and with `color(true)` it counts as a terminal.
%
%       ?- with_output_to(string(Text), format(user_error, "oops", []), [capture([user_error])]).
%          Text = "oops".
with_output_to(Sink, Goal, Options) :-
    option(capture(Aliases), Options, []), must_be(list(oneof([user_output,user_error])), Aliases),
    option(color(IsTerminal), Options, false), must_be(boolean, IsTerminal),
    with_output_to(Sink,
                   ( current_output(Stream), set_stream(Stream, tty(IsTerminal)),
                     redirected(Aliases, Stream, Goal) )).

redirected([], _, Goal) :- once(Goal).
redirected([Alias|Aliases], Stream, Goal) :-
    once(stream_property(Old, alias(Alias))),
    setup_call_cleanup(set_stream(Stream, alias(Alias)),
                       redirected(Aliases, Stream, Goal),
                       set_stream(Old, alias(Alias))).
