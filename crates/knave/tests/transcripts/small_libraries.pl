outer(Text) :- inner(Text), nonvar(Text).
inner(Text) :-
    get_prolog_backtrace(2, Backtrace),
    with_output_to(string(Text), print_prolog_backtrace(current_output, Backtrace)),
    nonvar(Text).

?- outer(_Text), split_string(_Text, " :\n", "", _Words),
   _Words = ["","",Inner,"at",_,InnerLine,"","",Outer,"at",_,OuterLine,""].
   Inner = "inner/1", InnerLine = "3", Outer = "outer/1", OuterLine = "1".

?- print_term(f(_X, _Y, _X, 'A b', [a+b,(c, d)]), []).
   outputs("f(A,_,A,'A b',[a+b,(c,d)])").
?- print_term([[1,2,3],[4,5,6]|tail], [right_margin(12)]).
   outputs("[ [1,2,3],\n  [4,5,6]\n| tail\n]").
?- print_term([1,2,3,4|_], [right_margin(4),nl(true)]).
   outputs("[ 1,\n  2,\n  3,\n  4\n| _\n]\n").
?- print_term(key-f(aaaa, bbbb), [right_margin(12)]).
   outputs("key - f(aaaa,\n        bbbb)").

?- open_string("a_b -3 ?! a1 1a\nNext", _In), set_input(_In),
   readln(First), readln(Second, Last, _, _, lowercase), close(_In).
   First = [a_b,-,3,?,!,a1,1,a], Second = [next], Last = end_of_file.

?- trie_new(_T), trie_insert(_T, f(_), 1), trie_lookup(_T, f(_), V), \+ trie_lookup(_T, f(a), _),
   \+ trie_insert(_T, f(_), 1), trie_insert(_T, f(_), 2).
   permission_error(modify, trie_key, f(_)).
?- trie_new(_T), trie_new(_U), trie_insert(_T, a, 1), trie_insert(_U, a, 2), trie_insert(_T, b, 3),
   trie_delete(_T, b, Deleted), trie_gen(_T, Key, Value).
   Deleted = 3, Key = a, Value = 1.
?- trie_new(_T), trie_destroy(_T), trie_lookup(_T, a, _).
   existence_error(trie, _).

?- comma_list(_, []).
   false.
?- most_general_goal(m:f(a), General).
   General = m:f(_).
?- is_alpha(0'a), \+ is_alpha(0'_), \+ is_alpha(0'1), upper_lower(Upper, 0'q).
   Upper = 0'Q.
?- leash(sideways).
   domain_error(debug_port, sideways).

?- string_lines("ab\n", ["ab",""]).
   true.
?- is_most_general_term([_|_]).
   false.
?- numbervars(f(_, _X, _X), 0, End, [singletons]).
   End = 1.
?- numbervars(f(_), 0, _, [singletons(42)]).
   type_error(bool, 42).
?- current_prolog_flag(occurs_check, error).
   false.
?- set_prolog_flag(char_conversion, true).
   permission_error(modify, flag, char_conversion).
?- tmp_file_stream(_File, _Out, [extension(txt)]), close(_Out), file_name_extension(_, Ending, _File).
   Ending = txt.
?- with_output_to(string(Text),
                  ( set_stream(current_output, tty(true)), ansi_format([bold], "~w", [a]) )).
   Text = "\e[1ma\e[0m".

?- tokenize_atom("it's 12ab a_b 1.e 3-4 +4 1e3 .5 é1 99999999999999999999", Tokens).
   Tokens = [it,'\'',s,12,ab,a,'_',b,1,'.',e,3,-4,+,4,1000.0,'.',5,é1,99999999999999999999].
?- tokenize_atom(" ", Tokens).
   Tokens = [].
?- identifier_parts('abCD_e-fGh', Words), join_identifier_parts('One_Two', Words, Name).
   Words = [ab,'CD',e,f,gh], Name = 'Ab_CD_E_F_Gh'.
?- oset_power([a,b,c], Subsets).
   Subsets = [[],[a],[a,b],[a,b,c],[a,c],[b],[b,c],[c]].
?- push_operators([op(200, xfy, =@=)]), push_op(0, xfx, =@=), pop_operators, current_op(Priority, Type, =@=).
   Priority = 700, Type = xfx.
?- catch(with_output_to(string(_), throw(oops), [capture([user_output])]), oops, true),
   stream_property(_Out, alias(user_output)), stream_property(_Out, file_no(Number)).
   Number = 1.
?- open_string("9\nx\n 2\n", _In), current_input(_Old),
   setup_call_cleanup(set_input(_In), with_output_to(string(_), menu(side, [item(w, white),item(b, black)], Choice)),
                      set_input(_Old)).
   Choice = b.
?- open(wide, write, _Out, [encoding(wchar_t)]), write(_Out, "a😀"), close(_Out), size_file(wide, Size),
   read_file_to_string(wide, Text, [encoding(wchar_t)]).
   Size = 8, Text = "a😀".

% A program's own predicate is meant, whether or not the library has been used.
listen(to, music).
check :- write(own).
concert :- forall(listen(_, _), true).

?- listen(Word, What), check.
   Word = to, What = music, outputs("own").
?- setting(_, _) ; assertz(setting(a, b)), setting(Key, _).
   Key = a.

?- with_output_to(string(_Text), explain(listen/2)), sub_string(_Text, _, _, _, "called by the 1-st clause of concert/0").
   true.

unfinished :- not_written_yet(1).

?- with_output_to(string(_Text), list_undefined, [capture([user_error])]),
   once(sub_string(_Text, _, _, _, "not_written_yet/1")).
   true.
