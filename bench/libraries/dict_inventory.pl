% Runs a warehouse whose state is nested dicts, through a stream of orders.
% Stresses: functions on dicts, Dict.get/2, put/2 with a path, :</2, del_dict/4 and dict_pairs/3.
:- module(item, [main/0]).

I.value() := Value :- Value is I.stock * I.price.

I.sold(Count) := I.put(_{stock: Stock, sold: Sold}) :- Stock is I.stock - Count, Sold is I.sold + Count.

item(N, Name-item{price: Price, stock: 20, sold: 0}) :- atom_concat(sku, N, Name), Price is N * 7 mod 23 + 1.

order(N, order{customer: Customer, item: Name, count: Count}) :-
    Customer is N * N mod 13, Number is N * 31 mod 24 + 1, atom_concat(sku, Number, Name), Count is N mod 5 + 1.

served(Order, Shop0, Shop) :-
    order{customer: Customer, item: Name, count: Count} :< Order,
    Item = Shop0.items.Name,
    (   Item.stock >= Count
    ->  Owed is Shop0.accounts.get(Customer, 0) + Count * Item.price,
        charged(Customer, Owed, Shop0.put(items/Name, Item.sold(Count)), Shop)
    ;   Missed is Shop0.missed + 1,
        Shop = Shop0.put(items/Name/stock, 40).put(missed, Missed)
    ).

charged(Customer, Owed, Shop0, Shop) :-
    (   Owed > 1000, del_dict(Customer, Shop0.accounts, _, Accounts)
    ->  Cash is Shop0.cash + Owed,
        Shop = Shop0.put(_{accounts: Accounts, cash: Cash})
    ;   Shop = Shop0.put(accounts/Customer, Owed)
    ).

run(0, Shop, Shop) :- !.
run(N, Shop0, Shop) :- order(N, Order), served(Order, Shop0, Shop1), Left is N - 1, run(Left, Shop1, Shop).

add_value(_-Item, Sum0, Sum) :- Sum is Sum0 + Item.value().

main :-
    numlist(1, 24, Numbers),
    maplist(item, Numbers, Pairs),
    dict_pairs(Items, items, Pairs),
    run(500000, shop{items: Items, accounts: accounts{}, cash: 0, missed: 0}, Shop),
    dict_pairs(Shop.items, _, Final),
    foldl(add_value, Final, 0, Value),
    format("cash ~d, missed ~d, stock worth ~d~n", [Shop.cash, Shop.missed, Value]).
