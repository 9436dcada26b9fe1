% The standard module `math`. Like the operators, its functions wait for their numbers.

'math.range'(Low, High, '..'(Low, High)).

'math.add'(A, B, C) :- add(A, B, C).

'math.sub'(A, B, C) :- subtract(A, B, C).

'math.mul'(A, B, C) :- multiply(A, B, C).

'math.div'(A, B, C) :- divide(A, B, C).

'math.inc'(A, B) :- add(A, 1, B).

'math.dec'(A, B) :- subtract(A, 1, B).

'math.abs'(A, B) :- applied(abs(A), 'math.abs'(A, B), B).

'math.floor'(A, B) :- applied(floor(A), 'math.floor'(A, B), B).

'math.ceil'(A, B) :- applied(ceiling(A), 'math.ceil'(A, B), B).

'math.sqrt'(A, B) :-
    (   number(A), A < 0 -> expected('a number that is not negative', A)
    ;   integer(A), nth_integer_root_and_remainder(2, A, Root, 0) -> B = Root
    ;   applied(sqrt(A), 'math.sqrt'(A, B), B)
    ).

'math.min'(A, B, C) :- applied(min(A, B), 'math.min'(A, B, C), C).

'math.max'(A, B, C) :- applied(max(A, B), 'math.max'(A, B, C), C).

% Result is the value of a function of one or two numbers. Until they are known, Goal waits.
applied(Function, Goal, Result) :-
    arg(1, Function, A),
    (   arg(2, Function, B) -> true ; B = A ),
    (   number(A), number(B) -> Number is Function, normalised(Number, Result)
    ;   need_operands(A, B), wait(Function, Goal)
    ).

'math.random'(Fraction) :- Fraction is random_float.

'math.rand'(Fraction) :- 'math.random'(Fraction).

'math.random'(Low, High, Number) :-
    need_integer(Low), need_integer(High),
    Low =< High,
    Number is Low + random(High - Low + 1).

'math.stringToNumber'(Text, Number) :-
    need_text(Text),
    split_string(Text, "", " \t\r\n", [Trimmed]),
    string_codes(Trimmed, Codes),
    once(numeral(Plain, Codes, [])),
    catch(number_codes(Read, Plain), error(_, _), fail),
    normalised(Read, Number).

'math.integerToString'(Number, Text) :- need_number(Number), text(Number, Text).

'math.realToString'(Number, Text) :- 'math.integerToString'(Number, Text).

% A decimal numeral, and its codes as Prolog reads them. Prolog alone would also take 0'a and 1r3.
numeral(Plain) -->
    (   `-` -> { Plain = [0'-|Unsigned] } ; ( `+` -> [] ; [] ), { Plain = Unsigned } ),
    digits(Unsigned, Rest),
    (   `.` -> { Rest = [0'.|Fraction] }, digits(Fraction, Exponent) ; { Rest = Exponent } ),
    exponent(Exponent).

exponent([]) --> [].
exponent([0'e|Codes]) -->
    ( `e` ; `E` ),
    (   [Sign], { memberchk(Sign, `+-`) } -> { Codes = [Sign|Digits] } ; { Codes = Digits } ),
    digits(Digits, []).

digits([Digit|Digits], Rest) -->
    [Digit], { between(0'0, 0'9, Digit) },
    (   digits(Digits, Rest) -> [] ; { Digits = Rest } ).
