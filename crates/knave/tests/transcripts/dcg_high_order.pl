% library(dcg/high_order).
:- use_module(library(dcg/high_order)).
item(X) --> [X], { X \== (;), X \== end }.
?- phrase(sequence(item, L), [a,b], R).
   L = [a,b], R = []
;  L = [a], R = [b]
;  L = [], R = [a,b], det.
?- phrase(sequence(item, [a,b]), L).
   L = [a,b], det.
?- phrase(sequence(item, [;], L), [a,;,b], R).
   L = [a,b], R = [], det.
?- phrase(sequence(item, [;], L), [a,;], R).
   false.
?- phrase(sequence(item, [;], L), [], R).
   L = [], R = [], det.
?- phrase(sequence(item, [;], [a,b]), L).
   L = [a,;,b], det.
?- phrase(sequence(item, [;], []), L).
   L = [], det.
?- phrase(sequence([begin], item, [;], [end], L), [begin,a,;,b,end], R).
   L = [a,b], R = [], det.
?- phrase(sequence([begin], item, [;], [end], L), [begin,end], R).
   L = [], R = [], det.
?- phrase(sequence([begin], item, [;], [end], [a]), L).
   L = [begin,a,end], det.
?- phrase(optional(item(X), {X = none}), [a], R).
   X = a, R = [], det.
?- phrase(optional(item(X), {X = none}), [], R).
   X = none, R = [], det.
?- phrase(foreach(member(_X, [a,b]), item(_X)), L).
   L = [a,b], det.
?- phrase(foreach(member(_X, [a,b]), [_X,Y], [;]), L).
   L = [a,Y,;,b,Y], det.
?- phrase(foreach(fail, [a], [;]), L).
   L = [], det.
?- phrase(sequence(item, [;], [a]), [a,;,b], R).
   R = [;,b], det.
?- phrase(sequence(item, [;], L), [a,;,b,;], R).
   false.
