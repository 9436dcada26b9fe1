% The classes of words in the English of knights and knaves. Any word in none of them is a name.
:- module(knights_vocabulary, [is_name/1, is_reserved/1, folk/1, verb/1, spelt/2]).

%!  is_name(+Word) is semidet.
%
%   Word may be a name, or a part of one.
is_name(Word) :-
    atom(Word), sub_atom(Word, 0, 1, _, First), char_type(First, alpha), \+ is_reserved(Word).

%!  is_reserved(+Word) is semidet.
%
%   Word is not taken for a name.
is_reserved(Word) :-
    memberchk(Word, [and, or, nor, but, not, if, then, that, is, are, am, of, the, who, what, both,
                     either, neither, all, none, no, only, exactly, there, named, called, always,
                     never, lie, lies, tell, tells, speak, speaks, say]).
is_reserved(Word) :- pronoun(Word).
is_reserved(Word) :- aside(Word).
is_reserved(Word) :- folk(Word).
is_reserved(Word) :- verb(Word).

pronoun(Word) :-
    memberchk(Word, [it, he, she, we, us, they, them, you, me, him, her, his, my, our, your, their,
                     myself, himself, herself, yourself, this, these, those, one, each, everyone,
                     everybody, someone, somebody, nobody, noone, 'no-one', anyone, anybody, any,
                     some, another, other, others, whoever, nothing, something, everything]).

% These may stand before a comma or a colon, where a name could.
aside(Word) :-
    memberchk(Word, [well, however, yes, actually, honestly, frankly, really, truly, clearly,
                     obviously, certainly, surely, indeed, perhaps, maybe, also, so, now, oh, ok,
                     okay, look, listen, anyway, besides, moreover, therefore, thus, still, sorry,
                     hello, hint, note, clue, fact, question]).

%!  folk(+Word) is semidet.
%
%   Word means a person or people of either role.
folk(Word) :-
    memberchk(Word, [inhabitant, inhabitants, person, people, islander, islanders, native, natives,
                     resident, residents, locals, stranger, strangers, villagers, men, women,
                     friends]).

%!  verb(+Word) is semidet.
%
%   Word means "says".
verb(Word) :-
    memberchk(Word, [says, said, claims, claimed, states, stated, asserts, asserted, declares,
                     declared, remarks, remarked, notes, noted, comments, commented, mentions,
                     mentioned, expresses, expressed, replies, replied, answers, answered, adds,
                     added, insists, insisted, responds, responded, announces, announced, exclaims,
                     exclaimed, whispers, whispered, shouts, shouted]).

%!  spelt(+Word, -Number) is semidet.
%
%   Word is a number below a hundred.
spelt(Word, Number) :-
    Small = [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve,
             thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen],
    (   nth0(Number, Small, Word)
    ->  true
    ;   atom(Word),
        atomic_list_concat([First|Rest], -, Word),
        nth0(Tens, [twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety], First),
        ( Rest = [Last] -> nth0(Units, Small, Last) ; Rest = [], Units = 0 ),
        Number is 20 + 10 * Tens + Units
    ).
