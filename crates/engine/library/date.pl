% Reading dates, and taking them apart.
:- module(date,
          [date_time_value/3, day_of_the_week/2, day_of_the_year/2, parse_time/2, parse_time/3]).

%!  date_time_value(?Field, +Date, ?Value) is nondet.
%
%   Value is a field of a date/9 term: `year`, `month`, `day`, `hour`, `minute`, `second`,
%   `utc_offset`, `time_zone`, `daylight_saving`, or `date` and `time` for three of them together.
%
%       ?- stamp_date_time(0, Date, 'UTC'), date_time_value(date, Date, Day).
%          Day = date(1970, 1, 1).
date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, Saving), Saving) :- Saving \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%!  day_of_the_week(+Date, -Day) is det.
%
%   Day is from 1 for Monday to 7 for Sunday. Date is `date(Year, Month, Day)`.
%
%       ?- day_of_the_week(date(2024, 2, 29), Day).
%          Day = 4.
day_of_the_week(date(Year, Month, Day), Weekday) :-
    days(Year, Month, Day, Days),
    Weekday is (Days + 3) mod 7 + 1.

%!  day_of_the_year(+Date, -Day) is det.
%
%   Day is 1 for the first of January. Date is `date(Year, Month, Day)`.
%
%       ?- day_of_the_year(date(2024, 12, 31), Day).
%          Day = 366.
day_of_the_year(date(Year, Month, Day), Number) :-
    days(Year, Month, Day, Days),
    days(Year, 1, 0, Before),
    Number is Days - Before.

% Since the first of January 1970, which was a Thursday.
days(Year, Month, Day, Days) :-
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp),
    Days is round(Stamp / 86400).

%!  parse_time(+Text, -Stamp) is semidet.
%!  parse_time(+Text, ?Format, -Stamp) is semidet.
%
%   Stamp is the time that Text gives in the Format `iso_8601` or `rfc_1123`. A date alone is taken
%   in UTC, and a time of day with no zone is a local one.
%
%       ?- parse_time('1970-01-02T01:00+01:00', Format, Stamp).
%          Format = iso_8601, Stamp = 86400.0.
%       ?- parse_time('Fri, 02 Jan 1970 00:00:00 GMT', Stamp).
%          Stamp = 86400.0.
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

parse_time(Text, Format, Stamp) :-
    atom_codes(Text, Codes),
    once(phrase(date(Format, Date), Codes)),
    date_time_stamp(Date, Stamp).

date(iso_8601, date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    ( "-" -> number(4, 0, 9999, Before), { Year is -Before } ; number(4, 0, 9999, Year) ),
    day(Year, Month, Day),
    (   ( "T" ; " " ), time(Hour, Minute, Second), ( zone(West) ; [] )
    ;   { Hour = 0, Minute = 0, Second = 0, West = 0 }
    ).
date(rfc_1123, date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    name(['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], _), ", ", number(2, 1, 31, Day), " ",
    name(['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'], Month),
    " ", number(4, 0, 9999, Year), " ", time(Hour, Minute, Second),
    ( " ", ( ( "GMT" ; "UTC" ), { West = 0 } ; zone(West) ) ; [] ).

% A day of the year, or of a week, is given as one of January, which carries over.
day(_, Month, Day) --> "-", number(2, 1, 12, Month), ( "-", number(2, 1, 31, Day) ; { Day = 1 } ).
day(_, Month, Day) --> number(2, 1, 12, Month), number(2, 1, 31, Day).
day(_, 1, Day) --> "-", number(3, 1, 366, Day).
day(Year, 1, Day) -->
    optional(`-`), "W", number(2, 1, 53, Week), optional(`-`), number(1, 1, 7, Weekday),
    % The fourth of January is always in the first week.
    { day_of_the_week(date(Year, 1, 4), Fourth), Day is 4 - Fourth + 7 * (Week - 1) + Weekday }.

time(Hour, Minute, Second) -->
    number(2, 0, 24, Hour),
    (   optional(`:`), number(2, 0, 59, Minute)
    ->  (   optional(`:`), number(2, 0, 60, Whole) -> fraction(Part), { Second is Whole + Part }
        ;   { Second = 0 }
        )
    ;   { Minute = 0, Second = 0 }
    ).

fraction(Part) --> ".", digits([First|Rest]), !, { number_codes(Part, [0'0, 0'., First|Rest]) }.
fraction(0) --> [].

digits([Code|Codes]) --> [Code], { between(0'0, 0'9, Code) }, !, digits(Codes).
digits([]) --> [].

zone(0) --> "Z".
zone(West) -->
    ( "+" -> { Sign = -1 } ; "-", { Sign = 1 } ),
    number(2, 0, 24, Hours),
    ( optional(`:`), number(2, 0, 59, Minutes) -> [] ; { Minutes = 0 } ),
    { West is Sign * (Hours * 3600 + Minutes * 60) }.

optional([Code]) --> ( [Code] -> [] ; [] ).

name(Names, Position) --> [A, B, C], { atom_codes(Name, [A, B, C]), nth1(Position, Names, Name) }.

number(Width, Low, High, Number) --> fixed(Width, 0, Number), { Number >= Low, Number =< High }.

fixed(0, Number, Number) --> !.
fixed(Width, Number0, Number) -->
    [Code],
    { Code >= 0'0, Code =< 0'9, Number1 is Number0 * 10 + Code - 0'0, Left is Width - 1 },
    fixed(Left, Number1, Number).
