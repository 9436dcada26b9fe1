:- forall(member(Goal,
                 [ _ is foo + 1, _ is _ + 1, atom_length(f(_), _), length(_, -1), arg(a, f(1), _),
                   must_be(oneof([a,b]), c), nb_getval(score, _), assertz(fixed(2)),
                   open(nowhere, read, _), format("~d", [a]), format("~w"), term_to_atom(_, 'a b'),
                   assertion(1 > 2), ( Loop = f(Loop), atom_length(Loop, _) )
                 ]),
          initialization(catch(Goal, Error, print_message(error, Error)))).
fixed(1).
:- throw(oops).
atom_length(a, b).
stray :- true. first, second.
:- endif.
