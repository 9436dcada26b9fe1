% Directed graphs without weights. A graph is a list of Vertex-Neighbours pairs in the standard
% order of vertices, where Neighbours is an ordered set. An edge is From-To.
:- module(ugraphs,
          [ add_edges/3, add_vertices/3, complement/2, compose/3, connect_ugraph/3, del_edges/3,
            del_vertices/3, edges/2, neighbors/3, neighbours/3, reachable/3, top_sort/2,
            top_sort/3, transitive_closure/2, transpose_ugraph/2, ugraph_union/3, vertices/2,
            vertices_edges_to_ugraph/3
          ]).

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%
%   Graph has Edges, the vertices at their ends, and Vertices.
%
%       ?- vertices_edges_to_ugraph([d], [a-b,a-c], Graph).
%          Graph = [a-[b,c],b-[],c-[],d-[]].
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Sources, Targets),
    append([Vertices,Sources,Targets], Mentioned),
    sort(Mentioned, All),
    rows(All, Sorted, Graph).

rows([], _, []).
rows([Vertex|Vertices], Edges, [Vertex-Neighbours|Graph]) :-
    leaving(Edges, Vertex, Neighbours, Rest),
    rows(Vertices, Rest, Graph).

leaving(Edges, Vertex, Neighbours, Rest) :-
    (   Edges = [From-To|Later], From == Vertex
    ->  Neighbours = [To|More], leaving(Later, Vertex, More, Rest)
    ;   Neighbours = [], Rest = Edges
    ).

%!  vertices(+Graph, -Vertices) is det.
%!  edges(+Graph, -Edges) is det.
%
%   The ordered set of Graph's vertices, or of its edges.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

edges(Graph, Edges) :- foldl(row_edges, Graph, Edges, []).

row_edges(Vertex-Neighbours, Edges, Tail) :- foldl(edge(Vertex), Neighbours, Edges, Tail).

edge(From, To, [From-To|Edges], Edges).

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%
%   Vertex is in Graph, and its edges lead to Neighbours.
neighbours(Vertex, [Here-Found|Graph], Neighbours) :-
    (   Vertex == Here -> Neighbours = Found ; neighbours(Vertex, Graph, Neighbours) ).

neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%!  ugraph_union(+Graph1, +Graph2, -Graph) is det.
%
%   Graph has the vertices and edges of both.
ugraph_union([], Graph, Graph).
ugraph_union([Row|Rows], Other, Graph) :- united(Other, Row, Rows, Graph).

united([], Row, Rows, [Row|Rows]).
united([Other|Others], Row, Rows, [First|Graph]) :-
    Row = Vertex-Neighbours, Other = OtherVertex-OtherNeighbours,
    compare(Order, Vertex, OtherVertex),
    (   Order == (<) -> First = Row, united(Rows, Other, Others, Graph)
    ;   Order == (>) -> First = Other, united(Others, Row, Rows, Graph)
    ;   ord_union(Neighbours, OtherNeighbours, Both), First = Vertex-Both, ugraph_union(Rows, Others, Graph)
    ).

%!  add_vertices(+Graph0, +Vertices, -Graph) is det.
%!  add_edges(+Graph0, +Edges, -Graph) is det.
%
%   Graph is Graph0 with Vertices, or with Edges and the vertices at their ends.
add_vertices(Graph0, Vertices, Graph) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph0, Added, Graph).

add_edges(Graph0, Edges, Graph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph0, Added, Graph).

%!  del_vertices(+Graph0, +Vertices, -Graph) is det.
%!  del_edges(+Graph0, +Edges, -Graph) is det.
%
%   Graph is Graph0 without Vertices and the edges that touch them, or without Edges.
del_vertices(Graph0, Vertices, Graph) :-
    sort(Vertices, Gone),
    convlist(surviving(Gone), Graph0, Graph).

surviving(Gone, Vertex-Neighbours0, Vertex-Neighbours) :-
    \+ ord_memberchk(Vertex, Gone),
    ord_subtract(Neighbours0, Gone, Neighbours).

del_edges(Graph0, Edges, Graph) :-
    sort(Edges, Gone),
    edges(Graph0, All),
    ord_subtract(All, Gone, Kept),
    vertices(Graph0, Vertices),
    rows(Vertices, Kept, Graph).

%!  transpose_ugraph(+Graph, -Transposed) is det.
%
%   Transposed is Graph with each edge turned round.
transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%!  complement(+Graph, -Complement) is det.
%
%   Complement joins two different vertices just when Graph does not.
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(strangers(Vertices), Graph, Complement).

strangers(Vertices, Vertex-Neighbours, Vertex-Strangers) :-
    ord_add_element(Neighbours, Vertex, Known),
    ord_subtract(Vertices, Known, Strangers).

%!  compose(+First, +Second, -Graph) is det.
%
%   Graph has an edge for each step in First that is followed by a step in Second.
compose(First, Second, Graph) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Padded),
    ord_list_to_assoc(Second, Index),
    maplist(stepped(Index), Padded, Graph).

stepped(Index, Vertex-Middles, Vertex-Ends) :-
    convlist(successors(Index), Middles, Sets),
    ord_union(Sets, Ends).

successors(Index, Vertex, Neighbours) :- get_assoc(Vertex, Index, Neighbours).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%
%   Vertices is the ordered set of Vertex and all that paths from it lead to.
%
%       ?- reachable(b, [a-[b],b-[c],c-[]], Vertices).
%          Vertices = [b,c].
reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Index),
    explored([Vertex], Index, [Vertex], Vertices).

explored([], _, Seen, Seen).
explored([Vertex|Frontier], Index, Seen0, Seen) :-
    maplist(successors(Index), [Vertex|Frontier], Sets),
    ord_union(Sets, Next),
    ord_union(Seen0, Next, Seen1, New),
    explored(New, Index, Seen1, Seen).

%!  transitive_closure(+Graph, -Closure) is det.
%
%   Closure has an edge for each path of one or more steps in Graph.
transitive_closure(Graph, Closure) :-
    % A neighbour that has no row of its own counts as a vertex with no edges.
    pairs_values(Graph, Sets),
    ord_union(Sets, Targets),
    add_vertices(Graph, Targets, Complete),
    ord_list_to_assoc(Complete, Index),
    maplist(closed(Index), Graph, Closure).

closed(Index, Vertex-Neighbours, Vertex-Reached) :-
    explored(Neighbours, Index, Neighbours, Reached).

%!  top_sort(+Graph, -Sorted) is semidet.
%!  top_sort(+Graph, ?Tail, -Sorted) is semidet.
%
%   Sorted lists the vertices so that every edge points forward, and ends in Tail. Fails when
%   Graph has a cycle.
%
%       ?- top_sort([a-[c],b-[a],c-[]], Sorted).
%          Sorted = [b,a,c].
top_sort(Graph, Sorted) :- top_sort(Graph, [], Sorted).

top_sort(Graph, Tail, Sorted) :-
    transpose_ugraph(Graph, Transposed),
    maplist(waiting, Transposed, Degrees),
    ord_list_to_assoc(Degrees, Waiting),
    convlist(source, Degrees, Ready),
    ord_list_to_assoc(Graph, Index),
    released(Ready, Index, Waiting, Order),
    same_length(Order, Graph),
    append(Order, Tail, Sorted).

waiting(Vertex-Predecessors, Vertex-Count) :- length(Predecessors, Count).

source(Vertex-0, Vertex).

released([], _, _, []).
released([Vertex|Ready0], Index, Waiting0, [Vertex|Order]) :-
    successors(Index, Vertex, Neighbours),
    foldl(one_fewer, Neighbours, Ready0-Waiting0, Ready-Waiting),
    released(Ready, Index, Waiting, Order).

one_fewer(Vertex, Ready0-Waiting0, Ready-Waiting) :-
    get_assoc(Vertex, Waiting0, Count0, Waiting, Count),
    Count is Count0 - 1,
    (   Count =:= 0 -> Ready = [Vertex|Ready0] ; Ready = Ready0 ).

%!  connect_ugraph(+Graph0, -Start, -Graph) is det.
%
%   Graph adds to Graph0 a new first vertex Start, with an edge to every other.
connect_ugraph([], 0, []).
connect_ugraph([First-Neighbours|Rows], Start, [Start-Vertices,First-Neighbours|Rows]) :-
    vertices([First-Neighbours|Rows], Vertices),
    (   number(First) -> Start is First - 1 ; Start = 0 ).
