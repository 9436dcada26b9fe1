% The simplex method on a sparse tableau of integers. Fractions would cost a gcd at every step, and
% here each division is known to be exact (Bareiss's method).
%
% A tableau is tableau(Scale, Objective, Rows), where Scale is the determinant of the basis. Each is a
% row(Basic, Lead, Constant, Terms), which says Lead * Basic + Terms = Constant. Terms has
% Variable-Coefficient pairs in order of Variable, and Lead is what Scale was when the row last changed.
% Variables are integers, and their values are not negative. A negative one is the slack of an equation,
% and stays at 0.
:- module(simplex_tableau, [cut/6, least/3]).

% Tableau is a vertex where Objective is least. Fails if there is none.
least(Objective0, Rows0, Tableau) :-
    partition(is_equation, Rows0, Equations, Inequalities), append(Equations, Inequalities, Rows1),
    solved_equations(tableau(1, Objective0, Rows1), tableau(Scale, Objective, Rows2)),
    (   entering(steepest, Objective, _)
    ->  % Any costs that are least here will guide the dual method to a vertex.
        findall(Variable-Cost, ( member(row(_, _, _, Terms), Rows2), member(Variable-_, Terms), Cost is -Scale ), All),
        sort(All, Costs),
        feasible(steepest, tableau(Scale, row(0, Scale, 0, Costs), [Objective|Rows2]), tableau(New, _, [Own|Rows])),
        optimal(steepest, tableau(New, Own, Rows), Tableau)
    ;   feasible(steepest, tableau(Scale, Objective, Rows2), Tableau)
    ).

is_equation(row(Basic, _, _, _)) :- Basic < 0.

solved_equations(Tableau0, Tableau) :-
    Tableau0 = tableau(Scale, Objective, Rows),
    (   once(( select(Row, Rows, Others), is_equation(Row) ))
    ->  Row = row(_, _, Constant, Terms),
        (   member(Variable-_, Terms), Variable > 0 -> pivot(Row, Variable, Tableau0, Tableau1)
        ;   Constant =:= 0, Tableau1 = tableau(Scale, Objective, Others)
        ),
        solved_equations(Tableau1, Tableau)
    ;   Tableau = Tableau0
    ).

% Adds a bound to an optimal tableau: the variable of Row is at most Whole if Sign is 1, or at least if -1.
cut(Row, Sign, Whole, Slack, tableau(Scale, Objective, Rows), Tableau) :-
    Row = row(_, Lead, Constant, Terms), Room is Sign * (Whole * Lead - Constant), Factor is -Sign,
    rescaled(Terms, Factor, 1, Opposite),
    feasible(steepest, tableau(Scale, Objective, [row(Slack, Lead, Room, Opposite)|Rows]), Tableau).

% The primal method. After a step that gains nothing, Bland's rule, `oldest`, prevents a cycle.
optimal(Rule, Tableau0, Tableau) :-
    Tableau0 = tableau(_, Objective, Rows),
    (   entering(Rule, Objective, Variable)
    ->  foldl(blocking(Variable), Rows, none, best(Room, _, _, Row)),
        pivot(Row, Variable, Tableau0, Tableau1),
        next_rule(Room, Next), optimal(Next, Tableau1, Tableau)
    ;   Tableau = Tableau0
    ).

next_rule(Gain, Rule) :- ( Gain =:= 0 -> Rule = oldest ; Rule = steepest ).

entering(Rule, row(_, _, _, Terms), Variable) :- foldl(improving(Rule), Terms, none, best(_, _, Variable, _)).

improving(Rule, Variable-Gain, Best0, Best) :-
    (   Gain > 0, Variable > 0 -> Loss is -Gain, preferred(Rule, best(Loss, 1, Variable, _), Best0, Best)
    ;   Best = Best0
    ).

blocking(Variable, Row, Best0, Best) :-
    Row = row(Basic, _, Constant, Terms),
    (   coefficient(Terms, Variable, Rate), Rate > 0 -> lesser(best(Constant, Rate, Basic, Row), Best0, Best)
    ;   Best = Best0
    ).

% A candidate is best(Numerator, Denominator, Variable, Row). Of equal ratios, the older variable wins.
lesser(New, Old, Best) :-
    (   Old = best(C, D, Other, _), New = best(A, B, Variable, _),
        Difference is A * D - C * B, ( Difference > 0 ; Difference =:= 0, Other < Variable )
    ->  Best = Old
    ;   Best = New
    ).

preferred(steepest, New, Old, Best) :- lesser(New, Old, Best).
preferred(oldest, New, Old, Best) :-
    ( Old = best(_, _, Other, _), arg(3, New, Variable), Other < Variable -> Best = Old ; Best = New ).

% The dual method, from a tableau whose objective cannot fall. It leaves a row for variable 0 alone.
feasible(Rule, Tableau0, Tableau) :-
    Tableau0 = tableau(_, row(_, _, _, Costs), Rows),
    foldl(violated(Rule), Rows, none, Worst),
    (   Worst = best(_, _, _, Row)
    ->  arg(4, Row, Terms), cheapest(Terms, Costs, none, best(Cost, _, Variable, _)),
        pivot(Row, Variable, Tableau0, Tableau1),
        next_rule(Cost, Next), feasible(Next, Tableau1, Tableau)
    ;   Tableau = Tableau0
    ).

violated(Rule, Row, Best0, Best) :-
    Row = row(Basic, Lead, Constant, _),
    ( Constant < 0, Basic > 0 -> preferred(Rule, best(Constant, Lead, Basic, Row), Best0, Best) ; Best = Best0 ).

cheapest([], _, Best, Best).
cheapest([Variable-Coefficient|Terms], Costs0, Best0, Best) :-
    from(Costs0, Variable, Costs),
    (   Coefficient < 0, Variable > 0
    ->  ( Costs = [Variable-Gain|_] -> Cost is -Gain ; Cost = 0 ),
        Rate is -Coefficient, lesser(best(Cost, Rate, Variable, _), Best0, Best1)
    ;   Best1 = Best0
    ),
    cheapest(Terms, Costs, Best1, Best).

from(Terms, Variable, Rest) :-
    ( Terms = [Other-_|Later], Other < Variable -> from(Later, Variable, Rest) ; Rest = Terms ).

coefficient(Terms, Variable, Coefficient) :- from(Terms, Variable, [Variable-Coefficient|_]).

% Entering takes the place of Row's variable in the basis.
pivot(row(Leaving, Lead, Constant0, Terms0), Entering, tableau(Scale0, Objective0, Rows0),
      tableau(Scale, Objective, Rows)) :-
    coefficient(Terms0, Entering, Coefficient), Factor is Scale0 * sign(Coefficient),
    Scale is Coefficient * Factor // Lead, Constant is Constant0 * Factor // Lead,
    ord_add_element(Terms0, Leaving-Lead, Whole), rescaled(Whole, Factor, Lead, Terms),
    maplist(eliminated(Leaving, Entering, row(Entering, Scale, Constant, Terms)), [Objective0|Rows0], [Objective|Rows]).

% The pivot's terms still have Entering, so that it cancels.
eliminated(Leaving, Entering, row(_, Scale, Offset, Added), Row0, Row) :-
    Row0 = row(Basic, Lead, Constant0, Terms0),
    (   Basic == Leaving -> selectchk(Entering-_, Added, Terms), Row = row(Entering, Scale, Offset, Terms)
    ;   coefficient(Terms0, Entering, Coefficient)
    ->  Factor is -Coefficient, Constant is (Constant0 * Scale + Offset * Factor) // Lead,
        combined(Terms0, Added, Scale, Factor, Lead, Terms), Row = row(Basic, Scale, Constant, Terms)
    ;   Row = Row0
    ).

rescaled([], _, _, []).
rescaled([Variable-Old|Olds], Factor, Divisor, [Variable-New|News]) :-
    New is Old * Factor // Divisor, rescaled(Olds, Factor, Divisor, News).

% Terms is (Scale * Own + Factor * Added) / Divisor.
combined(Own, Added, Scale, Factor, Divisor, Terms) :-
    (   Own = [Left-A|Lefts], Added = [Right-B|Rights]
    ->  (   Left =:= Right
        ->  Sum is (A * Scale + B * Factor) // Divisor,
            ( Sum == 0 -> Terms = More ; Terms = [Left-Sum|More] ),
            combined(Lefts, Rights, Scale, Factor, Divisor, More)
        ;   Left < Right
        ->  New is A * Scale // Divisor, Terms = [Left-New|More], combined(Lefts, Added, Scale, Factor, Divisor, More)
        ;   New is B * Factor // Divisor, Terms = [Right-New|More], combined(Own, Rights, Scale, Factor, Divisor, More)
        )
    ;   Own == [] -> rescaled(Added, Factor, Divisor, Terms)
    ;   rescaled(Own, Scale, Divisor, Terms)
    ).
