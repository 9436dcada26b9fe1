% Builds words from syllables, then takes them apart again.
% Stresses: the atom table, atom_codes/2, atom_chars/2, atom_concat/3, sub_atom/5, number_codes/2.

rounds(4).
words(30000).

main :-
    rounds(Rounds),
    words(N),
    findall(Score, (between(1, Rounds, _), between(1, N, I), score(I, Score)), Scores),
    mix(Scores, 0, Sum),
    write(text(N, Sum)), nl.

mix([], S, S).
mix([X|Xs], S0, S) :- S1 is (S0 * 31 + X) mod 1000000007, mix(Xs, S1, S).

score(I, Score) :-
    word(I, Word),
    number_codes(I, Digits),
    atom_codes(Suffix, Digits),
    atom_concat(Word, Suffix, Name),
    atom_length(Name, Length),
    findall(Before, sub_atom(Name, Before, _, _, an), Places),
    atom_chars(Word, Letters),
    reverse(Letters, Backwards),
    atom_chars(Mirror, Backwards),
    ( Mirror @< Word -> Order = 1 ; Order = 0 ),
    sub_atom(Name, 1, 1, _, Second),
    char_code(Second, Code),
    atom_concat(Word, Rest, Name),
    atom_codes(Rest, Codes),
    number_codes(Again, Codes),
    mix([Length, Order, Code, Again|Places], 0, Score).

word(0, '') :- !.
word(I, Word) :-
    Digit is I mod 8,
    Higher is I // 8,
    syllable(Digit, Syllable),
    word(Higher, Start),
    atom_concat(Start, Syllable, Word).

syllable(0, an).
syllable(1, ka).
syllable(2, nave).
syllable(3, ni).
syllable(4, ght).
syllable(5, ban).
syllable(6, o).
syllable(7, tru).
