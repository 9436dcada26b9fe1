% Writing terms. The syntax crate's tests cover operators, spacing and quotes in depth.
:- multifile user:portray/1.
user:portray(secret(_)) :- write(hidden).

?- write(['A b',"c",1-2,'$VAR'(1)]), nl, writeln(-(1)).
   outputs("[A b,c,1-2,B]\n- 1\n").
?- writeq(['A b',"c",- 1,1- -1,(a:-b,c),{x},'\e']).
   outputs("['A b',\"c\",- 1,1- -1,(a:-b,c),{x},'\\x1B\\']").
?- print([secret(1),f(secret(2),'B')]).
   outputs("[hidden,f(hidden,'B')]").
?- write(secret(1)).
   outputs("secret(1)").
?- write_canonical([_X+1,_X,_,'$VAR'(1),{a}]).
   outputs("[+(A,1),A,_,'$VAR'(1),{}(a)]").
?- write_term(f(_X,_Y), [variable_names(['A'=_X,'B'=_Y,'C'=_X])]).
   outputs("f(A,B)").
?- write_term([1,2,3,4], [max_depth(3)]).
   outputs("[1,2|...]").
?- write_term(f(a,[b,c]), [spacing(next_argument)]).
   outputs("f(a, [b, c])").
?- write_term('A'+'$VAR'(0), [quoted=true, numbervars]).
   outputs("'A'+A").
?- write_term(a+b, [priority(100), fullstop(true), nl(true)]).
   outputs("(a+b).\n").
?- write_term(+, [fullstop(true)]).
   outputs("+ . ").
?- write(a), write_term(b, [partial(true)]).
   outputs("a b").
?- write_term('a\nb\\', [quoted(true), character_escapes(false)]).
   outputs("'a\nb\\\\'").
?- write_length(abcdef, _, [max_length(5)]).
   false.
?- term_to_atom(f('A',"s",'$VAR'(1)), Atom), term_string(1+a, String).
   Atom = 'f(\'A\',"s",\'$VAR\'(1))', String = "1+a".

% Cyclic terms.
?- _X = f(_X,a), writeq(_X).
   outputs("@(S_1,[S_1=f(S_1,a)])").
?- _X = [a|_X], _Y = h(_Y), print(g(_X,_Y)).
   outputs("@(g(S_1,S_2),[S_1=[a|S_1],S_2=h(S_2)])").
?- _X = f(_X), write_term(_X, [max_depth(3)]).
   outputs("f(f(f(...)))").

% Capturing output.
?- with_output_to(string(A), (write(a), with_output_to(atom(B), write(b)), write(c))).
   A = "ac", B = b.
?- \+ with_output_to(string(_), (write(lost), fail)), write(kept).
   outputs("kept").
?- catch(with_output_to(string(_), (write(lost), throw(ball))), ball, write(kept)).
   outputs("kept").

% Mistakes.
?- write_term(a, [quoted(maybe)]).
   type_error(bool,maybe).
?- write_term(a, [_]).
   instantiation_error.
?- write_term(a, [unheard_of]).
   type_error(option,unheard_of).
?- write_term(a, options).
   type_error(list,options).
?- write_term(a, [priority(1300)]).
   domain_error(operator_priority,1300).
?- write_term(_X, [variable_names([a=_X])]).
   domain_error(variable_name,a).
?- write(nowhere, a).
   existence_error(stream,nowhere).
?- write(1, a).
   domain_error(stream_or_alias,1).
?- write(user_input, a).
   permission_error(output,stream,user_input).

?- write_term({a}, [brace_terms(false)]), write_term("a", [quoted(true),back_quotes(string)]).
   outputs("{}(a)`a`").
?- _X = f(_X), catch(write_term(_X, [cycles(false)]), error(domain_error(Domain, _), _), true).
   Domain = cyclic_term.
?- current_prolog_flag(print_write_options, _Old),
   setup_call_cleanup(set_prolog_flag(print_write_options, [spacing(next_argument)]),
                      ( print(f('A', b)), format("~p", [['C',d]]) ),
                      set_prolog_flag(print_write_options, _Old)).
   outputs("f(A, b)[C, d]").

% A part that is written as an operand brackets an operator.
?- write_term(is, [priority(699), partial(true)]).
   outputs("(is)").
?- write_term(a, [quoted(true, false)]).
   type_error(option,quoted(true,false)).
?- write_term(a, [quoted(true)|rest]).
   type_error(list,rest).
