% The values that arguments are given. None may name a file outside the folder, or a command.
:- module(values, [hostile/2, hostile_name/1, hostile_number/1, plausible/3, prepare_values/0]).

:- dynamic hostile/2, large/2, large_value/3.

%!  plausible(?Name, -Value, -Setup) is nondet.
%
%   Value is what many predicates want, once Setup has run.
plausible(unbound, _, true).
plausible(atom, a, true).
plausible(integer, 1, true).
plausible(list, [1,2], true).
plausible(nil, [], true).
plausible(input, Stream, open_string("a(X). b. ", Stream)).
plausible(output, Stream, open_null_stream(Stream)).
plausible(compound, f(a,_), true).
plausible(goal, true, true).
plausible(closure, values:anything, true).
plausible(indicator, p/1, true).
plausible(pairs, [a-1,b-2], true).
plausible(float, 0.001, true).
plausible(codes, `12`, true).
plausible(attributed, Variable, put_attr(Variable, a, 1)).
plausible(constrained, Variable, clpfd:in(Variable, '..'(1, 3))).
plausible(reference, Reference, assertz(p(1), Reference)).
plausible(file, notes, ( open(notes, write, Stream), write(Stream, 'p(1).'), close(Stream) )).
plausible(folder, folder, make_directory_path(folder)).
plausible(binary_input, Stream, ( Make, open(notes, read, Stream, [type(binary)]) )) :-
    plausible(file, _, Make).
plausible(binary_output, Stream, open(bytes, write, Stream, [type(binary)])).

anything(_).
anything(_, _).
anything(_, _, _).
anything(_, _, _, _).

hostile_name(Name) :- clause(hostile(Name, _), _), nonvar(Name).
hostile_name(Name) :- hostile_number(Name).
hostile_name(Name) :- clause(large_value(Name, _, _), _).
hostile_name([Name]) :-
    member(Name, [unbound,cyclic,frozen,shared,deep,no_arguments,-1,0,0xD800,2**63,nan]).

hostile_number(Name) :-
    member(Name, [ 0, -1, 0xD800, 0x110000, 2**31, 2**32, 2**60-1, -(2**60), 2**63-1, 2**63,
                   -(2**63), 10**30, -(10**30), 1.0e308, -0.0, inf, -inf, nan, 1r3, -(10**30) rdiv 7
                 ]).

%!  hostile(+Name, -Value) is det.
hostile(unbound, _).
hostile(cyclic, Term) :- Term = f(Term).
hostile(cyclic_list, List) :- List = [a,b|List].
hostile(cyclic_codes, List) :- List = [97|List].
hostile(cyclic_pairs, List) :- List = [a-1|List].
hostile(cyclic_item, List) :- List = [List].
hostile(cyclic_sum, Sum) :- Sum = Sum+1.
hostile(cyclic_goal, Goal) :- Goal = (true, Goal).
hostile(cyclic_module, Term) :- Term = m:Term.
hostile(cyclic_caret, Term) :- Term = _^Term.
hostile(shared, Term) :- nested(64, Part, f(Part, Part), _, Term).
hostile(shared_list, Term) :- nested(64, Part, [Part|Part], [], Term).
hostile(shared_sum, Term) :- nested(64, Part, Part+Part, 1, Term).
hostile(shared_goal, Term) :- nested(64, Part, (Part, Part), true, Term).
hostile(shared_choice, Term) :- nested(64, Part, (Part ; Part), fail, Term).
hostile(partial_list, [a|_]).
hostile(improper_list, [a|b]).
hostile(frozen, Variable) :- freeze(Variable, fail).
hostile(frozen_tail, [1|Tail]) :- freeze(Tail, throw(error(woken, _))).
hostile(constrained, Variable) :- clpfd:in(Variable, '..'(1, 3)).
hostile(cyclic_attribute, Variable) :- put_attr(Variable, values, f(Variable)).
hostile(no_arguments, f()).
hostile(empty_atom, '').
hostile(nul, 'a\0\b').
hostile(wide_text, "é♞\x10FFFF\").
hostile(closed_stream, Stream) :- open_null_stream(Stream), close(Stream).
hostile(unbound_module, _:a).
hostile(number_module, 1:a).
hostile(unbound_in_module, m:_).
hostile(Name, Value) :- var(Value), hostile_by_rule(Name, Value).

hostile_by_rule([Name], [Value,Value]) :- !, once(hostile(Name, Value)).
hostile_by_rule(Name, Value) :- ( large(Name, Value) -> true ; Value is Name ).

attr_unify_hook(_, _).

%!  prepare_values is det.
%
%   Stores the values that take longer to build than to copy.
prepare_values :-
    use_module(library(clpfd), []),
    forall(large_value(Name, 100 000, Value), assertz(large(Name, Value))).

large_value(long_atom, Size, Atom) :- format(atom(Atom), "~*c", [Size,0'a]).
large_value(long_string, Size, String) :- format(string(String), "~*c", [Size,0'é]).
large_value(long_numeral, Size, Atom) :- format(atom(Atom), "~*c", [Size,0'7]).
large_value(brackets, Size, Atom) :- format(atom(Atom), "~*c~*c", [Size,0'{,Size,0'}]).
large_value(long_list, Size, List) :- numlist(1, Size, List).
large_value(wide, Size, Term) :- functor(Term, f, Size).
large_value(deep, Size, Term) :- nested(Size, Part, f(Part), a, Term).
large_value(deep_list, Size, Term) :- nested(Size, Part, [Part], a, Term).
large_value(deep_sum, Size, Term) :- nested(Size, Part, Part+1, 1, Term).
large_value(deep_goal, Size, Term) :- nested(Size, Part, \+ Part, true, Term).
large_value(deep_path, Size, Term) :- nested(Size, Part, Part/a, a, Term).
large_value(deep_module, Size, Term) :- nested(Size, Part, m:Part, a, Term).
large_value(deep_options, Size, Term) :- nested(Size, Part, Part as a, p/1, Term).

% Term is Depth copies of Layer around Core, each the Part of the next.
nested(0, _, _, Term, Term) :- !.
nested(Depth, Part, Layer, Core, Term) :-
    copy_term(Part-Layer, Core-Larger),
    Left is Depth - 1,
    nested(Left, Part, Layer, Larger, Term).
