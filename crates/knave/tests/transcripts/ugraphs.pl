% library(ugraphs).
diamond([a-[b,c],b-[d],c-[d],d-[],e-[]]).
?- vertices_edges_to_ugraph([e], [a-c,a-b,b-d,c-d,a-b], G).
   G = [a-[b,c],b-[d],c-[d],d-[],e-[]], det.
?- diamond(_G), vertices(_G, V), edges(_G, E).
   V = [a,b,c,d,e], E = [a-b,a-c,b-d,c-d], det.
?- diamond(_G), add_vertices(_G, [z,a,0], H).
   H = [0-[],a-[b,c],b-[d],c-[d],d-[],e-[],z-[]], det.
?- diamond(_G), del_vertices(_G, [d,a], H).
   H = [b-[],c-[],e-[]], det.
?- diamond(_G), add_edges(_G, [d-z,a-d], H).
   H = [a-[b,c,d],b-[d],c-[d],d-[z],e-[],z-[]], det.
?- diamond(_G), del_edges(_G, [a-b,x-y], H).
   H = [a-[c],b-[d],c-[d],d-[],e-[]], det.
?- diamond(_G), transpose_ugraph(_G, H).
   H = [a-[],b-[a],c-[a],d-[b,c],e-[]], det.
?- diamond(_G), neighbours(a, _G, N), neighbors(d, _G, M).
   N = [b,c], M = [], det.
?- diamond(_G), neighbours(z, _G, _).
   false.
?- diamond(_G), complement(_G, H).
   H = [a-[d,e],b-[a,c,e],c-[a,b,e],d-[a,b,c,e],e-[a,b,c,d]], det.
?- diamond(_G), compose(_G, [b-[x],d-[y],x-[],y-[]], H).
   H = [a-[x],b-[y],c-[y],d-[],e-[],x-[],y-[]], det.
?- diamond(_G), ugraph_union(_G, [a-[z],z-[]], H).
   H = [a-[b,c,z],b-[d],c-[d],d-[],e-[],z-[]], det.
?- diamond(_G), top_sort(_G, L).
   L = [a,c,b,d,e], det.
?- diamond(_G), top_sort(_G, L, T).
   T = [a,c,b,d,e|L], det.
?- top_sort([a-[x,y],b-[w,z],c-[v],v-[],w-[],x-[],y-[],z-[]], L).
   L = [a,y,x,b,z,w,c,v], det.
?- top_sort([a-[b],b-[a]], _).
   false.
?- diamond(_G), transitive_closure(_G, H).
   H = [a-[b,c,d],b-[d],c-[d],d-[],e-[]], det.
?- transitive_closure([a-[b],b-[a]], H).
   H = [a-[a,b],b-[a,b]], det.
?- diamond(_G), reachable(b, _G, V).
   V = [b,d], det.
?- diamond(_G), reachable(z, _G, V).
   false.
?- diamond(_G), connect_ugraph(_G, S, H).
   S = 0, H = [0-[a,b,c,d,e],a-[b,c],b-[d],c-[d],d-[],e-[]], det.
?- connect_ugraph([1-[],2-[]], S, H).
   S = 0, H = [0-[1,2],1-[],2-[]], det.
?- connect_ugraph([], S, H).
   S = 0, H = [], det.
