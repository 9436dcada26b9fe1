% Locales, which say how `~:d` and `~:f` write numbers. A program makes its own from the C locale.
:- module('$locales',
          [ collation_key/2, current_locale/1, locale_create/3, locale_destroy/1, locale_property/2,
            set_locale/1, setlocale/3
          ]).

% A locale is '$locale'(Number). One that is destroyed keeps its numerals, since it may be in use.
:- dynamic alias/2, current/1, numerals/4.

alias(default, 0).
current(0).
numerals(0, '.', '', []).

%!  locale_create(-Locale, +Base, +Options) is det.
%
%   Locale is like Base, which is a locale, or `"C"`, `"POSIX"` or `""` for the C locale. knave does
%   not read the system's locales. Options are `alias(Name)`, `decimal_point(Atom)`,
%   `thousands_sep(Atom)`, and `grouping(Sizes)` for the groups of digits from the right. The last
%   size may be `repeat(Size)`.
%
%       ?- locale_create(_Dutch, "C", [decimal_point(','), thousands_sep('.'), grouping([repeat(3)])]),
%          set_locale(_Dutch), format("~2:f", [1234567.891]), set_locale(default).
%          outputs("1.234.567,89").
locale_create(Locale, Base, Options) :-
    base(Base, Point0, Separator0, Sizes0),
    must_be(list, Options),
    option(decimal_point(Point), Options, Point0), must_be(atom, Point),
    option(thousands_sep(Separator), Options, Separator0), must_be(atom, Separator),
    option(grouping(Sizes), Options, Sizes0), must_be(list, Sizes), groups(Sizes, _, _),
    flag('$locales', Last, Last + 1), Number is Last + 1,
    ( option(alias(Alias), Options) -> give_alias(Alias, Number) ; true ),
    assertz(numerals(Number, Point, Separator, Sizes)),
    Locale = '$locale'(Number).

base(Base, Point, Separator, Sizes) :-
    (   ( string(Base) ; atom(Base), \+ named(Base, _) )
    ->  ( is_c(Base) -> Point = '.', Separator = '', Sizes = [] ; no_system_locale(Base) )
    ;   number_of(Base, Number), numerals(Number, Point, Separator, Sizes)
    ).

is_c(Text) :- atom_string(Name, Text), memberchk(Name, ['', 'C', 'C.UTF-8', 'POSIX']).

no_system_locale(Name) :-
    throw(error(existence_error(locale, Name),
                context(_, 'knave does not have the system\'s locales; locale_create/3 can make one from "C"'))).

give_alias(Alias, Number) :-
    must_be(atom, Alias),
    ( named(Alias, _) -> permission_error(create, locale, Alias) ; assertz(alias(Alias, Number)) ).

groups([], [], false).
groups([First|Later], [Size|Sizes], Repeats) :-
    (   Later == [], subsumes_term(repeat(_), First)
    ->  First = repeat(Size), Sizes = [], Repeats = true
    ;   Size = First, groups(Later, Sizes, Repeats)
    ),
    must_be(integer, Size),
    ( Size > 0 -> true ; domain_error(digit_group_size, Size) ).

named(Name, Number) :- ( Name == current_locale -> current(Number) ; alias(Name, Number) ).

number_of(Locale, Number) :-
    (   var(Locale) -> instantiation_error(Locale)
    ;   atom(Locale) -> ( named(Locale, Number) -> true ; existence_error(locale, Locale) )
    ;   Locale = '$locale'(Number), integer(Number), numerals(Number, _, _, _) -> true
    ;   type_error(locale, Locale)
    ).

%!  locale_destroy(+Locale) is det.
%
%   Frees the alias of Locale, unless it is `default`.
locale_destroy(Locale) :- number_of(Locale, Number), ( Number =:= 0 -> true ; retractall(alias(_, Number)) ).

%!  set_locale(+Locale) is det.
%!  current_locale(-Locale) is det.
%
%   Set and get the locale of format/2, for all streams. It also goes by the name `current_locale`.
%
%       ?- current_locale(Locale).
%          Locale = default.
set_locale(Locale) :-
    number_of(Locale, Number),
    numerals(Number, Point, Separator, Sizes), groups(Sizes, Groups, Repeats),
    '$set_numerals'(Point, Separator, Groups, Repeats),
    transaction(( retractall(current(_)), assertz(current(Number)) )).

current_locale(Locale) :- current(Number), handle(Number, Locale).

handle(Number, Locale) :- ( alias(Alias, Number) -> Locale = Alias ; Locale = '$locale'(Number) ).

%!  locale_property(?Locale, ?Property) is nondet.
%
%   Locale has Property, which is one of the options of locale_create/3.
%
%       ?- locale_property(default, decimal_point(Point)).
%          Point = '.'.
locale_property(Locale, Property) :-
    ( var(Locale) -> numerals(Number, _, _, _), handle(Number, Locale) ; number_of(Locale, Number) ),
    property(Property, Number).

property(alias(Alias), Number) :- alias(Alias, Number).
property(decimal_point(Point), Number) :- numerals(Number, Point, _, _).
property(thousands_sep(Separator), Number) :- numerals(Number, _, Separator, _), Separator \== ''.
property(grouping(Sizes), Number) :- numerals(Number, _, _, Sizes), Sizes \== [].

%!  setlocale(+Category, -Old, ?New) is det.
%
%   Old is `'C'` for every Category of the C library. So must New be, if it is given.
setlocale(Category, 'C', New) :-
    must_be(oneof([all, collate, ctype, messages, monetary, numeric, time]), Category),
    ( ( var(New) ; is_c(New) ) -> true ; no_system_locale(New) ).

%!  collation_key(+Text, -Key) is det.
%
%   Keys are in the order in which the C locale has their texts, which is that of their codes.
%
%       ?- collation_key(knave, Key).
%          Key = "knave".
collation_key(Text, Key) :- atom_string(Text, Key).
