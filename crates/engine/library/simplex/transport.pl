% The transportation problem, by shortest augmenting paths. With supplies and demands of 1 this is the
% Hungarian method, which takes cubic time.
%
% Rows are shipped one by one. Each column has a price, which falls only once the column is full, and a
% row ships only to the columns that are cheapest for it net of price. So the plan so far is always
% optimal, and Dijkstra's search finds the cheapest way to ship more, perhaps by diverting earlier rows.
:- module(simplex_transport, [cheapest_plan/4]).

% A network is network(Costs, Prices, Rooms, Loads). Costs is a term of terms, and the others have an
% argument for each column: its price, what it can still take, and Row-Amount for each row that ships to it.
cheapest_plan(Supplies, Demands, Costs, Plan) :-
    forall(( member(Amount, Supplies) ; member(Amount, Demands) ), Amount >= 0),
    maplist(array, Costs, Rows), array(Rows, Matrix), array(Demands, Rooms),
    length(Demands, Width), filled(Width, 0, Prices), filled(Width, [], Loads),
    foldl(ship_row(network(Matrix, Prices, Rooms, Loads)), Supplies, 1, _),
    findall(Row,
            (   nth1(From, Supplies, _),
                findall(Sent, ( arg(_, Loads, Load), ( memberchk(From-Sent, Load) -> true ; Sent = 0 ) ), Row)
            ),
            Plan).

array(List, Array) :- compound_name_arguments(Array, array, List).

filled(Count, Value, Array) :- length(List, Count), maplist(=(Value), List), array(List, Array).

ship_row(Network, Supply, Row, Next) :- Next is Row + 1, ship(Supply, Row, Network).

% A route is to(Distance, Column, Row, Via): Row ships to Column, and ships less to the column of the
% route Via, unless that is `supply`.
ship(Supply, Row, Network) :-
    (   Supply =:= 0 -> true
    ;   Network = network(Costs, Prices, Rooms, Loads),
        arg(Row, Costs, Own), compound_name_arity(Own, _, Width), direct(Width, Row, Own, Prices, [], Open),
        functor(Costs, Name, Height), functor(Visited, Name, Height), arg(Row, Visited, true),
        search(Open, Network, Visited, Full, Route),
        Route = to(Distance, Column, _, _),
        maplist(reprice(Prices, Distance), Full),
        arg(Column, Rooms, Room), Most is min(Supply, Room), capacity(Route, Loads, Most, Amount),
        Less is Room - Amount, setarg(Column, Rooms, Less),
        divert(Route, Loads, Amount),
        Left is Supply - Amount, ship(Left, Row, Network)
    ).

direct(Column, Row, Costs, Prices, Routes0, Routes) :-
    (   Column =:= 0 -> Routes = Routes0
    ;   arg(Column, Costs, Cost), arg(Column, Prices, Price), Distance is Cost - Price, Previous is Column - 1,
        direct(Previous, Row, Costs, Prices, [to(Distance, Column, Row, supply)|Routes0], Routes)
    ).

% Route is the shortest to a column with room, and Full are the shorter ones. Fails if there is no room.
search([First|Others], Network, Visited, Full, Route) :-
    Network = network(_, _, Rooms, Loads),
    nearest(Others, Rooms, First, Nearest), Nearest = to(_, Column, _, _),
    (   has_room(Column, Rooms) -> Full = [], Route = Nearest
    ;   Full = [Nearest|Later], without([First|Others], Column, Open0),
        arg(Column, Loads, Load), foldl(visit(Network, Visited, Nearest), Load, Open0, Open),
        search(Open, Network, Visited, Later, Route)
    ).

has_room(Column, Rooms) :- arg(Column, Rooms, Room), Room > 0.

nearest([], _, Nearest, Nearest).
nearest([Route|Routes], Rooms, Best, Nearest) :-
    Route = to(Distance, Column, _, _), Best = to(Least, Other, _, _),
    (   Distance > Least -> nearest(Routes, Rooms, Best, Nearest)
    ;   Distance =:= Least, ( has_room(Other, Rooms) ; \+ has_room(Column, Rooms) )
    ->  nearest(Routes, Rooms, Best, Nearest)
    ;   nearest(Routes, Rooms, Route, Nearest)
    ).

without([Route|Routes], Column, Others) :-
    ( arg(2, Route, Column) -> Others = Routes ; Others = [Route|Rest], without(Routes, Column, Rest) ).

visit(network(Costs, Prices, _, _), Visited, Via, Row-_, Open0, Open) :-
    arg(Row, Visited, Mark),
    (   nonvar(Mark) -> Open = Open0
    ;   Mark = true, Via = to(Distance, Column, _, _),
        arg(Row, Costs, Own), arg(Column, Own, Cost), arg(Column, Prices, Price),
        Base is Distance - Cost + Price,
        shortened(Open0, Base, Own, Prices, Row, Via, Open)
    ).

shortened([], _, _, _, _, _, []).
shortened([Old|Olds], Base, Costs, Prices, Row, Via, [New|News]) :-
    Old = to(Known, Column, _, _), arg(Column, Costs, Cost), arg(Column, Prices, Price),
    Distance is Base + Cost - Price,
    ( Distance < Known -> New = to(Distance, Column, Row, Via) ; New = Old ),
    shortened(Olds, Base, Costs, Prices, Row, Via, News).

reprice(Prices, Furthest, to(Distance, Column, _, _)) :-
    arg(Column, Prices, Old), New is Old + Distance - Furthest, setarg(Column, Prices, New).

capacity(to(_, _, Row, Via), Loads, Most, Amount) :-
    (   Via = to(_, Column, _, _)
    ->  arg(Column, Loads, Load), memberchk(Row-Sent, Load), Less is min(Most, Sent),
        capacity(Via, Loads, Less, Amount)
    ;   Amount = Most
    ).

divert(to(_, Column, Row, Via), Loads, Amount) :-
    add_load(Loads, Column, Row, Amount),
    (   Via = to(_, Earlier, _, _) -> add_load(Loads, Earlier, Row, -Amount), divert(Via, Loads, Amount)
    ;   true
    ).

add_load(Loads, Column, Row, Change) :-
    arg(Column, Loads, Load),
    ( selectchk(Row-Old, Load, Others) -> New is Old + Change ; New is Change, Others = Load ),
    ( New =:= 0 -> setarg(Column, Loads, Others) ; setarg(Column, Loads, [Row-New|Others]) ).
