% Scripts: the entry point, and options on the command line.
:- module(prolog_main, [argv_options/3, argv_options/4, argv_usage/1, main/0]).

:- module_transparent main/0.
:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).

%!  main is nondet.
%
%   Calls the program's main/1 with the list of command-line arguments. A script starts it with
%   `:- initialization(main, main).`
main :-
    context_module(Module),
    current_prolog_flag(argv, Arguments),
    Module:main(Arguments).

%!  argv_options(:Arguments, -Positional, -Options) is det.
%!  argv_options(:Arguments, -Positional, -Options, +Settings) is det.
%
%   Options has Name(Value) for each `--name=value`, `--name` or `--no-name` in Arguments, up to
%   `--`, and Positional has the rest.
%
%   If the program defines opt_type(Flag, Name, Type), only those flags are accepted, one-letter
%   ones as `-f`. Type is boolean, boolean(Value), integer, nonneg, natural, number, float,
%   between(Low, High), atom, oneof(Atoms), string, file, file(Access), term, or Type1|Type2.
%   Then `--help` prints argv_usage/1 and halts, and a bad option halts with a message, or with
%   Settings raises an error. Settings are on_error(halt(Status)) and
%   options_after_arguments(false).
%
%       ?- argv_options(['--depth=3','--no-colour','maze.txt'], Positional, Options).
%          Positional = ['maze.txt'], Options = [depth(3),colour(false)].
argv_options(Arguments, Positional, Options) :-
    argv_options(Arguments, Positional, Options, [on_error(halt(1))]).

argv_options(Qualified, Positional, Options, Settings) :-
    strip_module(Qualified, Module, Arguments),
    must_be(list, Arguments),
    option(options_after_arguments(Mixed), Settings, true),
    option(on_error(Reaction), Settings, error),
    (   declared(Module, opt_type(_, _, _)) -> Reader = typed(Module) ; Reader = untyped ),
    catch(parsed(Arguments, Reader, Mixed, Plain, Found),
          error(opt_error(Problem), _),
          refuse(Reaction, Problem)),
    Positional-Options = Plain-Found.

declared(Module, Fact) :- current_predicate(_, Module:Fact), Module:Fact.

parsed([], _, _, [], []).
parsed([Argument|Arguments], Reader, Mixed, Positional, Options) :-
    (   Argument == '--' -> Positional = Arguments, Options = []
    ;   call(Reader, Argument, Arguments, Rest, Options, More)
    ->  parsed(Rest, Reader, Mixed, Positional, More)
    ;   Mixed == false -> Positional = [Argument|Arguments], Options = []
    ;   Positional = [Argument|More], parsed(Arguments, Reader, Mixed, More, Options)
    ).

% A long option is Body after the dashes, with its Flag and any value written after `=`.
long(Argument, Body, Flag, Given) :-
    atom_concat('--', Body, Argument),
    (   sub_atom(Body, Before, 1, After, =)
    ->  sub_atom(Body, 0, Before, _, Written),
        sub_atom(Body, _, After, 0, Text),
        Given = value(Text)
    ;   Written = Body, Given = nothing
    ),
    atomic_list_concat(Words, -, Written),
    atomic_list_concat(Words, '_', Flag).

untyped(Argument, Arguments, Arguments, [Option|Options], Options) :-
    long(Argument, _, Flag, Given),
    (   Given = value(Text) -> Name = Flag, ( atom_number(Text, Value) -> true ; Value = Text )
    ;   atom_concat(no_, Name, Flag) -> Value = false
    ;   Name = Flag, Value = true
    ),
    Option =.. [Name,Value].

typed(Module, Argument, Arguments, Rest, Options, Tail) :-
    (   long(Argument, Body, Flag, Given)
    ->  long_option(Module, Body, Flag, Given, Arguments, Rest, Option), Options = [Option|Tail]
    ;   atom_chars(Argument, [-,Letter|Letters]),
        short_options([Letter|Letters], Module, Arguments, Rest, Options, Tail)
    ).

long_option(Module, Body, Flag, Given, Arguments, Rest, Option) :-
    (   Module:opt_type(Flag, Name, Type)
    ->  flag_value(Given, Body, Type, Arguments, Rest, Value)
    ;   Given == nothing,
        member(No, [no_,no]),
        atom_concat(No, Positive, Flag),
        Module:opt_type(Positive, Name, Type),
        switch(Type, On)
    ->  Rest = Arguments, ( On == true -> Value = false ; Value = true )
    ;   unknown(Module, Flag)
    ),
    Option =.. [Name,Value].

short_options([], _, Arguments, Arguments, Options, Options).
short_options([Flag|Letters], Module, Arguments, Rest, [Option|Options], Tail) :-
    (   Module:opt_type(Flag, Name, Type) -> true ; unknown(Module, Flag) ),
    (   ( switch(Type, _) ; Letters == [] ) -> Given = nothing, Later = Letters
    ;   atom_chars(Text, Letters), Given = value(Text), Later = []
    ),
    flag_value(Given, Flag, Type, Arguments, Middle, Value),
    Option =.. [Name,Value],
    short_options(Later, Module, Middle, Rest, Options, Tail).

unknown(Module, Flag) :-
    (   memberchk(Flag, [h,?,help]) -> argv_usage(Module:debug), halt(0)
    ;   throw(error(opt_error(unknown_option(Module:Flag)), _))
    ).

switch(boolean, true).
switch(boolean(Value), Value).

flag_value(value(Text), Written, Type, Arguments, Arguments, Value) :-
    (   converted(Type, Text, Value) -> true
    ;   throw(error(opt_error(value_type(Written, Type, Text)), _))
    ).
flag_value(nothing, Written, Type, Arguments, Rest, Value) :-
    (   switch(Type, Value) -> Rest = Arguments
    ;   Arguments = [Text|Later] -> flag_value(value(Text), Written, Type, Later, Rest, Value)
    ;   throw(error(opt_error(missing_value(Written, Type)), _))
    ).

converted('|'(First, Second), Text, Value) :-
    (   converted(First, Text, Value) ; converted(Second, Text, Value) ).
converted(boolean, Text, Value) :-
    downcase_atom(Text, Word),
    (   memberchk(Word, [true,on,yes,'1']) -> Value = true
    ;   memberchk(Word, [false,off,no,'0']), Value = false
    ).
converted(boolean(_), Text, Value) :- converted(boolean, Text, Value).
converted(number, Text, Value) :- atom_number(Text, Value).
converted(integer, Text, Value) :- atom_number(Text, Value), integer(Value).
converted(nonneg, Text, Value) :- converted(integer, Text, Value), Value >= 0.
converted(natural, Text, Value) :- converted(integer, Text, Value), Value >= 1.
converted(float, Text, Value) :- atom_number(Text, Number), Value is float(Number).
converted(between(Low, High), Text, Value) :-
    (   ( float(Low) ; float(High) ) -> Type = float ; Type = integer ),
    converted(Type, Text, Value),
    is_of_type(between(Low, High), Value).
converted(atom, Text, Text).
converted(oneof(Atoms), Text, Text) :- memberchk(Text, Atoms).
converted(string, Text, Value) :- atom_string(Text, Value).
converted(file, Text, Text).
converted(file(Access), Text, Text) :- ( Text == (-) -> true ; access_file(Text, Access) ).
converted(term, Text, Value) :- converted(term([]), Text, Value).
converted(term(Options), Text, Value) :-
    catch(term_string(Term, Text, Options), error(syntax_error(_), _), fail),
    (   memberchk(variable_names(Names), Options) -> Value = Term-Names ; Value = Term ).

refuse(error, Problem) :- throw(error(opt_error(Problem), _)).
refuse(halt(Status), Problem) :-
    complaint(Problem, Format, Arguments),
    format(user_error, Format, Arguments),
    format(user_error, " (--help lists the options)~n", []),
    halt(Status).

complaint(unknown_option(_:Flag), "error: there is no option `~w`", [Flag]).
complaint(missing_value(Flag, Type), "error: option `~w` needs a value of type ~w", [Flag,Type]).
complaint(value_type(Flag, Type, Text), "error: option `~w` needs a value of type ~w, not `~w`",
          [Flag,Type,Text]).

%!  argv_usage(:Level) is det.
%
%   Prints to standard error the options that opt_type/3 declares. opt_help(Name, Text) describes
%   one, opt_meta(Name, Word) names its value, and opt_help(help(Part), Text) gives the header,
%   usage and footer. Level is ignored.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    forall(declared(Module, opt_help(help(header), Header)),
           format(user_error, "~w~n~n", [Header])),
    (   declared(Module, opt_help(help(usage), Usage)) -> true ; Usage = " [options]" ),
    (   source_file(Module:opt_type(_, _, _), File) -> file_base_name(File, Script) ; Script = '' ),
    format(user_error, "Usage: knave ~w~w~n~nOptions:~n", [Script,Usage]),
    usage_line('-h, -?, --help', "Show this help and exit"),
    forall(distinct(Name, declared(Module, opt_type(_, Name, _))), option_usage(Module, Name)),
    forall(declared(Module, opt_help(help(footer), Footer)),
           format(user_error, "~n~w~n", [Footer])).

option_usage(Module, Name) :-
    findall(Spelling, spelling(Module, Name, Spelling), Spellings),
    atomic_list_concat(Spellings, ', ', Flags),
    (   declared(Module, opt_help(Name, Help)) -> true ; Help = "" ),
    usage_line(Flags, Help).

usage_line(Flags, Help) :- format(user_error, "  ~w~t~28| ~w~n", [Flags,Help]).

spelling(Module, Name, Spelling) :-
    Module:opt_type(Flag, Name, Type),
    (   atom_length(Flag, 1) -> Dashes = (-), Joint = ' ' ; Dashes = '--', Joint = (=) ),
    (   switch(Type, _) -> atom_concat(Dashes, Flag, Spelling)
    ;   (   declared(Module, opt_meta(Name, Word)) -> true ; upcase_atom(Name, Word) ),
        atomic_list_concat([Dashes,Flag,Joint,Word], Spelling)
    ).
