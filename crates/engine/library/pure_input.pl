% Grammars over files and streams. The input is a list of codes that is read a block at a time,
% when something unifies with its end. A block remembers its text, so backtracking loses nothing.
:- module(pure_input,
          [ phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2,
            lazy_list_character_count//1, lazy_list_location//1, syntax_error//1
          ]).

:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

%!  phrase_from_file(:Grammar, +File) is nondet.
%!  phrase_from_file(:Grammar, +File, +Options) is nondet.
%
%   Grammar describes the codes of File. Options are those of open/4.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).

phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options),
                       phrase_from_stream(Grammar, Stream),
                       close(Stream)).

%!  phrase_from_stream(:Grammar, +Stream) is nondet.
%
%   Grammar describes the codes that are left in Stream.
%
%       ?- open_string("ab", S), phrase_from_stream(([A], [B]), S).
%          A = 0'a, B = 0'b.
phrase_from_stream(Grammar, Stream) :-
    stream_to_lazy_list(Stream, Codes),
    phrase(Grammar, Codes).

%!  stream_to_lazy_list(+Stream, -Codes) is det.
%
%   Codes is the rest of Stream, read as far as it is looked at.
stream_to_lazy_list(Stream, Codes) :-
    unread_block(Stream, Block),
    put_attr(Codes, pure_input, Block).

unread_block(Stream, block(Stream, Offset, unread)) :- character_count(Stream, Offset).

attr_unify_hook(Block, Value) :-
    (   Block = block(Stream, _, unread)
    ->  fill_buffer(Stream),
        read_pending_codes(Stream, Pending, []),
        unread_block(Stream, Unread),
        nb_setarg(3, Block, read(Pending, Unread))
    ;   true
    ),
    arg(3, Block, read(Codes, Next)),
    (   Codes == []
    ->  Value = []
    ;   put_attr(Rest, pure_input, Next),
        append(Codes, Rest, List),
        Value = List
    ).

attribute_goals(_) --> [].

%!  lazy_list_character_count(-Count)// is det.
%
%   Count characters come before this point. Once the input has been read to its end, Count is
%   `end_of_file-Left` instead.
lazy_list_character_count(Count, Here, Here) :-
    distance(Here, 0, Left, End),
    (   get_attr(End, pure_input, block(_, Offset, _))
    ->  Count is Offset - Left
    ;   Count = end_of_file-Left
    ).

distance(List, Left0, Left, End) :-
    (   nonvar(List), List = [_|Rest]
    ->  Left1 is Left0 + 1, distance(Rest, Left1, Left, End)
    ;   Left = Left0, End = List
    ).

%!  lazy_list_location(-Location)// is det.
%
%   Location is `file(Name, Line, Column, Count)` or `stream(Stream, Line, Column, Count)` for this
%   point. Where the stream cannot be read again, it is the character count alone.
lazy_list_location(Location, Here, Here) :-
    lazy_list_character_count(Count, Here, _),
    distance(Here, 0, _, End),
    (   get_attr(End, pure_input, block(Stream, _, _)),
        stream_property(Stream, reposition(true))
    ->  stream_property(Stream, position(Saved)),
        set_stream_position(Stream, '$stream_position'(0, 1, 0, 0)),
        read_string(Stream, Count, _),
        line_count(Stream, Line),
        line_position(Stream, Column),
        set_stream_position(Stream, Saved),
        (   stream_property(Stream, file_name(File))
        ->  Location = file(File, Line, Column, Count)
        ;   Location = stream(Stream, Line, Column, Count)
        )
    ;   Location = Count
    ).

%!  syntax_error(+Error)// is det.
%
%   Raises a syntax error at this point of the input.
syntax_error(Error) -->
    lazy_list_location(Location),
    { throw(error(syntax_error(Error), Location)) }.
