% Declarations and requests that tune SWI-Prolog, and for which knave has no need.
:- module('$advice',
          [ garbage_collect_clauses/0, license/1, non_terminal/1,
            noprofile/1, predicate_options/3, (public)/1, trim_heap/0, trim_stacks/0,
            use_rendering/1, use_rendering/2, (volatile)/1 ]).

%!  public(+Predicates) is det.
%!  volatile(+Predicates) is det.
%!  noprofile(+Predicates) is det.
%!  non_terminal(+Predicates) is det.
%!  predicate_options(+Predicate, +Position, +Options) is det.
%!  license(+Name) is det.
%
%   Accepted and ignored: knave has no cross-referencer, saved states or profiler to advise.
public(_).
volatile(_).
noprofile(_).
non_terminal(_).
predicate_options(_, _, _).
license(_).

%!  garbage_collect_clauses is det.
%!  trim_heap is det.
%!  trim_stacks is det.
%
%   Accepted and ignored: knave frees these by itself as they grow.
garbage_collect_clauses.
trim_heap.
trim_stacks.

%!  use_rendering(+Renderer) is det.
%!  use_rendering(+Renderer, +Options) is det.
%
%   Do nothing. In SWISH they choose how answers are drawn.
use_rendering(_).

use_rendering(_, _).
