:- module(first, [colour/1, shape/1, promised/0]).
colour(red).
shape(square).
