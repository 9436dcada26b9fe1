% Names that SWI-Prolog has replaced, and that programs still use.
:- module(backward_compatibility,
          [ at_initialization/1, 'C'/3, checklist/2, concat/3, concat_atom/2, concat_atom/3,
            convert_time/2, convert_time/8, current_module/2, displayq/1, displayq/2, export_list/2,
            feature/2, flush/0, free_variables/2, hash/1, hash_term/2, index/1, merge/3,
            merge_set/3, proper_list/1, read_clause/1, read_clause/2, read_pending_input/3,
            read_variables/2, read_variables/3, set_base_module/1, set_feature/2,
            setup_and_call_cleanup/3, setup_and_call_cleanup/4, sformat/2, sformat/3,
            string_to_atom/2, string_to_list/2, sublist/3, substring/4, sumlist/2, write_ln/1
          ]).

:- meta_predicate at_initialization(0), checklist(1, +), set_base_module(:),
                  setup_and_call_cleanup(0, 0, 0), setup_and_call_cleanup(0, 0, ?, 0), sublist(1, +, ?).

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

%!  feature(?Flag, ?Value) is nondet.
%!  set_feature(+Flag, +Value) is det.
%!  hash_term(+Term, -Hash) is det.
%!  at_initialization(:Goal) is det.
%!  read_pending_input(+Stream, -Codes, ?Tail) is det.
%!  setup_and_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%!  setup_and_call_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
%
%   The old names of current_prolog_flag/2, set_prolog_flag/2, term_hash/2, initialization/1,
%   read_pending_codes/3, setup_call_cleanup/3 and setup_call_catcher_cleanup/4.
%
%       ?- feature(bounded, IsBounded).
%          IsBounded = false.
feature(Flag, Value) :- current_prolog_flag(Flag, Value).
set_feature(Flag, Value) :- set_prolog_flag(Flag, Value).
hash_term(Term, Hash) :- term_hash(Term, Hash).
at_initialization(Goal) :- initialization(Goal).
read_pending_input(Stream, Codes, Tail) :- read_pending_codes(Stream, Codes, Tail).
setup_and_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, Cleanup).
setup_and_call_cleanup(Setup, Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup).

%!  index(+Head) is det.
%!  hash(+Predicate) is det.
%
%   Accepted and ignored: any argument is indexed once calls need it.
index(_).
hash(_).

%!  displayq(@Term) is det.
%!  displayq(+Stream, @Term) is det.
%
%   Writes Term with quotes and without operators.
%
%       ?- displayq('A' + 1).
%          outputs("+('A',1)").
displayq(Term) :- write_term(Term, [quoted(true),ignore_ops(true)]).
displayq(Stream, Term) :- write_term(Stream, Term, [quoted(true),ignore_ops(true)]).

%!  read_clause(-Term) is det.
%!  read_clause(+Stream, -Term) is det.
%!  read_variables(-Term, -Names) is det.
%!  read_variables(+Stream, -Term, -Names) is det.
%
%   read_clause/3 without options, and read_term/3 with `variable_names(Names)`.
%
%       ?- open_string("f(X).", _In), read_variables(_In, Term, Names).
%          Term = f(X), Names = ['X' = X].
read_clause(Term) :- current_input(Stream), read_clause(Stream, Term, []).
read_clause(Stream, Term) :- read_clause(Stream, Term, []).
read_variables(Term, Names) :- read_term(Term, [variable_names(Names)]).
read_variables(Stream, Term, Names) :- read_term(Stream, Term, [variable_names(Names)]).

%!  current_module(?Module, ?File) is nondet.
%!  export_list(+Module, -Predicates) is semidet.
%!  set_base_module(:Parent) is det.
%
%   The properties `file` and `exports` of module_property/2, and `base` of set_module/1.
current_module(Module, File) :- module_property(Module, file(File)).
export_list(Module, Predicates) :- module_property(Module, exports(Predicates)).
set_base_module(Module:Parent) :- set_module(Module:base(Parent)).

%!  convert_time(+Stamp, -Text) is det.
%!  convert_time(+Stamp, -Year, -Month, -Day, -Hour, -Minute, -Second, -Millisecond) is det.
%
%   A time stamp in local time, as a string or in parts.
convert_time(Stamp, Text) :- format_time(string(Text), '%a %b %e %H:%M:%S %Y', Stamp).

convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Millisecond) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Seconds, _, _, _), local),
    Second is truncate(Seconds),
    Millisecond is min(999, round(1000 * (Seconds - Second))).
