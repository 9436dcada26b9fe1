:- module(second, [colour/1, size/1]).
colour(blue).
size(9).
