% Writes a log with a JSON object on each line, reads it back as dicts, and sums it by service.
% Stresses: json_write_dict/3 and json_read_dict/3 on many small values.
:- use_module(library(http/json)).

event(N, _{id: N, service: Service, ok: Ok, seconds: Seconds, user: _{name: Name, roles: Roles}, note: Note}) :-
    Which is N * 7 mod 4, nth0(Which, ["search", "mail", "billing", "maps"], Service),
    ( N mod 11 =:= 0 -> Ok = false, Note = "timed out after \"retry\"\n" ; Ok = true, Note = null ),
    Seconds is (N * 37 mod 1000) / 8.0,
    User is N mod 97, string_concat("user", User, Name),
    ( User < 9 -> Roles = ["admin", "staff"] ; Roles = ["guest"] ).

write_log(Count) :-
    forall(between(1, Count, N), ( event(N, Event), json_write_dict(current_output, Event, [width(0)]), nl )).

totals(In, Totals0, Totals) :-
    json_read_dict(In, Event, [end_of_file(end)]),
    (   Event == end -> Totals = Totals0
    ;   atom_string(Service, Event.service),
        Seconds0-Failures0 = Totals0.get(Service, 0-0),
        Seconds is Seconds0 + Event.seconds,
        ( Event.ok == true -> Failures = Failures0 ; Failures is Failures0 + 1 ),
        totals(In, Totals0.put(Service, Seconds-Failures), Totals)
    ).

main :-
    with_output_to(string(Log), write_log(50000)),
    setup_call_cleanup(open_string(Log, In), totals(In, totals{}, Totals), close(In)),
    string_length(Log, Length),
    dict_pairs(Totals, _, Pairs),
    print(Length-Pairs), nl.
