% Whist without trumps or partners. Suit must be followed, and a trick scores one.
% Whoever loads this adds seats/1, the lowest/1 rank, hand_size/1 and dealt_together/1.
% A state is game(Turn, Hands, Stock, Trick, Tricks), where Hands and Tricks are by seat.

start(game(chance, Hands, Stock, [], Tricks)) :-
    seats(Seats), lowest(Lowest),
    findall(Seat-[], member(Seat, Seats), Hands),
    findall(Seat-0, member(Seat, Seats), Tricks),
    findall(card(Suit, Rank), ( member(Suit, [c, d, h, s]), between(Lowest, 14, Rank) ), Stock).

turn(game(Turn, _, _, _, _), Turn).

move(game(chance, Hands0, Stock0, [], Tricks), deal(Seat, Cards), game(Turn, Hands, Stock, [], Tricks)) :-
    foldl(shorter, Hands0, none-99, Seat-Count),
    hand_size(Size), dealt_together(Together), seats([First|Seats]),
    ( last(Seats, Seat), Count + Together =:= Size -> Turn = First ; Turn = chance ),
    memberchk(Seat-Hand0, Hands0),
    replaced(Hands0, Seat-Hand, Hands),
    drawn(Together, Stock0, Cards, Stock),
    ord_union(Hand0, Cards, Hand).
move(game(Seat, Hands0, Stock, Table, Tricks0), Card, game(Turn, Hands, Stock, Trick, Tricks)) :-
    memberchk(Seat-Hand0, Hands0),
    ( same_length(Table, Hands0) -> Trick0 = [] ; Trick0 = Table ),
    ( Trick0 = [_-card(Led, _)|_], memberchk(card(Led, _), Hand0) -> Card = card(Led, _) ; true ),
    select(Card, Hand0, Hand),
    replaced(Hands0, Seat-Hand, Hands),
    append(Trick0, [Seat-Card], Trick),
    (   same_length(Trick, Hands)
    ->  Trick = [_-card(Suit, _)|_],
        aggregate_all(max(Rank, Holder), member(Holder-card(Suit, Rank), Trick), max(_, Turn)),
        memberchk(Turn-Won0, Tricks0), Won is Won0 + 1,
        replaced(Tricks0, Turn-Won, Tricks)
    ;   seats([First|Seats]),
        ( nextto(Seat, Next, [First|Seats]) -> Turn = Next ; Turn = First ),
        Tricks = Tricks0
    ).

shorter(Seat-Hand, Best0-Least0, Best) :-
    length(Hand, Count),
    ( Count < Least0 -> Best = Seat-Count ; Best = Best0-Least0 ).

drawn(0, Stock, [], Stock) :- !.
drawn(Count, [Card|Stock0], [Card|Cards], Stock) :- Rest is Count - 1, drawn(Rest, Stock0, Cards, Stock).
drawn(Count, [Card|Stock0], Cards, [Card|Stock]) :- drawn(Count, Stock0, Cards, Stock).

replaced([Seat-_|Pairs], Seat-New, [Seat-New|Pairs]) :- !.
replaced([Pair|Pairs0], New, [Pair|Pairs]) :- replaced(Pairs0, New, Pairs).

over(game(Turn, Hands, _, _, Tricks), Tricks) :- memberchk(Turn-[], Hands).

% A trick lies on the table only until the next lead, so players must remember what has gone.
player_view(game(Turn, Hands0, _, Trick, Tricks), Seat, game(Turn, Hands, hidden, Trick, Tricks)) :-
    maplist(held(Seat), Hands0, Hands).

held(Viewer, Seat-Hand, Seat-Shown) :-
    ( Viewer == Seat -> Shown = Hand ; length(Hand, Count), Shown = hidden(Count) ).
