parsed(Arguments, Options, Positional) :- parsed(Arguments, Options, Positional, []).

parsed(Arguments, Options, Positional, Settings) :-
    opt_parse([ [opt(cache),type(boolean),default(true),shortflags([r]),longflags([rebuild])],
                [opt(depth),type(integer),default(3),shortflags([d]),longflags([depth])],
                [opt(goal),shortflags([g])]
              ], Arguments, Options, Positional, Settings).

?- parsed([], Options, Positional).
   Options = [cache(true),depth(3),goal(_)], Positional = [], det.
?- parsed(['-d5',a,'-gf(x)','--depth','-7','--no-rebuild',-], Options, Positional).
   Options = [goal(f(x)),depth(-7),cache(false)], Positional = [a,-].
?- parsed(['-r',file,'--d=1'], Options, Positional).
   Options = [goal(_),cache(true),depth(1)], Positional = [file].
?- parsed(['-d1','-d2','-r',false], Options, _, [duplicated_flags(keepfirst),output_functor(set)]).
   Options = [set(goal, _),set(depth, 1),set(cache, false)].
?- parsed(['-z'], _, _).
   existence_error(commandline_option, z).
?- parsed(['-d'], _, _).
   type_error(flag_value, integer).
?- opt_parse([[opt(a),shortflags([x])],[opt(b),longflags([x])]], [], _, _).
   domain_error(unique_atom, x).
?- opt_parse([[opt(a),typ(atom)]], [], _, _).
   domain_error(opt_spec, typ).
