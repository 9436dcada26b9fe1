% What read_term/2 tells of a term's text, and the options that change the syntax.

positions(Text, Positions) :-
    term_string(Term, Text, [subterm_positions(Positions)]), valid_term_position(Term, Positions).

?- positions("f((a), - 1, -1)", P).
   P = term_position(0,15,0,1,[parentheses_term_position(2,5,3-4),term_position(7,10,7,8,[9-10]),12-14]).
?- positions("((é)) /* + */ + [\"é\"|T]", P).
   P = term_position(0,23,14,15,[parentheses_term_position(0,5,parentheses_term_position(1,4,2-3)),list_position(16,23,[string_position(17,20)],21-22)]).
?- positions("{a,{}}", P).
   P = brace_term_position(0,6,term_position(1,5,2,3,[1-2,3-5])).
?- positions("'[|]'(a,{}(b))", P).
   P = term_position(0,14,0,5,[6-7,term_position(8,13,8,10,[11-12])]).
?- positions("t{b:1,a:_{}}", P).
   P = dict_position(0,12,0,1,[key_value_position(2,5,3,4,b,2-3,4-5),key_value_position(6,11,7,8,a,6-7,dict_position(8,11,8,9,[]))]).

% Positions count from the start of the stream.
?- open_string("a. % x\n  % y\n%z\n b(/* c */X). % d\n", _S), read(_S, _),
   read_term(_S, _, [comments(_Comments), subterm_positions(P)]),
   findall(_Line-_Text, ( member(_At-_Text, _Comments), stream_position_data(line_count, _At, _Line) ), Found),
   read_term(_S, End, [comments([_-Last])]).
   P = term_position(17,28,17,18,[26-27]), Found = [1-"% x",2-"% y\n%z",4-"/* c */"], End = end_of_file, Last = "% d".
?- term_string(T, "'% a' / \"/* b */\" / 0'%", [comments(Comments)]).
   T = '% a'/"/* b */"/37, Comments = [].

?- term_string(T, "f(A, _b, Éa(_b))", [var_prefix(true)]).
   T = f('A',B,'Éa'(B)).
?- set_prolog_flag(prefixed:var_prefix, true), term_string(T, "A", [module(prefixed)]).
   T = 'A'.
?- term_string(T, "'.'(a, .(b, []))", [dotlists(true)]).
   T = [a,b].
?- term_string(T, "A", _{var_prefix: true}).
   T = 'A'.

% Digits of any one script.
?- term_string(T, "[١٢, -١.٥e٢, ٢r٤, १०+१]"), atom_number('-４２', N).
   T = [12,-150.0,1r2,10+1], N = -42.
?- atom_number('١2', _).
   false.

% Quasi-quotations.
:- use_module(library(quasi_quotations)).
:- use_module(library(dcg/basics)).
:- quasi_quotation_syntax(words).
:- quasi_quotation_syntax(count).
words(Content, Arguments, Names, Words-Arguments-Count) :-
    with_quasi_quotation_input(Content, Stream, read_string(Stream, _, Text)),
    split_string(Text, " ", "", Words), length(Names, Count).
count(Content, _, _, Count) :- phrase_from_quasi_quotation(integer(Count), Content).

said(X, {|words(X)||it's. a|b %|}).
?- said(1, What).
   What = ["it's.","a|b","%"]-[1]-1.
?- open_string("f({|count||12|}, {|words||a. b. |}). next.", _S), read(_S, T), read(_S, Next).
   T = f(12,["a.","b.",""]-[]-0), Next = next.
?- term_string(T, "f({|other(X)||ab|})", [quasi_quotations(Q), subterm_positions(P)]).
   T = f(R), Q = [quasi_quotation(other(X),[97,98],['X'=X],R)],
   P = term_position(0,19,0,1,[quasi_quotation_position(2,18,other(X),term_position(4,12,4,9,[10-11]),14-16)]).
?- term_string(T, "'$quasi_quotation'(count, \"1\")").
   T = '$quasi_quotation'(count,"1").
?- term_string(_, "{|other||ab|}").
   syntax_error(unknown_quasi_quotation_syntax(other,user)).
?- term_string(_, "{|_||ab|}").
   syntax_error(invalid_quasi_quotation_syntax(_)).
?- term_string(_, "{|count||ab|}").
   syntax_error(unknown_parse_error).

% A syntax can leave work for when the clause runs.
:- quasi_quotation_syntax(later).
later(Content, [Dict], _, Value) :- atom_codes(Key, Content), Value =.. ['$dot',Dict,Key].
width(Box, Width) :- Width = {|later(Box)||width|}.
?- width(box{width: 3}, Width).
   Width = 3.
