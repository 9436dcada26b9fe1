% Lists whose elements are made when something unifies with their end. That end has the attribute
% lazy(Next, Slot). Slot remembers what Next gave, so backtracking never runs it a second time.
:- module(lazy_lists,
          [ lazy_engine_next/4, lazy_findall/3, lazy_findall/4, lazy_get_codes/4, lazy_list/2,
            lazy_list/3, lazy_list_iterator/4, lazy_list_length/2, lazy_list_materialize/1,
            lazy_message_queue/4, lazy_read_lines/4, lazy_read_terms/4
          ]).

:- meta_predicate lazy_findall(?, 0, -), lazy_findall(+, ?, 0, -), lazy_list(2, -), lazy_list(3, +, -).

%!  lazy_list(:Next, -List) is det.
%!  lazy_list(:Step, +State, -List) is det.
%
%   List grows as it is looked at. `call(Next, Items, Tail)` gives some more of it, and ends it by
%   binding Tail to `[]`. `call(Step, State0, State, Item)` gives one more item, and ends it by failing.
%
%       ?- lazy_list([N0,N,N0]>>(N is 2 * N0), 1, _Powers), nth1(5, _Powers, Fifth).
%          Fifth = 16.
lazy_list(Next, List) :- put_attr(List, lazy_lists, lazy(Next, slot(unread))).

lazy_list(Step, State, List) :- lazy_list(stepped(Step, state(State)), List).

stepped(Step, Holder, Items, Tail) :-
    arg(1, Holder, State0),
    (   call(Step, State0, State, Item) -> nb_setarg(1, Holder, State), Items = [Item|Tail]
    ;   Items = [], Tail = []
    ).

attr_unify_hook(Lazy, Value) :- unfolded(Lazy, List), Value = List.

unfolded(lazy(Next, Slot), List) :-
    (   arg(1, Slot, unread)
    ->  once(call(Next, Made, Tail)),
        (   Tail == [] -> nb_setarg(1, Slot, last(Made))
        ;   Tail = [], nb_setarg(1, Slot, more(Made, slot(unread)))
        )
    ;   true
    ),
    arg(1, Slot, Chunk),
    (   Chunk = more(Items, Later)
    ->  put_attr(Rest, lazy_lists, lazy(Next, Later)), append(Items, Rest, List)
    ;   Chunk = last(List)
    ).

attribute_goals(List) --> { get_attr(List, lazy_lists, lazy(Next, _)) }, [lazy_list(Next, List)].

%!  lazy_list_materialize(?List) is det.
%!  lazy_list_length(?List, -Length) is det.
%
%   Make all of List, which has Length items.
%
%       ?- lazy_list([N0,N,N0]>>(N0 < 3, N is N0 + 1), 0, List), lazy_list_length(List, Length).
%          List = [0,1,2], Length = 3.
lazy_list_materialize(List) :- lazy_list_length(List, _).

lazy_list_length(List, Length) :- counted(List, List, 0, Count), Length = Count.

counted(Rest, List, Count0, Count) :-
    (   get_attr(Rest, lazy_lists, Lazy)
    ->  unfolded(Lazy, More), del_attr(Rest, lazy_lists), Rest = More, counted(More, List, Count0, Count)
    ;   var(Rest) -> instantiation_error(List)
    ;   Rest = [_|Later] -> Count1 is Count0 + 1, counted(Later, List, Count1, Count)
    ;   Rest == [] -> Count = Count0
    ;   type_error(list, List)
    ).

%!  lazy_findall(+Template, :Goal, -List) is det.
%!  lazy_findall(+Count, +Template, :Goal, -List) is det.
%
%   As findall/3, but Goal is asked for an answer, or for Count of them, only when List needs more.
%
%       ?- lazy_findall(N, between(1, inf, N), _Naturals), nth1(3, _Naturals, Third).
%          Third = 3.
lazy_findall(Template, Goal, List) :- lazy_findall(1, Template, Goal, List).

lazy_findall(Count, Template, Goal, List) :-
    must_be(positive_integer, Count),
    engine_create(Template, Goal, Engine),
    lazy_list(answers(Engine, Count), List).

answers(Engine, Count, Items, Tail) :-
    lazy_engine_next(Engine, Count, Items, Tail),
    (   Tail == [] -> engine_destroy(Engine) ; true ).

%!  lazy_get_codes(+Stream, +Count, -Codes, -Tail) is det.
%!  lazy_read_lines(+Stream, +Options, -Lines, -Tail) is det.
%!  lazy_read_terms(+Stream, +Options, -Terms, -Tail) is det.
%!  lazy_engine_next(+Engine, +Count, -Answers, -Tail) is det.
%!  lazy_message_queue(+Queue, +Options, -Messages, -Tail) is det.
%
%   Sources for lazy_list/2, which give Count items at a time, or as many as the option `chunk(Count)`
%   says. Lines are `as(string)`, `as(atom)`, `as(codes)` or `as(chars)`. The other options are those
%   of read_term/3 and thread_get_message/3.
%
%       ?- open_string("one\ntwo\n", _In), lazy_list(lazy_read_lines(_In, [as(atom)]), Lines),
%          lazy_list_materialize(Lines).
%          Lines = [one,two].
lazy_get_codes(Stream, Count, Codes, Tail) :- chunk(Count, next_code(Stream), Codes, Tail).

lazy_read_lines(Stream, Options, Lines, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Form), Options, string),
    must_be(oneof([string,atom,codes,chars]), Form),
    chunk(Count, next_line(Stream, Form), Lines, Tail).

lazy_read_terms(Stream, Options, Terms, Tail) :-
    select_option(chunk(Count), Options, Others, 10),
    chunk(Count, next_term(Stream, Others), Terms, Tail).

lazy_engine_next(Engine, Count, Answers, Tail) :- chunk(Count, engine_next(Engine), Answers, Tail).

lazy_message_queue(Queue, Options, Messages, Tail) :-
    select_option(chunk(Count), Options, Others, 1),
    chunk(Count, next_message(Queue, Others), Messages, Tail).

next_code(Stream, Code) :- get_code(Stream, Code), Code \== -1.

next_line(Stream, Form, Line) :-
    read_line_to_string(Stream, String), String \== end_of_file, line_as(Form, String, Line).

line_as(string, Line, Line).
line_as(atom, String, Line) :- atom_string(Line, String).
line_as(codes, String, Line) :- string_codes(String, Line).
line_as(chars, String, Line) :- string_chars(String, Line).

next_term(Stream, Options, Term) :- read_term(Stream, Term, Options), Term \== end_of_file.

next_message(Queue, Options, Message) :- thread_get_message(Queue, Message, Options).

chunk(Count, Source, Items, Tail) :- must_be(positive_integer, Count), taken(Count, Source, Items, Tail).

taken(Count, Source, Items, Tail) :-
    (   Count =:= 0 -> Items = Tail
    ;   call(Source, Item) -> Items = [Item|More], Left is Count - 1, taken(Left, Source, More, Tail)
    ;   Items = [], Tail = []
    ).

%!  lazy_list_iterator(+Source, ?Item, +Get, +AtEnd) is det.
%
%   A directive. It defines Source, with the further arguments Count, Items and Tail, as a source like
%   lazy_get_codes/4. Each call of Get binds Item, until Get fails or AtEnd then succeeds.
lazy_list_iterator(Source, Item, Get, AtEnd) :-
    extend_goal(Source, [Count,Items,Tail], Head),
    extend_goal(Source, [Left,More,Tail], Again),
    compile_aux_clauses([ ( Head :- (   Count =< 0 -> Items = Tail
                                    ;   Get, \+ AtEnd -> Items = [Item|More], Left is Count - 1, Again
                                    ;   Items = [], Tail = []
                                    ) ) ]).
