% Names that SWI-Prolog has replaced, and that programs still use.
:- module(backward_compatibility,
          [ 'C'/3, checklist/2, concat/3, concat_atom/2, concat_atom/3, flush/0,
            free_variables/2, merge/3, merge_set/3, proper_list/1, sformat/2, sformat/3,
            string_to_atom/2, string_to_list/2, sublist/3, substring/4, sumlist/2, write_ln/1
          ]).

:- meta_predicate checklist(1, +), sublist(1, +, ?).

%!  sumlist(+Numbers, -Sum) is det.
%
%   The old name of sum_list/2.
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).

%!  checklist(:Goal, +List) is nondet.
%
%   The old name of maplist/2.
checklist(Goal, List) :- maplist(Goal, List).

%!  sublist(:Test, +List, -Passing) is det.
%
%   The old name of include/3.
sublist(Test, List, Passing) :- include(Test, List, Passing).

%!  proper_list(@Term) is semidet.
%
%   The old name of is_list/1.
proper_list(Term) :- is_list(Term).

%!  merge(+Xs, +Ys, -Merged) is det.
%!  merge_set(+Xs, +Ys, -Merged) is det.
%
%   Merged is two sorted lists as one, with duplicates or without.
merge(Xs, Ys, Merged) :- append(Xs, Ys, All), msort(All, Merged).
merge_set(Xs, Ys, Merged) :- ord_union(Xs, Ys, Merged).

%!  free_variables(@Term, -Variables) is det.
%
%   The old name of term_variables/2.
free_variables(Term, Variables) :- term_variables(Term, Variables).

%!  'C'(?List, ?First, ?Rest) is semidet.
%
%   List is [First|Rest], as grammar rules once said it.
'C'([First|Rest], First, Rest).

%!  concat(?Front, ?Back, ?Atom) is nondet.
%
%   The old name of atom_concat/3.
concat(Front, Back, Atom) :- atom_concat(Front, Back, Atom).

%!  concat_atom(+Parts, -Atom) is det.
%!  concat_atom(?Parts, +Separator, ?Atom) is det.
%
%   The old names of atomic_list_concat/2,3.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%!  string_to_list(?String, ?Codes) is det.
%
%   The old name of string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%!  string_to_atom(?String, ?Atom) is det.
%
%   atom_string/2 with its arguments swapped.
string_to_atom(String, Atom) :- atom_string(Atom, String).

%!  substring(+String, +Start, +Length, -Part) is semidet.
%
%   Part is Length characters of String, from position Start, counting from 1.
substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).

%!  sformat(-String, +Format) is det.
%!  sformat(-String, +Format, +Arguments) is det.
%
%   The old way to say format(string(String), Format, Arguments).
sformat(String, Format) :- format(string(String), Format, []).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%!  write_ln(@Term) is det.
%
%   The old name of writeln/1.
write_ln(Term) :- writeln(Term).

%!  flush is det.
%
%   The old name of flush_output/0.
flush :- flush_output.
