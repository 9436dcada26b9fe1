% library(process), and pipes to the shell.

output(Script, Options, Text) :-
    process_create(path(sh), ['-c'|Script], [stdout(pipe(Out))|Options]),
    read_string(Out, _, Text),
    close(Out).

?- output(['echo "$0|$1|$A"; pwd', 'a b;', [x, 1]], [environment(['A'=2]), cwd(/)], Text).
   Text = "a b;|x1|2\n/\n".
?- process_create(path(sh), ['-c', 'echo a; echo b >&2'], [stdout(pipe(_S)), stderr(pipe(_S))]),
   read_string(_S, _, Text), close(_S).
   Text = "a\nb\n".
?- output(['exit 3'], [], _).
   process_error(_, exit(3)).
?- process_create(path(sh), ['-c', 'exit 3'], [process(_Id)]), process_wait(_Id, Status).
   Status = exit(3).
?- process_create(path(sleep), [9], [process(_Id)]), process_wait(_Id, Early, [timeout(0)]),
   process_kill(_Id, kill), process_wait(_Id, Status),
   catch(process_kill(_Id), error(existence_error(Gone, _), _), true).
   Early = timeout, Status = killed(9), Gone = process.
?- catch(call_with_time_limit(0.05, process_create(path(sleep), [9], [])), Ball, true).
   Ball = time_limit_exceeded.
?- process_create(path('no such program'), [], []).
   existence_error(source_sink, _).
?- process_create(path(sh), [], [stdin(keyboard)]).
   domain_error(process_stream, keyboard).

% Closing a pipe waits for its command, and a child reads on from where a stream has got to.
?- tmp_file(pipe, _File), atom_concat('tr a-z A-Z > ', _File, _Command),
   open(pipe(_Command), write, _Out), write(_Out, abc), close(_Out),
   open(_File, read, _In), get_char(_In, First), output([cat], [stdin(stream(_In))], Rest), close(_In).
   First = 'A', Rest = "BC".
?- open(pipe('echo "f(x)."'), read, _In), read(_In, Term), close(_In).
   Term = f(x).
