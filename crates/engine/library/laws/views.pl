% The laws of a game that hides things from its players, by player_view/3.
:- module(law_views, [view_law/4]).

:- use_module(cases).
:- use_module(trial).

% met(Hash, Player-View, State, Trait): State was the first with that view, in the present law.
:- dynamic met/4, player/1.

% view_law(+Game, -Name, ?State, -Claim)
view_law(Game, Name, State, law_views:Claim) :-
    '$is_own'(Game:player_view(_, _, _), _),
    % The protocol has no list of players, so a few long games show who they are.
    retractall(player(_)),
    trial(Game, reachable_state(Any), law_views:note_players(Game, Any), bounds(1000, none, 10000000), _),
    claim(Name, Game, State, Claim),
    retractall(met(_, _, _, _)).

claim(every_player_has_one_view, Game, State,
      ( note_players(Game, State), forall(player(Player), has_one_view(Game, State, Player)) )).
claim(every_view_can_be_written, Game, State,
      forall(view(Game, State, _, View), can_be_written(Game, View))) :-
    '$is_own'(Game:position_text(_, _), _).
claim(equal_views_have_the_same_turn, Game, State,
      forall(( mover(Game, State, Mover), view(Game, State, Player, View) ),
             agrees(Player-View, State, Mover, "the turn is ~s here and ~s there"))).
claim(equal_views_have_equal_moves, Game, State,
      forall(( mover(Game, State, Mover), view(Game, State, Mover, View), moves(Game, State, Moves) ),
             agrees(Mover-View, State, Moves, "the moves are ~s here and ~s there"))).
% Whoever is shown a whole state takes it to be the true one.
claim(a_secret_leaves_a_mark, Game, State,
      forall(( mover(Game, State, _), view(Game, State, Player, View),
               ( View == State -> Seen = whole ; Seen = masked ) ),
             agrees(Player-View, State, Seen, "it is ~s here and ~s there: write `hidden` for a secret"))).
% Players find what may be hidden by playing the game again.
claim(only_chance_is_random, Game, State,
      (   repeatable(First, once(Game:start(First)), start/1),
          repeatable(Move-Next, ( mover(Game, State, _), Game:move(State, Move, Next) ), move/3)
      )).

note_players(Game, State) :-
    forall(( takes_part(Game, State, Player), ground(Player), Player \== chance, \+ player(Player) ),
           assertz(player(Player))).

takes_part(Game, State, Player) :-
    (   Game:over(State, Scores)
    ->  is_list(Scores), member(Player-_, Scores)
    ;   once(Game:turn(State, Player))
    ).

mover(Game, State, Mover) :- \+ Game:over(State, _), once(Game:turn(State, Mover)).

view(Game, State, Player, View) :-
    player(Player), once(Game:player_view(State, Player, View)), ground(View).

has_one_view(Game, State, Player) :-
    findall(View, limit(100, Game:player_view(State, Player, View)), Answers),
    sort(Answers, Views),
    (   Views = [Only]
    ->  ( ground(Only) -> true ; refuted("the view of ~s has a variable: ~s", [Player, Only]) )
    ;   Views = [First, Second|_] -> refuted("~s has two views, ~s and ~s", [Player, First, Second])
    ;   refuted("~s has no view", [Player])
    ).

can_be_written(Game, View) :-
    ( Game:position_text(View, _) -> true ; refuted("position_text/2 fails for the view ~s", [View]) ).

% How a move prints is shown to its player too.
moves(Game, State, Moves) :-
    findall(Shown,
            (   Game:move(State, Move, _),
                (   '$is_own'(Game:move_text(_, _, _), _), Game:move_text(State, Move, Text)
                ->  Shown = Move-Text
                ;   Shown = Move
                )
            ),
            All),
    sort(All, Moves).

agrees(Player-View, State, Trait, Difference) :-
    term_hash(Player-View, Hash),
    (   met(Hash, Player-View, Other, Known)
    ->  (   Trait == Known -> true
        ;   string_concat("~s has the same view of ~s, but ", Difference, Format),
            refuted(Format, [Player, Other, Trait, Known])
        )
    ;   assertz(met(Hash, Player-View, State, Trait))
    ).

repeatable(Template, Goal, Predicate) :-
    findall(Template, Goal, First),
    findall(Template, Goal, Second),
    (   First =@= Second -> true
    ;   refuted("~s gives other answers when it is asked again: let `chance` deal", [Predicate])
    ).
