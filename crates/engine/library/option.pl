% Lists of options, each written Name(Value) or Name = Value. The first of a name counts.
:- module(swi_option,
          [ dict_options/2, merge_options/3, meta_options/3, option/2, option/3, select_option/3,
            select_option/4
          ]).

:- meta_predicate meta_options(1, :, -).

%!  option(?Option, +Options) is semidet.
%!  option(?Option, +Options, +Default) is semidet.
%
%   Option unifies with the first of its name in Options, or else has Default as its value.
%
%       ?- option(depth(Depth), [width(3)], 10).
%          Depth = 10.
option(Option, Options) :- select_option(Option, Options, _).

option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Others) is semidet.
%!  select_option(?Option, +Options, -Others, +Default) is semidet.
%
%   Like option/2,3, where Others is Options without the one that was found.
select_option(Option, Options, Others) :-
    namesake(Option, Options, Found, Rest),
    Option-Others = Found-Rest.

select_option(Option, Options, Others, Default) :-
    (   namesake(Option, Options, Found, Rest) -> Option-Others = Found-Rest
    ;   Others = Options, arg(1, Option, Default)
    ).

namesake(Option, Options, Found, Others) :- is_dict(Options), !,
    functor(Option, Name, 1),
    del_dict(Name, Options, Value, Others),
    Found =.. [Name,Value].
namesake(Option, Options, Found, Others) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Others) -> true
    ;   Arity =:= 1, arg(1, Found, Value), selectchk(Name=Value, Options, Others)
    ).

%!  merge_options(+New, +Old, -Merged) is det.
%
%   Merged has New, and those of Old whose names are not in New, all written Name(Value).
%
%       ?- merge_options([depth(2)], [width(3),depth(10)], Merged).
%          Merged = [depth(2),width(3)].
merge_options(Given, Usual, Merged) :-
    maplist(as_list, [Given, Usual], [New, Old]),
    append(New, Old, All),
    maplist(named, All, Pairs),
    (   ( New == [] ; Old == [] ) -> Kept = Pairs ; sort(1, @<, Pairs, Kept) ),
    pairs_values(Kept, Merged).

as_list(Options, List) :- ( is_dict(Options) -> dict_options(Options, List) ; must_be(list, Options), List = Options ).

named(Written, Name-Option) :-
    must_be(callable, Written),
    (   Written = (Name=Value) -> Option =.. [Name,Value]
    ;   Option = Written, functor(Option, Name, _)
    ).

%!  meta_options(:IsGoal, :Options0, -Options) is det.
%
%   Options is Options0 with the caller's module put on the value of each option whose name
%   satisfies IsGoal.
meta_options(IsGoal, Qualified, Options) :-
    strip_module(Qualified, Module, Options0),
    must_be(list, Options0),
    maplist(qualified(IsGoal, Module), Options0, Options).

qualified(IsGoal, Module, Option0, Option) :-
    (   spelled(Option0, Name, Value, Option, Owner:Plain), call(IsGoal, Name)
    ->  strip_module(Module:Value, Owner, Plain)
    ;   Option = Option0
    ).

spelled(Name=Old, Name, Old, Name=New, New).
spelled(Option0, Name, Old, Option, New) :- Option0 =.. [Name,Old], Option =.. [Name,New].

%!  dict_options(?Dict, ?Options) is det.
%
%   Dict has the first value of each name in Options.
%
%       ?- dict_options(size{width: 3}, Options).
%          Options = [width(3)].
dict_options(Dict, Options) :-
    (   var(Dict)
    ->  maplist(named, Options, Named), sort(1, @<, Named, Distinct), pairs_values(Distinct, Firsts),
        dict_create(Dict, _, Firsts)
    ;   dict_pairs(Dict, _, Pairs), maplist(pair_option, Pairs, Options)
    ).

pair_option(Name-Value, Option) :- Option =.. [Name,Value].
