% The flag iso. The runner needs the usual behaviour, so each query sets it for one goal.

iso(Goal) :- setup_call_cleanup(set_prolog_flag(iso, true), once(Goal), set_prolog_flag(iso, false)).

half(N, Half) :- Half is N / 2.
is_atom(Term) :- atom(Term).

% Code that was compiled before follows the flag, both ways.
?- half(4, A), iso(half(4, B)), iso(( _E = 6/3 + 1, C is _E )), half(4, D).
   A = 2, B = 2.0, C = 3.0, D = 2.
?- iso(_ is 1/0).
   evaluation_error(zero_divisor).
?- iso(msort([1,2.0,0.5,3], A)), msort([1,2.0], B).
   A = [0.5,2.0,1,3], B = [1,2.0].
?- iso(2.0 @< 1).
   true.
?- \+ is_atom([]), iso(( is_atom([]), atom_chars([], Chars), atom_length([], N), atom_concat([], a, A) )).
   Chars = ['[',']'], N = 2, A = '[]a'.

?- iso(atom_length(12, _)).
   type_error(atom,12).
?- iso(atom_length(a, -1)).
   domain_error(not_less_than_zero,-1).
?- iso(atom_concat(f(a), b, _)).
   type_error(atom,f(a)).
?- iso(sub_atom(a1, _, _, _, 1)).
   type_error(atom,1).
?- iso(atom_codes(_, [-1])).
   representation_error(character_code).
?- iso(char_code(_, -1)).
   representation_error(character_code).
?- _Goal = (\+ 3), iso(call(_Goal)).
   type_error(callable,3).

:- dynamic fact/1.
fact(a).
?- iso(clause(fact(X), true)).
   X = a.
?- iso(clause(fact(_), 5)).
   type_error(callable,5).
?- iso(clause(half(_, _), _)).
   permission_error(access,private_procedure,half/2).
?- iso(abolish(half/2)).
   permission_error(modify,static_procedure,half/2).

?- iso(current_prolog_flag(debug, X)).
   X = off.
?- iso(current_prolog_flag(no_such_flag, _)).
   domain_error(prolog_flag,no_such_flag).
?- iso(set_prolog_flag(no_such_flag, 1)).
   domain_error(prolog_flag,no_such_flag).
?- iso(set_prolog_flag(debug, no)).
   domain_error(flag_value,debug+no).
?- iso(write_term(a, [colour(red)])).
   domain_error(write_option,colour(red)).

?- iso(term_to_atom(_, 'f(a :- b)')).
   syntax_error(operator_balance).
?- iso(term_to_atom(_, '[a|b ; c]')).
   syntax_error(operator_balance).
?- iso(term_to_atom(T, 'f((a :- b), :-, /* /* */ \'c\\\n d\')')).
   T = f((a:-b),(:-),'c d').

% Libraries work as ever.
:- if(exists_directory('.')).
?- iso(listing(is_atom/1)).
   outputs("is_atom(Term) :-\n    atom(Term).\n\n").
:- endif.
?- iso(is_of_type(atom, [])).
   false.
