% The first import of a name stays, and a flag set in `user` outlasts its file.
:- use_module(modules/first).
:- use_module(modules/second).
:- use_module(modules/second, [weight/1]).
shape(circle).
:- consult(modules/plain).
:- catch(consult(other:'modules/plain'), error(permission_error(load, source, _), _), true).
:- module(late, []).
:- colour(Colour), size(Size), plain(One), print_message(help, format('~q', [[Colour,Size,One,"ab"]])).
