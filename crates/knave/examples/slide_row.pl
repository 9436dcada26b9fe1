% A row of 2048 is a list of `none` and `some(Value)`.

%!  slide(+Row, -Slid) is det.
%
%   Slid is Row pushed to the left, with each pair of equal neighbours merged once.
slide(Row, Slid) :-
    exclude(==(none), Row, Tiles),
    merged(Tiles, Merged),
    same_length(Row, Slid),
    append(Merged, Gaps, Slid),
    maplist(=(none), Gaps).

merged([], []).
merged([some(Value)|Tiles0], [some(Sum)|Merged]) :-
    (   Tiles0 = [some(Value)|Tiles] -> Sum is 2 * Value
    ;   Tiles = Tiles0, Sum = Value
    ),
    merged(Tiles, Merged).
