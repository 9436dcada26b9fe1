% Modules and meta-predicates.

:- meta_predicate shop:twice(0), shop:where(:, -).
shop:price(apple, 3).
shop:(cost(Item, Cost) :- price(Item, Cost)).
shop:(twice(Goal) :- Goal, Goal).
shop:where(Module:_, Module).
price(apple, 5).
user_only(here).

?- shop:cost(apple, Cost), price(apple, Own).
   Cost = 3, Own = 5.
?- shop:user_only(Where).
   Where = here.
?- cost(_, _).
   existence_error(procedure, cost/2).
?- shop:missing.
   existence_error(procedure, shop:missing/0).
?- import(shop:where/2), import(shop:twice/1).
   true.
?- where(x, A), where(other:x, B), shop:where(x, C).
   A = user, B = other, C = shop.
?- twice(price(apple, Price)).
   Price = 5.
?- Module = shop, Module:findall(Price, price(_, Price), Prices).
   Prices = [3].

% A program's own definition replaces the library's.
uses_last(X) :- last([1, 2], X).

?- uses_last(X).
   X = 2.

own:last(_, mine).
own:ignore(_) :- fail.
own:(ignores :- ignore(true)).

?- own:last([1], X).
   X = mine.
?- own:ignores.
   false.
