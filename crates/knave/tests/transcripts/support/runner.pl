/*  Runs a transcript: a Prolog file in which each `?- Query.` is followed by one term that
    gives all its answers, in order and separated by `;`.

        swipl -q -g "run_transcript('lists.pl')" -t halt support/runner.pl

    knave takes the same arguments. The file goes through the ordinary loader, so its clauses
    are compiled as any program's are; term expansion turns a query and its answers into a check.

    An answer is a conjunction of:

        true            It succeeded.
        X = Value       The variables that the answer mentions have these values, as variants.
        det             It left no choice point.
        outputs(Text)   It wrote Text. A query without `outputs` must write nothing.
        any other goal  A residual goal, without its module. To give one is to give them all.

    The last alternative may instead end in:

        false           There are no more answers, which is also the default.
        ...             There is at least one more answer.
        type_error(_,_) The formal term of an error: any term whose name ends in `_error`.
        throws(Ball)    Any other exception. Variables in balls and errors match anything.
*/
:- module(transcript_runner, [allow_choice_points/0, allow_no_system/0, run_transcript/1, run_transcript/2]).

:- dynamic reading/1, pending/3, running/0, checked/1, faulty/0, lenient/0, bare/0.

%!  allow_choice_points is det.
%
%   Stops checking `det`, for an engine whose indexing is switched off.
allow_choice_points :- assertz(lenient).

%!  allow_no_system is det.
%
%   Passes over each query that needs a file, a process or a thread, and says so. WebAssembly has none.
allow_no_system :- assertz(bare).

%!  run_transcript(+File) is semidet.
%!  run_transcript(+File, +Label) is semidet.
%
%   Loads File and reports each mismatch, calling the file Label. Fails after a mismatch or a
%   load error, and when File has no query. File may also be `text(Text)`.
run_transcript(File) :- run_transcript(File, File).

run_transcript(File, Label) :-
    retractall(checked(_)),
    retractall(faulty),
    assertz(reading(Label)),
    style_check(-singleton),
    (   File = text(Text)
    ->  open_string(Text, Stream),
        load_files(user:Label, [stream(Stream)])
    ;   consult(user:File)
    ),
    no_pending_query,
    (   checked(_) -> true ; fault(1, "there is no query to check~n", []) ),
    (   retract(running) -> fault(1, "a query never came back to the runner~n", []) ; true ),
    retractall(reading(_)),
    \+ faulty.

fault(Line, Format, Arguments) :-
    assertz(faulty),
    reading(Label),
    format(user_error, "~w:~w: ", [Label, Line]),
    format(user_error, Format, Arguments).

no_pending_query :-
    (   retract(pending(Line, _, _))
    ->  fault(Line, "this query has no answer after it~n", [])
    ;   true
    ).

expansion((?- Query), []) :-
    !,
    no_pending_query,
    source_location(_, Line),
    prolog_load_context(variable_names, Names),
    assertz(pending(Line, Query, Names)).
expansion(Answers, (:- transcript_runner:check(Line, Module, Query, Names, Answers, Others))) :-
    Answers \== end_of_file,
    retract(pending(Line, Query, Names)),
    prolog_load_context(module, Module),
    prolog_load_context(variable_names, Others).

check(Line, Module, Query, Names, Answers, AnswerNames) :-
    assertz(checked(Line)),
    share_names(AnswerNames, Names),
    operands(;, Answers, Alternatives, []),
    length(Alternatives, Count),
    (   last_of(Alternatives, Last), Last == '...' -> Limit = Count ; Limit is Count + 1 ),
    observe(Module:Query, Names, Limit, Results, Output),
    (   matches(Alternatives, Names, Results),
        expected_output(Alternatives, Output)
    ->  true
    ;   bare,
        last_of(Results, throws(error(_, context(_, Why)))),
        Why == 'operation not supported on this platform'
    ->  format(user_error, "line ~w is passed over~n", [Line])
    ;   \+ \+ report(Line, Module, Query, Names, Answers, AnswerNames, Results, Output)
    ).

share_names([], _).
share_names([Name=Variable|Rest], Names) :-
    (   memberchk(Name=Variable, Names) -> true ; true ),
    share_names(Rest, Names).

operands(Operator, Term, List, Tail) :-
    (   compound(Term), compound_name_arguments(Term, Operator, [Left,Right])
    ->  operands(Operator, Left, List, Middle),
        operands(Operator, Right, Middle, Tail)
    ;   List = [Term|Tail]
    ).

last_of([First|Rest], Last) :- ( Rest == [] -> Last = First ; last_of(Rest, Last) ).

element(Element, [First|Rest]) :- ( Element = First ; element(Element, Rest) ).

% Running the query

% At most Limit results are taken, so that an endless query is a mismatch and not a hang.
observe(Goal, Names, Limit, Results, Output) :-
    assertz(running),
    with_output_to(string(Output), findall(R, limited(Goal, Names, Limit, R), Results)),
    retractall(running).

limited(Goal, Names, Limit, Result) :-
    Counter = count(0),
    catch(answer(Goal, Names, Result), Ball, Result = throws(Ball)),
    arg(1, Counter, Count0),
    Count is Count0 + 1,
    nb_setarg(1, Counter, Count),
    (   Count >= Limit -> ! ; true ).

answer(Goal, Names, answer(Values, Residuals, Choice)) :-
    call_cleanup(Goal, Finished = true),
    (   Finished == true -> Choice = det ; Choice = nondet ),
    copy_term(Names, Values, Qualified),
    unqualified(Qualified, Residuals).

unqualified([], []).
unqualified([Qualified|Rest], [Goal|Goals]) :-
    (   Qualified = _:Goal -> true ; Goal = Qualified ),
    unqualified(Rest, Goals).

% Comparing

matches([], _, []).
matches([Alternative|Alternatives], Names, Results) :-
    operands(',', Alternative, Parts, []),
    last_of(Parts, Last),
    nonvar(Last),
    (   ending(Last, Ending)
    ->  Alternatives == [],
        \+ ( element(Part, Parts), Part \== Last, Part \= outputs(_) ),
        subsumes_term(Ending, Results)
    ;   Results = [Result|Rest],
        \+ \+ answer_matches(Parts, Names, Result),
        matches(Alternatives, Names, Rest)
    ).

ending(false, []).
ending('...', [answer(_, _, _)]).
ending(throws(Ball), [throws(Ball)]).
ending(Formal, [throws(error(Formal, _))]) :-
    functor(Formal, Name, _),
    atom(Name),
    sub_atom(Name, _, _, 0, '_error').

answer_matches(Parts, Names, answer(Values, Residuals, Choice)) :-
    term_variables(Parts, Variables),
    mentioned(Names, Values, Variables, Expected, Actual),
    \+ ( element(Left=_, Parts), \+ ( element(Variable, Expected), Variable == Left ) ),
    apply_parts(Parts, Choice, Goals),
    Expected =@= Actual,
    (   Goals == [] -> true ; same_residuals(Goals, Residuals, Expected, Actual) ).

mentioned([], [], _, [], []).
mentioned([_=Variable|Names], [_=Value|Values], Variables, Expected, Actual) :-
    (   element(Other, Variables), Other == Variable
    ->  Expected = [Variable|Expected1], Actual = [Value|Actual1]
    ;   Expected = Expected1, Actual = Actual1
    ),
    mentioned(Names, Values, Variables, Expected1, Actual1).

apply_parts([], _, []).
apply_parts([Part|Parts], Choice, Goals) :-
    nonvar(Part),
    (   Part = (Variable = Value) -> Variable = Value, Goals = Rest
    ;   Part == det -> ( Choice == det -> true ; lenient ), Goals = Rest
    ;   ( Part == true ; Part = outputs(_) ) -> Goals = Rest
    ;   Goals = [Part|Rest]
    ),
    apply_parts(Parts, Choice, Rest).

% Residual goals may come in any order.
same_residuals([], [], _, _).
same_residuals([Goal|Goals], Residuals, Expected, Actual) :-
    chosen(Residuals, Residual, Others),
    [Goal|Expected] =@= [Residual|Actual],
    same_residuals(Goals, Others, [Goal|Expected], [Residual|Actual]).

chosen([First|Rest], First, Rest).
chosen([First|Rest], Chosen, [First|Others]) :- chosen(Rest, Chosen, Others).

expected_output(Alternatives, Output) :-
    findall(String,
            ( element(Alternative, Alternatives),
              operands(',', Alternative, Parts, []),
              element(outputs(Text), Parts),
              text_to_string(Text, String)
            ),
            Strings),
    atomic_list_concat(Strings, Expected),
    atom_string(Expected, Output).

% Reporting

report(Line, Module, Query, Names, Answers, AnswerNames, Results, Output) :-
    % A cyclic term unfolds exponentially with the depth.
    (   cyclic_term(Results) -> Depth = 8 ; Depth = 60 ),
    Options = [quoted(true), spacing(next_argument), module(Module), max_depth(Depth)],
    fault(Line, "mismatch~n  query:    ~W~n  expected: ~W~n",
          [Query, [variable_names(Names)|Options],
           Answers, [variable_names(AnswerNames)|Options]]),
    (   Results == [] -> format(user_error, "  actual:   false~n", []) ; true ),
    forall(( element(Result, Results), shown(Result, Shown) ),
           format(user_error, "  actual:   ~W~n", [Shown, [numbervars(true)|Options]])),
    (   Output == "" -> true ; format(user_error, "  output:   ~q~n", [Output]) ).

shown(throws(Ball), throws(Ball)).
shown(answer(Values, Residuals, Choice), Shown) :-
    (   Choice == det -> Last = det ; Last = true ),
    conjunction(Residuals, Last, Goals),
    bindings(Values, Goals, Shown).

conjunction([], Last, Last).
conjunction([Goal|Goals], Last, (Goal, Rest)) :- conjunction(Goals, Last, Rest).

bindings([], Last, Last).
bindings([Name=Value|Values], Last, Shown) :-
    (   var(Value) -> Value = '$VAR'(Name), Shown = Rest ; Shown = ('$VAR'(Name)=Value, Rest) ),
    bindings(Values, Last, Rest).

% The hooks come last, since they act on every term that is read after them.

:- multifile user:term_expansion/2, user:message_hook/3.
:- dynamic user:term_expansion/2, user:message_hook/3.

% A syntax error or a failed directive must fail the run; the message is still printed.
user:message_hook(Message, Kind, _) :-
    reading(_),
    \+ running,
    (   Kind == error -> true ; Kind == warning, Message = goal_failed(_, _) ),
    assertz(faulty),
    fail.

user:term_expansion(Term, Expanded) :-
    reading(_),
    \+ running,
    nonvar(Term),
    expansion(Term, Expanded).
