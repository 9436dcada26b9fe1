% Time stamps and dates.

?- stamp_date_time(0, Date, 'UTC').
   Date = date(1970,1,1,0,0,0.0,0,'UTC',-).
?- stamp_date_time(86400.5, Date, -3600).
   Date = date(1970,1,2,1,0,0.5,-3600,-,-).
?- stamp_date_time(-1, Date, 0).
   Date = date(1969,12,31,23,59,59.0,0,-,-).
?- stamp_date_time(1.0e9, _Date, local), date_time_stamp(_Date, Stamp).
   Stamp = 1000000000.0.
?- date_time_stamp(date(2024,14,35,0,0,0,0,-,-), Stamp).
   Stamp = 1741305600.0.
?- date_time_stamp(date(2000,3,0,-1,90,1.5,7200,-,-), Stamp).
   Stamp = 951791401.5.
?- date_time_stamp(date(1970,1,1,0,0,0,_,'UTC',-), Stamp).
   Stamp = 0.0.
?- format_time(atom(A), '%F %T %a %b %e %j %z %%f %f', date(2001,2,3,4,5,6.25,-3600,-,-)).
   A = '2001-02-03 04:05:06 Sat Feb  3 034 +0100 %f 250000'.
?- format_time(atom(A), '%+', date(2001,2,3,4,5,6,0,-,-)).
   A = 'Sat Feb  3 04:05:06 2001'.

?- format_time(atom(A), '%3f %Z', date(2001,2,3,4,5,6.1239,-3600,'CET',false)), format_time(atom(B), '%3f', 1152794050.123).
   A = '124 CET', B = '123'.
?- date_time_stamp(date(1970,1,1,0,0,0,Offset,'UTC',Saving), _).
   Offset = 0, Saving = false.
?- maplist(parse_time, ['2006-12-08', '2006-342', '2006W495', '20061208T0130+0130', '2006-12-07 23:00:00.5-01'], Stamps).
   Stamps = [1165536000.0, 1165536000.0, 1165536000.0, 1165536000.0, 1165536000.5].
?- parse_time('Fri, 08 Dec 2006 02:00:00 +0200', Format, Stamp).
   Format = rfc_1123, Stamp = 1165536000.0.
?- parse_time('2006-13-01', _).
   false.
?- day_of_the_week(date(1969,12,28), Weekday), day_of_the_year(date(1900,3,1), Day).
   Weekday = 7, Day = 60.
