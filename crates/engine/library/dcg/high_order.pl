% Grammar rules that take other grammar rules as arguments.
:- module(dcg_high_order,
          [foreach//2, foreach//3, optional//2, sequence//2, sequence//3, sequence//5]).

:- meta_predicate
    foreach(0, //, ?, ?), foreach(0, //, //, ?, ?), optional(//, //, ?, ?), sequence(3, ?, ?, ?),
    sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?).

%!  sequence(:Element, ?Items)// is nondet.
%
%   call(Element, Item) for each of Items, the longest match first.
sequence(Element, Items) --> items(Items, Element).

items([Item|Items], Element) --> call(Element, Item), items(Items, Element).
items([], _) --> [].

%!  sequence(:Element, :Separator, ?Items)// is nondet.
%!  sequence(:Open, :Element, :Separator, :Close, ?Items)// is semidet.
%
%   Items with Separator between them, and between Open and Close. After a separator there must
%   be another item.
%
%       ?- phrase(sequence([X,[X|Rest],Rest]>>true, [+], Items), [a,+,b]).
%          Items = [a,b].
sequence(Element, Separator, Items) -->
    (   { Items = [Item|Rest] }, call(Element, Item)
    *-> later_items(Rest, Element, Separator)
    ;   { Items = [] }
    ).

sequence(Open, Element, Separator, Close, Items) -->
    call_dcg(Open), sequence(Element, Separator, Items), call_dcg(Close), !.

later_items(Items, Element, Separator) -->
    (   { Items = [Item|Rest] }, call_dcg(Separator)
    ->  call(Element, Item), later_items(Rest, Element, Separator)
    ;   { Items = [] }
    ).

%!  optional(:Match, :Default)// is nondet.
%
%   The first way to read Match, or Default when there is none.
optional(Match, Default) --> ( call_dcg(Match) -> [] ; call_dcg(Default) ).

%!  foreach(:Generator, :Element)// is nondet.
%!  foreach(:Generator, :Element, :Separator)// is nondet.
%
%   Element for each answer of Generator, with Separator between them.
%
%       ?- phrase(foreach(between(1, 3, N), [N], [+]), List).
%          List = [1,+,2,+,3].
foreach(Generator, Element) --> foreach(Generator, Element, []).

foreach(Generator, Element, Separator) -->
    {   term_variables(Generator, Own),
        term_variables(Own-Element, All),
        append(Own, Shared, All),
        findall(Shared-Element, Generator, Instances)
    },
    instances(Instances, Shared, [], Separator).

instances([], _, _, _) --> [].
instances([Shared-Element|Instances], Shared, Before, Separator) -->
    call_dcg(Before), call_dcg(Element), instances(Instances, Shared, Separator, Separator).
