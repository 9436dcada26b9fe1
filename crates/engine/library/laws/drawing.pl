% The law that a game can be drawn, and its moves made, from the state and from each player's view.
:- module(law_drawing, []).

:- use_module(cases).

defines(Game, Head) :- '$is_own'(Game:Head, _).

is_shown(Game, State) :-
    shape(Game, Shape),
    findall(View, ( View = State ; player(Game, State, Player), view(Game, State, Player, View) ), Views),
    sort(Views, Distinct),
    forall(member(View, Distinct), ( has_board(Game, Shape, View), has_hands(Game, View) )),
    (   defines(Game, input(_, _, _)), \+ Game:over(State, _), \+ Game:turn(State, chance)
    ->  ( Game:turn(State, Mover), view(Game, State, Mover, Own) -> true ; Own = State ),
        forall(Game:move(State, Move, _), can_be_entered(Game, Shape, Own, Move))
    ;   true
    ).

% The protocol has no list of players, so these are the ones that move now or next, or have a score.
player(Game, State, Player) :-
    defines(Game, player_view(_, _, _)),
    findall(Named, ( Near = State, named(Game, Near, Named)
                   ; \+ Game:over(State, _), once(Game:move(State, _, Near)), named(Game, Near, Named) ),
            Players),
    member(Player, Players),
    Player \== chance.

named(Game, State, Player) :-
    ( Game:over(State, Scores) -> member(Player-_, Scores) ; once(Game:turn(State, Player)) ).

view(Game, State, Player, View) :-
    defines(Game, player_view(_, _, _)),
    once(Game:player_view(State, Player, View)).

% Shape is none, or board(Columns-Rows, Places), where Places is all or those that the rules list.
shape(Game, Shape) :-
    (   defines(Game, board(_, _, _))
    ->  once(Game:board(Columns, Rows, Style)),
        findall(Square, listed(Game, Style, Square), Squares),
        maplist(place(board(Columns-Rows, all)), Squares, Listed),
        ( Listed == [] -> Places = all ; sort(Listed, Places) ),
        Shape = board(Columns-Rows, Places)
    ;   Shape = none
    ).

listed(Game, Style, Square) :-
    memberchk(Style, [hexagons, points, graph]),
    defines(Game, board_point(_)),
    Game:board_point(Square).
listed(Game, graph, Square) :-
    Game:board_line(From, To),
    member(Square, [From, To]).

has_board(_, none, _).
has_board(Game, Shape, View) :-
    Shape = board(Columns-Rows, Places),
    forall(( between(1, Columns, Column), between(1, Rows, Row), is_among(Places, Column-Row),
             once(Game:cell(View, Column-Row, Piece)) ),
           ( ground(Piece) -> true ; refuted("the piece at ~s is ~s", [Column-Row, Piece]) )),
    % cell/3 need not find its own places. If it can, none may lie where the view does not look.
    forall(catch(Game:cell(View, Place, _), error(instantiation_error, _), fail),
           ( ground(Place) -> place(Shape, Place, _) ; true )),
    forall(( defines(Game, board_highlight(_, _, _)), Game:board_highlight(View, Square, _) ),
           place(Shape, Square, _)).

has_hands(Game, View) :-
    forall(hand(Game, View, Name, Cards),
           (   ground(Name-Cards), is_list(Cards) -> true
           ;   refuted("the hand ~s is ~s, which is not a list of cards", [Name, Cards])
           )).

hand(Game, View, Name, Cards) :-
    defines(Game, displayed_hand(_, _, _)),
    Game:displayed_hand(View, Name, Cards).

can_be_entered(Game, Shape, View, Move) :-
    findall(Gesture, Game:input(View, Move, Gesture), Gestures),
    ( Gestures == [] -> refuted("input/3 has no gesture for the move ~s", [Move]) ; true ),
    forall(( member(Gesture, Gestures), touches(Gesture, Spot) ), is_drawn(Game, Shape, View, Spot)).

touches(click(Spot), Spot).
touches(drag(From, To), Spot) :- member(Spot, [From, To]).
touches(column(Column), column(Column)).

is_drawn(Game, Shape, View, Spot) :-
    (   subsumes_term(card(_, _), Spot)
    ->  Spot = card(Name, Number),
        (   integer(Number), hand(Game, View, Shown, Cards), Shown == Name, nth1(Number, Cards, _) -> true
        ;   refuted("displayed_hand/3 does not show ~s", [Spot])
        )
    ;   Shape == none -> refuted("~s needs a board, and there is no board/3", [Spot])
    ;   subsumes_term(column(_), Spot)
    ->  Spot = column(Column), Shape = board(Size, _),
        place(board(Size, all), Column-1, _)
    ;   place(Shape, Spot, _)
    ).

% place(+Shape, +Square, -Place): Square, a place or its number, is on the board.
place(board(Columns-Rows, Places), Square, Column-Row) :-
    (   (   integer(Square)
        ->  Column is (Square - 1) mod Columns + 1, Row is (Square - 1) div Columns + 1
        ;   Square = Column-Row, integer(Column), integer(Row)
        ),
        between(1, Columns, Column), between(1, Rows, Row)
    ->  ( is_among(Places, Column-Row) -> true ; refuted("~s is not one of the board's points", [Square]) )
    ;   refuted("~s is not on a board of ~s columns and ~s rows", [Square, Columns, Rows])
    ).

is_among(Places, Place) :- ( Places == all -> true ; memberchk(Place, Places) ).
