% Dates as text.
:- module('$dates', [format_time/3]).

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
