% The 24 game and Countdown: combine numbers with + - * / to make a target.
%
% An expression joins two smaller ones, made from a split of the numbers. So the values of each
% small handful are worked out once, and the search runs backwards from the target: given the value
% of one side, the other side's is known. Fractions are exact.
:- module(twenty_four, [solve/3, countdown/4]).

%!  solve(+Numbers, +Target, -Expression) is nondet.
%
%   Expression uses each of Numbers once and equals Target. Expressions that differ only in the
%   order and grouping of a sum or a product count as one, and no step is negative unless one of
%   the numbers or the target is.
%
%       ?- solve([3,3,8,8], 24, Expression).
%          Expression = 8/(3-8/3).
solve(Numbers, Target, Expression) :-
    must_be(list(rational), Numbers),
    must_be(rational, Target),
    ( min_list([Target|Numbers], Least), Least < 0 -> Kind = any ; Kind = not_negative ),
    msort(Numbers, Hand),
    length(Hand, Count),
    Largest is max(1, Count - 2),
    value_tables(Kind, Hand, Largest, Tables),
    distinct(Expression, ( making(Kind, Tables, Hand, Target, Tree), tidy(Tree, Expression) )).

%!  countdown(+Numbers, +Target, -Value, -Expression) is nondet.
%
%   By the television rules: Expression uses each of Numbers at most once, every step is a positive
%   integer, and its Value is as close to Target as any can be. The shortest come first.
%
%       ?- once(countdown([1,3,7,10,25,50], 765, Value, Expression)).
%          Value = 765, Expression = (25-10)*(50+1).
countdown(Numbers, Target, Value, Expression) :-
    must_be(list(positive_integer), Numbers),
    must_be(integer, Target),
    msort(Numbers, Hand),
    length(Hand, Count),
    value_tables(whole, Hand, Count, Tables),
    aggregate_all(min(abs(Made - Target)),
                  ( gen_assoc(_, Tables, Values), gen_assoc(Made, Values, _) ),
                  Distance),
    Below is Target - Distance,
    Above is Target + Distance,
    sort([Below, Above], Closest),
    handfuls(Hand, Count, Handfuls),
    member(Handful, Handfuls),
    member(Value, Closest),
    distinct(Expression, ( making(whole, Tables, Handful, Value, Tree), tidy(Tree, Expression) )).

% The values that a step may have.
allowed(any, _).
allowed(not_negative, Value) :- Value >= 0.
allowed(whole, Value) :- integer(Value), Value > 0.

% joined(+X, +Y, -Value, ?A, ?B, -Tree): if A makes X and B makes Y, Tree makes Value.
joined(X, Y, Value, A, B, A + B) :- Value is X + Y.
joined(X, Y, Value, A, B, A - B) :- Value is X - Y.
joined(X, Y, Value, A, B, B - A) :- Value is Y - X.
joined(X, Y, Value, A, B, A * B) :- Value is X * Y.
joined(X, Y, Value, A, B, A / B) :- Y =\= 0, Value is X rdiv Y.
joined(X, Y, Value, A, B, B / A) :- X =\= 0, Value is Y rdiv X.

% Ys has every Y that can be joined with X to make Value. Zero times anything is zero.
partners(0, 0, Ys) => Ys = [_].
partners(X, Value, Ys) => findall(Y, joined(X, Value, Y, _, _, _), All), sort(All, Ys).

% making(+Kind, +Tables, +Hand, ?Value, -Tree): Tree makes Value from all of Hand.
making(_, _, [Number], Value, Tree) => Value = Number, Tree = Number.
making(Kind, Tables, Hand, Value, Tree) =>
    ( get_assoc(Hand, Tables, Values) -> value(Values, Value) ; true ),
    split(Hand, Few, Many),
    ( get_assoc(Few, Tables, Xs) -> value(Xs, X) ; making(Kind, Tables, Few, X, _) ),
    ( var(Value) -> true ; partners(X, Value, Ys), member(Y, Ys) ),
    ( var(Y) -> true ; allowed(Kind, Y) ),
    making(Kind, Tables, Many, Y, B),
    joined(X, Y, Value, A, B, Tree),
    allowed(Kind, Value),
    making(Kind, Tables, Few, X, A).

value(Values, Value) :- ( var(Value) -> gen_assoc(Value, Values, _) ; get_assoc(Value, Values, _) ).

% Tables maps each handful of at most Largest numbers to the set of its values.
value_tables(Kind, Hand, Largest, Tables) :-
    handfuls(Hand, Largest, Handfuls),
    empty_assoc(Empty),
    foldl(tabulated(Kind), Handfuls, Empty, Tables).

tabulated(Kind, Hand, Tables0, Tables) :-
    findall(Value-true, made(Kind, Tables0, Hand, Value), Pairs),
    sort(Pairs, Sorted),
    ord_list_to_assoc(Sorted, Values),
    put_assoc(Hand, Tables0, Values, Tables).

made(_, _, [Number], Number).
made(Kind, Tables, Hand, Value) :-
    split(Hand, Few, Many),
    get_assoc(Few, Tables, Xs),
    get_assoc(Many, Tables, Ys),
    value(Xs, X),
    value(Ys, Y),
    joined(X, Y, Value, _, _, _),
    allowed(Kind, Value).

% The different choices of at most Largest numbers from Hand, the smallest first.
handfuls(Hand, Largest, Handfuls) :-
    findall(Size-Some,
            ( parted(Hand, Some, _), length(Some, Size), between(1, Largest, Size) ),
            Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Handfuls).

% Each way to share Hand between two sides, once.
split(Hand, Few, Many) :-
    parted(Hand, Few, Many),
    Few \== [],
    length(Few, Fewer),
    length(Many, More),
    Fewer-Few @=< More-Many.

% Of equal numbers, which are neighbours, the earlier go left.
parted([], [], []).
parted([Number|Numbers], [Number|Left], Right) :- parted(Numbers, Left, Right).
parted([Number|Numbers], Left, [Number|Right]) :-
    parted(Numbers, Left, Right),
    Left \= [Number|_].

% Expression is Tree with each sum and product in one standard order, which needs fewest brackets:
% what is added comes before what is taken away, and factors before divisors.
tidy(Tree, Expression) :-
    (   member(Plus-Minus, [(+)-(-), (*)-(/)]),
        ( functor(Tree, Plus, 2) ; functor(Tree, Minus, 2) )
    ->  operands(Tree, Plus-Minus, Direct, [], Inverse, []),
        sort(0, @>=, Direct, [First|Others]),
        sort(0, @>=, Inverse, Inverted),
        foldl(applied(Plus), Others, First, Partial),
        foldl(applied(Minus), Inverted, Partial, Expression)
    ;   Expression = Tree
    ).

operands(Tree, Plus-Minus, Direct0, Direct, Inverse0, Inverse) :-
    (   Tree =.. [Plus, A, B]
    ->  operands(A, Plus-Minus, Direct0, Direct1, Inverse0, Inverse1),
        operands(B, Plus-Minus, Direct1, Direct, Inverse1, Inverse)
    ;   Tree =.. [Minus, A, B]
    ->  operands(A, Plus-Minus, Direct0, Direct1, Inverse0, Inverse1),
        operands(B, Plus-Minus, Inverse1, Inverse, Direct1, Direct)
    ;   tidy(Tree, Operand),
        Direct0 = [Operand|Direct],
        Inverse0 = Inverse
    ).

applied(Operator, Right, Left, Term) :- Term =.. [Operator, Left, Right].

% Laws, for `knave check twenty_four`

law(a_solution_uses_each_card_once_and_makes_24,
    ( list_of(4, [1,3,4,6,8], Hand), msort(Hand, Hand), solve(Hand, 24, Expression) ),
    ( worth(Expression, 24, Cards), msort(Cards, Hand) )).

worth(Expression, Value, Cards) :-
    (   Expression =.. [_, A, B]
    ->  worth(A, X, Left), worth(B, Y, Right), append(Left, Right, Cards),
        joined(X, Y, Value, A, B, Expression)
    ;   Value = Expression, Cards = [Expression]
    ).

% Playing

% dealt(+Count, +Target, -Numbers): Numbers are Count random cards that can make Target.
dealt(Count, Target, Numbers) :-
    between(1, 1000, _),
    length(Numbers, Count),
    maplist(random_between(1, 13), Numbers),
    solve(Numbers, Target, _),
    !.

% verdict(+Numbers, +Target, +Text, -Verdict): what to say of an answer that a person has typed.
verdict(Numbers, Target, Text, Verdict) :-
    string_upper(Text, Upper),
    string_codes(Upper, Codes),
    ( phrase(answer(Target, Tree), Codes, Rest) -> true ; Rest = Codes ),
    (   ( var(Tree) ; Rest \== [] )
    ->  length(Rest, Length), sub_string(Text, _, Length, 0, Unread), Verdict = unreadable(Unread)
    ;   sub_term(ambiguous(_, _), Tree)
    ->  Verdict = ambiguous
    ;   findall(Number, ( sub_term(Number, Tree), integer(Number) ), Used),
        miscount(Used, Numbers, Miscount)
    ->  Verdict = Miscount
    ;   catch(Value is Tree, error(evaluation_error(_), _), fail)
    ->  ( Value =:= Target -> Verdict = right ; fraction(Value, Made), Verdict = makes(Made) )
    ;   Verdict = divides_by_zero
    ).

% miscount(+Used, +Hand, -Verdict): Used is not Hand in some order, and Verdict names a number to blame.
miscount([], [Number|_], unused(Number)).
miscount([Number|Used], Hand, Verdict) :-
    (   selectchk(Number, Hand, Rest)
    ->  miscount(Used, Rest, Verdict)
    ;   number_string(Number, Text), Verdict = surplus(Text)
    ).

fraction(Value, Text) :-
    rational(Value, Top, Bottom),
    ( Bottom =:= 1 -> number_string(Top, Text) ; format(string(Text), "~d/~d", [Top, Bottom]) ).

% The target may stand on either side, as in 24 = 4(1+2+3).
answer(Target, Tree) -->
    (   target(Target), "="
    ->  written(sum, Tree)
    ;   written(sum, Tree), ( "=", target(Target) -> [] ; [] )
    ).

target(Target) --> spaces, natural(Number), { Number =:= Target }, spaces.

written(factor, Tree) --> !,
    spaces,
    (   [Open], { brackets(Open, Close) }
    ->  written(sum, Inner), [Close], { Tree = +(Inner) }
    ;   [Code], { card(Code, Tree) }
    ->  []
    ;   natural(Tree)
    ),
    spaces.
written(Level, Tree) --> { tighter(Level, Part) }, written(Part, First), chain(Level, First, Tree).

chain(Level, Left, Tree) -->
    (   [Code], { sign(Level, Codes, Name), memberchk(Code, Codes), tighter(Level, Part) },
        written(Part, Right)
    ->  { Joined =.. [Name, Left, Right] }, chain(Level, Joined, Tree)
    ;   { Level == product }, beside_bracket(Left), written(factor, Right)
    ->  { Left = _ rdiv _ -> Joined = ambiguous(Left, Right) ; Joined = Left * Right },
        chain(Level, Joined, Tree)
    ;   { Tree = Left }
    ).

% A product needs no sign next to a bracket. What was in brackets is +(Tree).
beside_bracket(_), [Open] --> [Open], { brackets(Open, _) }, !.
beside_bracket(Left) --> { Left = +(_) ; Left =.. [_, _, +(_)] }, !.

brackets(0'(, 0')).
brackets(0'[, 0']).
brackets(0'{, 0'}).

tighter(sum, product).
tighter(product, factor).

sign(sum, `+`, +).
sign(sum, `-−–`, -).
sign(product, `*X×·⋅∙`, *).
sign(product, `/÷`, rdiv).

card(Code, Number) :- memberchk(Code-Number, [0'A-1, 0'J-11, 0'Q-12, 0'K-13]).

natural(Number) --> digits([Digit|Digits]), { number_codes(Number, [Digit|Digits]) }.

digits(Digits) -->
    (   [Code], { between(0'0, 0'9, Code) } -> { Digits = [Code|Later] }, digits(Later)
    ;   { Digits = [] }
    ).

spaces --> ( [Code], { code_type(Code, space) } -> spaces ; [] ).
