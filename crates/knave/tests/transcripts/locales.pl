% Locales, and directives that a program adds to format/2.

written(Options, Format, Arguments, Text) :-
    locale_create(Locale, default, Options),
    setup_call_cleanup(set_locale(Locale), format(atom(Text), Format, Arguments), set_locale(default)).

?- format(atom(A), "~:d ~2:f ~2E ~G", [1234567, 1234.5, 10, 1.0e-10]).
   A = '1234567 1234.50 1.00E+01 1E-10'.
?- written([thousands_sep('.'), decimal_point(','), grouping([repeat(3)])], "~:d ~2:d ~2:f ~:d ~2f ~D", [-123456, 1234567, 1r3, 12, 1234.5, 1234], A).
   A = '-123.456 12.345,67 0,33 12 1234.50 1,234'.
?- written([thousands_sep(','), grouping([3,repeat(2)])], "~:d", [123456789], A).
   A = '12,34,56,789'.
?- written([thousands_sep(' '), grouping([2,2])], "~:d ~:f", [123456789, inf], A).
   A = '12345 67 89 inf'.
?- locale_create(_, "C", [alias(swiss), thousands_sep('\'')]), locale_create(_L, swiss, []),
   findall(_P, locale_property(_L, _P), Properties).
   Properties = [decimal_point('.'),thousands_sep('\'')].
?- locale_create(_, "C", [alias(swiss)]).
   permission_error(create,locale,swiss).
?- locale_destroy(swiss), set_locale(swiss).
   existence_error(locale,swiss).
?- locale_create(_, "en_US.UTF-8", []).
   existence_error(locale,"en_US.UTF-8").
?- locale_create(_, "C", [grouping([0])]).
   domain_error(digit_group_size,0).
?- setlocale(numeric, Old, 'C').
   Old = 'C'.

pair(Number, Left, Right) :- format("<~w ~w ~w>", [Number, Left, Right]).
:- format_predicate(y, pair(_, _, _)).
?- format("~y~t~16|~3y", [a, b, c, d]).
   outputs("<default a b>   <3 c d>").
?- format("~y", [a]).
   throws(error(format('not enough arguments'), _)).
?- current_format_predicate(Code, Head).
   Code = 0'y, Head = pair(_,_,_).
?- format_predicate(z, pair).
   domain_error(format_predicate,pair).
