% The constraint library that came before library(clpfd), in terms of that one. Its `in` takes a list,
% its implications are spelt otherwise, and its `/` truncates.
:- module(bounds,
          [ op(760, yfx, #<=>), op(750, xfy, #=>), op(750, yfx, #<=), op(740, yfx, #\/), op(730, yfx, #\),
            op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, #<),
            op(700, xfx, #=<), op(700, xfx, #>), op(700, xfx, #>=), op(700, xfx, in), op(550, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2, (in)/2,
            (#\)/1, (#<=>)/2, (#=>)/2, (#<=)/2, (#\/)/2, (#/\)/2, (#\)/2,
            all_different/1, indomain/1, label/1, labeling/2, lex_chain/1, serialized/2, sum/3, tuples_in/2
          ]).

:- use_module(library(clpfd), [all_different/1, indomain/1, label/1, lex_chain/1, serialized/2, tuples_in/2]).

X #= Y :- post(X #= Y).
X #\= Y :- post(X #\= Y).
X #< Y :- post(X #< Y).
X #=< Y :- post(X #=< Y).
X #> Y :- post(X #> Y).
X #>= Y :- post(X #>= Y).
#\ P :- post(#\ P).
P #\/ Q :- post(P #\/ Q).
P #/\ Q :- post(P #/\ Q).
P #\ Q :- post(P #\ Q).

%!  #<=>(?P, ?Q) is semidet.
%!  #=>(?P, ?Q) is semidet.
%!  #<=(?P, ?Q) is semidet.
%
%   Equivalent, implies, and is implied by, in the old library(clp/bounds). It also has the comparisons
%   and connectives of library(clpfd), in/2, all_different/1, sum/3, lex_chain/1, serialized/2,
%   tuples_in/2, indomain/1, label/1 and labeling/2.
%
%       ?- [X,Y] in 0..9, X #= 7 / 2, X #> 2 #<=> Y.
%          X = 3, Y = 1.
P #<=> Q :- post(P #<=> Q).
P #=> Q :- post(P #=> Q).
P #<= Q :- post(P #<= Q).

post(Old) :- must_be(acyclic, Old), translated(Old, New), call(clpfd:New).

translated(Old, New) :-
    (   compound(Old)
    ->  compound_name_arguments(Old, Name, Arguments),
        ( new_name(Name, NewName) -> true ; NewName = Name ),
        maplist(translated, Arguments, NewArguments),
        compound_name_arguments(New, NewName, NewArguments)
    ;   New = Old
    ).

new_name(/, //).
new_name(#<=>, #<==>).
new_name(#=>, #==>).
new_name(#<=, #<==).

Variables in Range :-
    ( Range = From..To -> Low is From, High is To ; type_error(range, Range) ),
    ( is_list(Variables) -> List = Variables ; List = [Variables] ),
    clpfd:ins(List, Low..High).

sum(Terms, Relation, Total) :-
    must_be(list, Terms), must_be(oneof([#=, #\=, #<, #=<, #>, #>=]), Relation),
    foldl(added, Terms, 0, Sum), Comparison =.. [Relation,Sum,Total], post(Comparison).

added(Term, Sum, Sum + Term).

% With something to optimise, there is only the best answer. Options of library(clpfd) alone have no effect.
labeling(Options, Variables) :-
    must_be(list(nonvar), Options),
    include(is_known, Options, Known), translated(Known, New),
    (   member(Option, New), compound(Option) -> once(clpfd:labeling(New, Variables))
    ;   clpfd:labeling(New, Variables)
    ).

is_known(Option) :- memberchk(Option, [leftmost,ff,min,max,min(_),max(_)]).
