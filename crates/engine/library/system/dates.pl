% Dates as text.
:- module('$dates', [format_time/3, format_time/4]).

%!  format_time(+Output, +Format, +Time) is det.
%
%   Writes Time, a time stamp or a date/9 or date/3 term, as C's strftime does with Format.
%   Output is as for format/3.
%
%       ?- format_time(atom(Text), '%a %F %T', date(2024, 2, 29, 13, 5, 0, 0, -, -)).
%          Text = 'Thu 2024-02-29 13:05:00'.
format_time(Output, Format, Time) :-
    '$formatted_time'(Format, Time, Text),
    format(Output, '~w', [Text]).

%!  format_time(+Output, +Format, +Time, +Locale) is det.
%
%   As format_time/3, whose names of days and months are those of the only Locale, `posix`.
%
%       ?- format_time(atom(Month), '%B', date(2024, 2, 29), posix).
%          Month = 'February'.
format_time(Output, Format, Time, Locale) :-
    must_be(atom, Locale),
    ( Locale == posix -> format_time(Output, Format, Time) ; domain_error(locale, Locale) ).
