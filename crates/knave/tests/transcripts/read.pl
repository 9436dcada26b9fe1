% Reading terms, and operators.

?- open_string("a('. '). % b.\n/* c. */ 0'. + 1.5.", S), read(S, A), read(S, B), read(S, C).
   A = a('. '), B = 46+1.5, C = end_of_file.
?- open_string("a.\nb", S), read(S, _), get_char(S, Next).
   Next = '\n'.
?- open_string("f(X,Y,_,X).", S), read_term(S, _, [variable_names(Names), variables(All)]).
   Names = ['X'=A,'Y'=B], All = [A,B,_].
?- open_string("%c\n f(x).", S), read_term(S, _, [term_position(Position)]),
   stream_position_data(line_count, Position, Line).
   Line = 2.
?- term_string(Term, "\"ab\"", [double_quotes(codes)]).
   Term = [97,98].
?- term_to_atom(Term, 'p(X, Y, X)').
   Term = p(A,_,A).
?- term_to_atom(Term, '').
   Term = end_of_file.
?- atom_to_term('X+Y', 1+2, Names).
   Names = ['X'=1,'Y'=2].

% After a syntax error, reading goes on with the next clause.
?- open_string("a b.\nc.", S), catch(read(S, _), error(Error, _), true), read(S, Next).
   Error = syntax_error(operator_expected), Next = c.
?- open_string("a.\nb c.", S), read(S, _), catch(read(S, _), error(_, stream(_,Line,_,_)), true).
   Line = 2.
?- open_string("a b. c.", S), \+ read_term(S, _, [syntax_errors(quiet)]), read(S, Next).
   Next = c.
?- open_string("a", S), read(S, _).
   syntax_error(end_of_file).
?- term_to_atom(_, 'f(a').
   syntax_error(operator_expected).
?- read(user_output, _).
   permission_error(input,stream,user_output).

% Operators.
?- op(200, xfy, [up,down]), term_to_atom(_T, 'a up b down c'), write_canonical(_T).
   outputs("up(a,down(b,c))").
?- op(200, xfy, left), op(0, xfy, left), writeq(left(a,b)).
   outputs("left(a,b)").
?- findall(_P-_T, current_op(_P, _T, -), _All), msort(_All, Sorted).
   Sorted = [200-fy,500-yfx].
?- op(1201, xfx, a).
   domain_error(operator_priority,1201).
?- op(1, yfy, a).
   domain_error(operator_specifier,yfy).
?- op(1, xfx, ',').
   permission_error(modify,operator,',').
?- op(1, xfx, '|').
   permission_error(create,operator,'|').
?- op(1, xfx, [a|_]).
   instantiation_error.
?- op(1, xfx, [a,1]).
   type_error(atom,1).
?- current_op(_, _, 1).
   type_error(atom,1).

?- term_string(_T, "@(X, [X = f(X)])", [cycles(true)]), _T = f(_Inner), _Inner == _T.
   true.
?- term_string(T, "f(_)", [singletons(warning)]).
   T = f(_).

% Priority 1 makes an ordinary operator.
:- op(1, fx, tiny).
?- maplist(term_string, Terms, ["tiny -1","tiny [x]"]).
   Terms = [tiny(-1),tiny([x])].
