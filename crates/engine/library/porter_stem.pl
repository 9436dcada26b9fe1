% Text as words and numbers. SWI-Prolog's library of this name also has a stemmer, and this one has not.
:- module(porter_stem, [tokenize_atom/2]).

%!  tokenize_atom(+Text, -Tokens) is det.
%
%   Tokens are the words, numbers and other single characters of Text, without its white space. A
%   minus sign before a digit belongs to the number.
%
%       ?- tokenize_atom('Move 3 to x=-1.5!', Tokens).
%          Tokens = ['Move',3,to,x,=,-1.5,!].
tokenize_atom(Text, Tokens) :- '$tokens'(Text, Tokens).
