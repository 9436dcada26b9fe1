% library(main).
:- use_module(library(main)).
typed:opt_type(v, verbose, boolean).
typed:opt_type(verbose, verbose, boolean).
typed:opt_type(quiet, verbose, boolean(false)).
typed:opt_type(n, count, nonneg).
typed:opt_type(count, count, nonneg).
typed:opt_type(dry_run, dry_run, boolean).
typed:opt_type(mode, mode, oneof([fast,slow])).
typed:opt_type(ratio, ratio, float).
typed:opt_type(name, name, string).
typed:opt_type(goal, goal, term).
typed:opt_type(level, level, between(1,3)).
typed:opt_type(size, size, natural|oneof([auto])).
typed:opt_help(verbose, "Say more").
typed:opt_help(count, "How many").
typed:opt_meta(count, 'N').
typed(Arguments, Positional, Options) :- argv_options(typed:Arguments, Positional, Options, [on_error(error)]).
?- argv_options([a,'--name=b','--n=1',c], P, O).
   P = [a,c], O = [name(b),n(1)], det.
?- argv_options(['--flag','--no-other','--two-words=1.5'], P, O).
   P = [], O = [flag(true),other(false),two_words(1.5)], det.
?- argv_options(['-ab','-x1','-',x], P, O).
   P = ['-ab','-x1',-,x], O = [], det.
?- argv_options([a,'--','--b'], P, O).
   P = [a,'--b'], O = [], det.
?- argv_options(['-5','--e=','--n','1'], P, O).
   P = ['-5','1'], O = [e(''),n(true)], det.
?- typed(['-v','-n','3',a], P, O).
   P = [a], O = [verbose(true),count(3)], det.
?- typed(['-vn3'], P, O).
   P = [], O = [verbose(true),count(3)], det.
?- typed(['--count=3','--count','4'], P, O).
   P = [], O = [count(3),count(4)], det.
?- typed(['--no-verbose','--verbose=off','--quiet','--noverbose'], P, O).
   P = [], O = [verbose(false),verbose(false),verbose(false),verbose(false)], det.
?- typed(['--dry-run','--dry_run'], P, O).
   P = [], O = [dry_run(true),dry_run(true)], det.
?- typed(['--mode=fast','--ratio=1','--name=x','--goal=f(a)','--level=2'], P, O).
   P = [], O = [mode(fast),ratio(1.0),name("x"),goal(f(a)),level(2)], det.
?- typed(['--size=auto','--size=2'], P, O).
   P = [], O = [size(auto),size(2)], det.
?- typed([a,'-v','--','-n'], P, O).
   P = [a,'-n'], O = [verbose(true)], det.
?- argv_options(typed:[a,'-v'], P, O, [options_after_arguments(false)]).
   P = [a,'-v'], O = [], det.
?- typed(['--what'], _, _).
   opt_error(unknown_option(typed:what)).
?- typed(['-w'], _, _).
   opt_error(unknown_option(typed:w)).
?- typed(['-n'], _, _).
   opt_error(missing_value(n,nonneg)).
?- typed(['--count'], _, _).
   opt_error(missing_value(count,nonneg)).
?- typed(['--count=-1'], _, _).
   opt_error(value_type('count=-1',nonneg,'-1')).
?- typed(['--count=a'], _, _).
   opt_error(value_type('count=a',nonneg,a)).
?- typed(['--mode=x'], _, _).
   opt_error(value_type('mode=x',oneof([fast,slow]),x)).
?- typed(['--verbose=x'], _, _).
   opt_error(value_type('verbose=x',boolean,x)).
?- typed(['--level=7'], _, _).
   opt_error(value_type('level=7',between(1,3),'7')).
?- typed(['--size=0'], _, _).
   opt_error(value_type('size=0',(natural|oneof([auto])),'0')).
?- argv_options(typed:['-nx'], _, _, []).
   opt_error(value_type(n,nonneg,x)).
