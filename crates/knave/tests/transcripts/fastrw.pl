% Terms as bytes.

copied(Term, Copy) :- fast_term_serialized(Term, Bytes), fast_term_serialized(Copy, Bytes).

?- _Big is -(7^40), copied(f(_X, [a,'[]',[],é|_X], "s", -0.0, -5, 2r3, g(), _Big, _{k: _}), T), arg(8, T, _Big).
   T = f(A,[a,'[]',[],é|A],"s",-0.0,-5,2r3,g(),-6366805760909027985741435139224001,_{k: _}).
?- _X = f(_X, [a|_Y]), _Y = [b|_Y], copied(_X, _Copy), _Copy == _X.
   true.

% Sharing is kept, so this has 2^40 leaves in a few bytes.
doubled(_, Term, Term+Term).
?- numlist(1, 40, _L), foldl(doubled, _L, a, _Vast), fast_term_serialized(_Vast, _Bytes),
   string_length(_Bytes, _N), _N < 400.
   true.

?- tmp_file_stream(binary, _File, _Out), fast_write(_Out, a(1)), fast_write(_Out, "b"), close(_Out),
   open(_File, read, _In, [type(binary)]), fast_read(_In, A), fast_read(_In, B), fast_read(_In, C), close(_In).
   A = a(1), B = "b", C = end_of_file.

?- current_output(_S), fast_term_serialized(f(_S), _).
   permission_error(fast_serialize,blob,_).
?- freeze(_X, fail), fast_term_serialized(f(_X), _).
   type_error(free_of_attvar,_).
?- fast_term_serialized(_, "abc").
   syntax_error(fastrw_magic_expected).

% Damage gives some term or that error, and nothing else.
?- fast_term_serialized(f(_X, [a,"s",1.5|_X], f), _Bytes), string_codes(_Bytes, _Codes),
   forall(( member(_Byte, [0,1,3,4,8,127,255]), select(_, _Codes, _Byte, _Damaged) ),
          catch(fast_term_serialized(_, _Damaged), error(syntax_error(fastrw_magic_expected), _), true)).
   true.
