% char_type/2 and code_type/2.

kinds(Char, Kinds) :- setof(Kind, char_type(Char, Kind), Kinds).

?- kinds(a, Ks).
   Ks = [alnum,alpha,ascii,csym,csymf,graph,lower,print,prolog_atom_start,prolog_identifier_continue,lower('A'),to_lower('A'),to_upper(a),xdigit(10)].
?- kinds('_', Ks).
   Ks = [ascii,csym,csymf,graph,print,prolog_identifier_continue,prolog_var_start,punct,to_lower('_'),to_upper('_')].
?- kinds('1', Ks).
   Ks = [alnum,ascii,csym,decimal,digit,graph,print,prolog_identifier_continue,decimal(1),digit(1),to_lower('1'),to_upper('1'),xdigit(1)].
?- kinds('(', Ks).
   Ks = [ascii,graph,print,punct,paren(')'),to_lower('('),to_upper('(')].
?- kinds(' ', Ks).
   Ks = [ascii,print,space,white,to_lower(' '),to_upper(' ')].
?- kinds('\n', Ks).
   Ks = [ascii,cntrl,end_of_line,newline,space,to_lower('\n'),to_upper('\n')].
?- kinds('É', Ks).
   Ks = [alnum,alpha,csym,csymf,graph,print,prolog_identifier_continue,prolog_var_start,upper,to_lower('É'),to_upper(é),upper(é)].
?- kinds(€, Ks).
   Ks = [graph,print,prolog_symbol,punct,to_lower(€),to_upper(€)].
?- kinds(中, Ks).
   Ks = [alnum,alpha,csym,csymf,graph,print,prolog_atom_start,prolog_identifier_continue,to_lower(中),to_upper(中)].
?- kinds('٣', Ks).
   Ks = [alnum,alpha,csym,csymf,decimal,graph,print,prolog_identifier_continue,decimal(3),to_lower('٣'),to_upper('٣')].

% Either predicate takes a character in any form.
?- code_type(a, alpha).
   det.
?- char_type(0'a, alpha).
   true.
?- char_type("a", lower(0'A)).
   true.
?- code_type(-1, alpha).
   false.
?- code_type(C, end_of_file).
   C = -1.

?- char_type('7', digit(W)).
   W = 7, det.
?- char_type(C, digit(5)).
   C = '5'.
?- char_type('F', xdigit(W)).
   W = 15.
?- char_type(C, xdigit(10)).
   C = a.
?- char_type(a, digit(_)).
   false.
?- findall(_C, char_type(_C, digit(_)), Cs).
   Cs = ['0','1','2','3','4','5','6','7','8','9'].
?- code_type(C, white).
   C = 9
;  C = 32.
?- char_type(Open, paren(Close)).
   Open = '(', Close = ')'
;  Open = '[', Close = ']'
;  Open = '{', Close = '}'.
?- once(char_type(C, upper)).
   C = 'A'.

% upper(Lower) and lower(Upper) relate the cases of a letter.
?- char_type('A', upper(L)).
   L = a.
?- char_type(U, upper(é)).
   U = 'É'.
?- char_type(a, upper(_)).
   false.
?- code_type(0'a, lower(U)).
   U = 65.
?- char_type(L, lower('A')).
   L = a.
?- char_type(_, lower(a)).
   false.

% to_lower(Upper) and to_upper(Lower) convert whichever character is given.
?- char_type(L, to_lower('A')).
   L = a.
?- char_type(L, to_lower(a)).
   L = a.
?- char_type(a, to_lower(U)).
   U = 'A'.
?- char_type(U, to_upper(a)).
   U = 'A'.
?- code_type(0'A, to_upper(L)).
   L = 97.
?- char_type('A', to_lower(a)).
   false.
?- char_type(a, to_lower(a)).
   true.
?- char_type(a, to_lower('A')).
   true.
?- char_type('A', to_lower('A')).
   true.

?- char_type(_, _).
   instantiation_error.
?- char_type(ab, alpha).
   type_error(character,ab).
?- char_type(a, foo).
   type_error(char_type,foo).
?- code_type(-2, alpha).
   type_error(character,-2).
