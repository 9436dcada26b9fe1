% Cuts the text of a puzzle into the words that library(knights_grammar) reads.
:- module(knights_words, [puzzle_words/3]).

:- use_module(library(knights_grammar)).
:- use_module(library(knights_vocabulary)).

%!  puzzle_words(+Text, -Roles, -Tokens) is det.
%
%   Tokens are Word-at(Line, Start, End, Spelling). Roles is Truthful-Lying, what the text calls one
%   of each. A name of several words is one token.
puzzle_words(Text, Truthful-Lying, Tokens) :-
    string_chars(Text, Characters),
    tokens(Characters, 1, 0, Plain),
    pairs_keys(Plain, Words),
    role_words(Words, knight, Truthful, Knights),
    role_words(Words, knave, Lying, Knaves),
    append(Knights, Knaves, Lexicon),
    maplist(classified(Lexicon), Plain, Classified),
    pairs_keys(Classified, Classes),
    findall(Name, ( titled_name(Classes, Name) ; long_name(Classified, Classes, Name) ), Names),
    sort(0, @>, Names, LongestFirst),
    joined(Classified, LongestFirst, Tokens).

tokens([], _, _, []).
tokens([Character|Characters], Line, Start, Tokens) :-
    (   char_type(Character, alnum)
    ->  word_rest(Characters, Letters, Rest),
        atom_chars(Spelling, [Character|Letters]),
        downcase_atom(Spelling, Lower),
        atom_length(Spelling, Length),
        End is Start + Length,
        word(Lower, at(Line, Start, End, Spelling), Rest, Tokens)
    ;   End is Start + 1,
        (   Character == '\n'
        ->  Next is Line + 1, tokens(Characters, Next, End, Tokens)
        ;   is_space(Character)
        ->  tokens(Characters, Line, End, Tokens)
        ;   mark(Character, Mark),
            Tokens = [Mark-at(Line, Start, End, Character)|More],
            tokens(Characters, Line, End, More)
        )
    ).

word_rest([Character|Characters], [Character|Letters], Rest) :-
    ( char_type(Character, csym) ; is_accent(Character) ),
    !,
    word_rest(Characters, Letters, Rest).
word_rest([Inner, Next|Characters], [Plain, Next|Letters], Rest) :-
    memberchk(Inner-Plain, ['\''-'\'', '’'-'\'', (-)-(-)]),
    char_type(Next, alnum),
    !,
    word_rest(Characters, Letters, Rest).
word_rest(Rest, [], Rest).

is_accent(Character) :- char_code(Character, Code), between(0x300, 0x36F, Code).

is_space(Character) :-
    ( char_type(Character, space) -> true ; memberchk(Character, ['\u00A0', '\uFEFF']) ).

mark(Character, Mark) :-
    (   sub_atom('"\'`“”‘’„«»', _, _, _, Character) -> Mark = '"'
    ;   sub_atom('–—', _, _, _, Character) -> Mark = (-)
    ;   Mark = Character
    ).

word(Word, at(Line, Start, End, Spelling), Characters, Tokens) :-
    (   title(Word), Characters = ['.'|Rest]
    ->  atom_concat(Spelling, '.', Title),
        Next is End + 1,
        Tokens = [Word-at(Line, Start, Next, Title)|More],
        tokens(Rest, Line, Next, More)
    ;   (   contraction(Ending, Long), atom_concat(Stem, Ending, Word)
        ->  atom_length(Stem, Length),
            sub_atom(Spelling, 0, Length, _, Short),
            Tokens = [Stem-at(Line, Start, End, Short), Long-at(Line, Start, End, Long)|More]
        ;   atom_number(Word, Number), integer(Number)
        ->  Tokens = [Number-at(Line, Start, End, Spelling)|More]
        ;   Tokens = [Word-at(Line, Start, End, Spelling)|More]
        ),
        tokens(Characters, Line, End, More)
    ).

title(Word) :- memberchk(Word, [mr, mrs, ms, dr, prof]).

contraction('\'s', is).
contraction('\'m', am).
contraction('\'re', are).
contraction('n\'t', not).

% Lexicon has the Word-Class pairs for a Role, which the text may have renamed.
role_words(Words, Role, One, Lexicon) :-
    (   declared(Words, Role, Word)
    ->  true
    ;   member(Role-Word, [knight-'truth-teller', knave-liar]),
        \+ ( member(Usual, [knight, knights, knave, knaves]), memberchk(Usual, Words) ),
        ( memberchk('truth-teller', Words) ; memberchk('truth-tellers', Words) )
    ->  true
    ;   Word = Role
    ),
    (   plural(One, Word), memberchk(One, Words) -> true      % The text itself tells.
    ;   plural(One, Word) -> true
    ;   One = Word
    ),
    findall(Many-many(Role), plural(One, Many), Plurals),
    Lexicon = [One-one(Role)|Plurals].

% A sentence may also say that a person lies, so a role is plural or has an article.
declared(Words, Role, Word) :-
    append(_, [Before, Word|After], ['.'|Words]),
    atom(Word),
    ( After = [Next|_], memberchk(Next, [always, never, only, who, ',', tell, lie]) -> true ),
    \+ is_reserved(Word),
    phrase(nature(Word, Role), [Word|After], Rest),
    (   memberchk(Before, [a, an])
    ->  true
    ;   plural(_, Word),
        append(Verb, Rest, After),
        member(Plural, [tell, speak, lie]),
        memberchk(Plural, Verb)
    ).

% plural(?One, ?Many), with one of them known: the likeliest first.
plural(One, Many) :-
    member(Ending-Endings, [y-ies, lf-lves, ief-ieves, man-men, ch-ches, sh-shes, ss-sses, x-xes,
                            ero-eroes, ''-s, ''-es]),
    (   atom(One)
    ->  atom_concat(Stem, Ending, One), atom_concat(Stem, Endings, Many)
    ;   atom_concat(Stem, Endings, Many), atom_concat(Stem, Ending, One)
    ).

classified(Lexicon, Word-At, Class-At) :-
    ( memberchk(Word-Known, Lexicon) -> Class = Known ; Class = Word ).

% As in "Dr Who" or "Person 7".
titled_name(Words, [First, Second]) :-
    nextto(First, Second, Words),
    atomic(Second),
    (   title(First)
    ->  \+ is_reserved(Second)
    ;   memberchk(First, [person, inhabitant, islander, native]),
        ( integer(Second) -> true ; atom_length(Second, 1), char_type(Second, alpha) )
    ).

% A name of several words in an introduction. Unless it is written as a name is, on one line and
% with capitals like the first, it is more likely a description or the start of another sentence.
long_name(Tokens, Words, Name) :-
    append(_, [Before|Rest], ['.'|Words]),
    memberchk(Before, ['.', !, ?]),
    once(phrase(( introduction([cast(Names)|_]), ['.'] ), Rest, _)),
    member(Name, Names),
    Name = [_, _|_],
    \+ ( member(Word, Name), spelt(Word, _) ),
    same_length(Rest, Own),
    once(append(_, Own, Tokens)),
    Names = [Leader|_],
    places(Own, Leader, [Model|_]),
    places(Own, Name, [First|Places]),
    last(Places, Last),
    arg(1, First, Line), arg(1, Last, Line),
    maplist(letter_case, [Model, First, Last], [Case, Case, Case]).

places(Tokens, Name, Places) :-
    pairs_keys_values(Parts, Name, Places),
    once(( append(_, Rest, Tokens), append(Parts, _, Rest) )).

letter_case(at(_, _, _, Spelling), Case) :-
    ( downcase_atom(Spelling, Spelling) -> Case = lower ; Case = upper ).

joined([], _, []).
joined([Token|Tokens], Names, [First|Others]) :-
    (   Token = Opening-_,
        Name = [Opening|_],
        member(Name, Names),
        pairs_keys_values(Parts, Name, Places),
        append(Parts, Rest, [Token|Tokens])
    ->  atomic_list_concat(Name, ' ', Word),
        maplist(arg(4), Places, Spellings),
        atomic_list_concat(Spellings, ' ', Spelling),
        Places = [at(Line, Start, _, _)|_],
        last(Places, at(_, _, End, _)),
        First = Word-at(Line, Start, End, Spelling)
    ;   First = Token, Rest = Tokens
    ),
    joined(Rest, Names, Others).
