% The English of knights and knaves, as a grammar.
%
% It reads lower-case words and punctuation. The words for the two roles have become one(Role) and
% many(Role), and contractions are spelt out.
%
% A sentence means a list of items: cast(Names), heads(Count) or fact(Claim). A claim is a statement
% of library(knights), or has one of these, which library(knights_english) resolves later:
%
%     count(Quantity, Group, Role)   Group is a list of names, `everyone`, `pair` or others(Name)
%     alike(Group)                   all have one role
%     likewise(Name)                 as in "so is Bob": Name has the role mentioned last
%
% Where English allows two readings the grammar gives both, so that the reader can object.
:- module(knights_grammar, [sentence//1, introduction//1, nature//2, is_reserved/1]).

:- use_module(library(knights)).

%!  sentence(-Items)// is nondet.
%
%   One sentence, without its full stop.
sentence(Items) --> introduction(Items).
sentence([]) --> ( setting ; natures ; question ).
sentence(Items) --> attributions(Items).
sentence([fact(Claim)]) -->
    optional([[you, know, that], [it, is, known, that]]), \+ speech, claim(nobody, Claim).

% Phrases are given as lists of alternatives.
one_of(Phrases) --> { member(Words, Phrases) }, words(Words).
optional(Phrases) --> ( [] ; one_of(Phrases) ).

words([]) --> [].
words([Word|Words]) --> [Word], words(Words).

comma --> ( [] ; [','] ).

% The scene.

%!  introduction(-Items)// is nondet.
%
%   A sentence that lists the people. Each name is a list of words.
introduction([cast(Names)|Heads]) -->
    optional([[one, day], [there], [here], [now], [on, the, island], [on, this, island]]), comma,
    one_of([[you, meet], [you, met], [we, meet], [i, meet], [you, encounter], [you, see],
            [you, come, across], [you, are, approached, by], [there, are], [there, is]]),
    (   { Heads = [] }
    ;   head_count(Heads), one_of([[:], [','], [-], [named], [called], [',', named], []])
    ),
    listed(full_name, and, Names).
introduction([cast(Names)]) -->
    one_of([[the, people, are], [the, inhabitants, are], [their, names, are], [people, :]]),
    listed(full_name, and, Names).
introduction(Heads) --> one_of([[you, meet], [you, encounter], [there, are]]), head_count(Heads).

head_count([heads(Count)]) -->
    ( number(Count) ; article, { Count = 1 } ), folk, optional([[of, the, island]]).

folk --> optional([[native], [local]]), [Word], { folk(Word) }.

folk(Word) :-
    memberchk(Word, [inhabitant, inhabitants, person, people, islander, islanders, native, natives,
                     resident, residents, locals, stranger, strangers, villagers, men, women]).

full_name([Word|Words]) --> [Word], { is_name(Word) }, ( { Words = [] } ; full_name(Words) ).

setting --> home, kind, comma, [and], kind.
setting -->
    one_of([[each], [everyone], [everybody], [each, one], [each, of, them], [each, person],
            [every, inhabitant], [each, inhabitant], [every, person]]),
    [is], optional([[either]]), role(Role), [or], role(Other), { Role \== Other }.

home -->
    determiner, land, one_of([[is, inhabited], [is, populated]]),
    one_of([[by], [only, by], [by, only]]).
home -->
    one_of([[on], [in]]), determiner, land, comma,
    one_of([[there, are], [there, live], [live]]), optional([[only]]).
home --> one_of([[you, are, on], [you, visit], [you, arrive, on]]), determiner, land, [of].

determiner -->
    one_of([[a], [an], [the], [this]]), optional([[very, special], [special], [certain], [remote]]).

land --> one_of([[island], [land], [village], [town], [country]]).

kind --> [many(Role)], ( [] ; comma, [who], habit(Role) ).

natures --> nature(Word, Role), { Word = many(Role) ; Word = one(Role) }, ( [] ; joiner, natures ).

%!  nature(-Word, -Role)// is nondet.
%
%   Says that those called Word are the truth-tellers or the liars.
nature(Word, Role) -->
    optional([[a], [an], [the], [all]]), [Word], ( [] ; comma, [who] ), habit(Role).

habit(Role) --> ( [always] ; [only] ; [] ), telling(Role).
habit(Role) --> [never], telling(Other), { opposite(Other, Role) }.

telling(knight) -->
    one_of([[tell, the, truth], [tells, the, truth], [speak, the, truth], [speaks, the, truth]]).
telling(knave) --> one_of([[lie], [lies], [tell, lies], [tells, lies]]).

opposite(knight, knave).
opposite(knave, knight).

question -->
    optional([[so], [now], [then]]), comma,
    optional([[can, you, determine], [can, you, tell], [can, you, work, out], [determine], [find]]),
    listed(asking, and, _).

asking(_) -->
    one_of([[who], [which]]), be, ( any_role(_) ; [the], ( [one(_)] ; [many(_)] ) ).
asking(_) --> one_of([[who, is, what], [who, is, who], [who, is, which], [which, is, which]]).
asking(_) --> [who], one_of([[is, lying], [lies], [is, telling, the, truth], [tells, the, truth]]).
asking(_) --> [what], one_of([[is], [are]]), ( listed(name, and, _) ; one_of([[they], [each]]) ).
asking(_) --> [what], listed(name, and, _), one_of([[is], [are]]).
asking(_) --> [is], name(_), role(_), [or], role(_).

% Who says what.

attributions(Items) -->
    attribution(Speaker, Claims),
    { findall(fact(Speaker says Claim), member(Claim, Claims), Facts) },
    ( { Items = Facts } ; joiner, attributions(Rest), { append(Facts, Rest, Items) } ).
attributions([]) -->
    name(_),
    one_of([[says, nothing], [said, nothing], [is, silent], [stays, silent], [remains, silent],
            [does, not, speak], [does, not, say, anything]]).

joiner --> ( [;] ; [','] ; comma, one_of([[and], [but], [while], [whereas]]) ).

attribution(Speaker, Claims) -->
    lead_in(Speaker), optional([[','], [:]]), quotation(Speaker, Claims).
attribution(Speaker, [Claim]) --> lead_in(Speaker), optional([[','], [:]]), claim(Speaker, Claim).
attribution(Speaker, [Claim]) -->
    name(Speaker), verb, [that], reported(Speaker), claim(nobody, Claim).
attribution(Speaker, [[S, T|Others]]) -->
    name(Speaker), verb, listed(that_clause(nobody), and, [S, T|Others]).
attribution(Speaker, Claims) -->
    quotation(Speaker, Claims), comma,
    ( [-], name(Speaker) ; name(Speaker), verb ; verb, name(Speaker) ).

lead_in(Speaker) -->
    optional([[then], [finally], [next], [first]]), comma, name(Speaker), verb, reported(Speaker).
lead_in(Speaker) --> name(Speaker), [:].
lead_in(Speaker) --> one_of([[according, to], [in, a, statement, by]]), name(Speaker).
lead_in(Speaker) --> [in], name(Speaker), one_of([[is, words], ['"', words]]).
lead_in(Speaker) --> [as], name(Speaker), one_of([[put, it], [puts, it]]).

speech --> name(_), verb.

verb --> [Word], { verb(Word) }.
verb -->
    one_of([[tells, you], [told, you], [tells, us], [told, us],
            [was, heard, saying], [says, to, you]]).

verb(Word) :-
    memberchk(Word, [says, said, claims, claimed, states, stated, asserts, asserted, declares,
                     declared, remarks, remarked, notes, noted, comments, commented, mentions,
                     mentioned, expresses, expressed, replies, replied, answers, answered, adds,
                     added, insists, insisted, responds, responded, announces, announced, exclaims,
                     exclaimed, whispers, whispered, shouts, shouted]).

% "Ann says that she ..." is about Ann.
reported(Speaker, [Pronoun|Words], [Speaker|Words]) :- memberchk(Pronoun, [he, she]), !.
reported(_, Words, Words).

% Each sentence of a quotation is a claim of its own.
quotation(Speaker, Claims) --> ['"'], quoted(Speaker, Claims), optional([['.'], [','], [!]]), ['"'].

quoted(Speaker, [Claim|Claims]) -->
    claim(Speaker, Claim),
    ( { Claims = [] } ; one_of([['.'], [!]]), quoted(Speaker, Claims) ).

% Claims. Me is who "I" is, or `nobody`.

claim(Me, Claim) --> disjunction(Me, First), condition(Me, First, Claim).
claim(Me, if If then Then) -->
    [if], claim(Me, If), one_of([[then], [',', then], [',']]), claim(Me, Then).

condition(_, Claim, Claim) --> [].
condition(Me, S, Claim) --> comma, conditional(S, T, Claim), disjunction(Me, T).
condition(_, S or T, not (S iff T)) --> comma, [but, not, both], { T \= (_ or _) }.

conditional(S, T, S iff T) -->
    one_of([[if, and, only, if], [iff], [exactly, when], [just, in, case]]).
conditional(S, T, if S then T) --> [only, if].
conditional(S, T, if T then S) --> [if].
conditional(S, T, S or T) --> [unless].

disjunction(Me, Claim) --> conjunction(Me, First), continued(or, conjunction(Me), First, Claim).
conjunction(Me, Claim) --> simple(Me, First), continued(and, simple(Me), First, Claim).

continued(_, _, Claim, Claim) --> [].
continued(Word, Part, First, Claim) -->
    link(Word), call(Part, Second), continued(Word, Part, Second, Rest),
    { Claim =.. [Word, First, Rest] }.
continued(Word, Part, First, Claim) -->
    [','], simple_list(Part, Word, Rest),
    { Claim =.. [Word, First, Rest] }.

% The rest of "P, Q and R".
simple_list(Part, Word, Claim) -->
    \+ speech, call(Part, First),
    ( link(Word), call(Part, Rest) ; [','], simple_list(Part, Word, Rest) ),
    { Claim =.. [Word, First, Rest] }.

% After a comma, "and Bob says" starts a statement of Bob's own.
link(Word) --> ( connective(Word) ; [','], connective(Word), \+ speech ).

connective(or) --> [or], optional([[else]]).
connective(and) --> ( [and] ; [but] ).

simple(Me, Claim) --> bracketed(Me, Claim).
simple(Me, Claim) --> subject_claim(Me, Claim).
simple(Me, not Claim) -->
    one_of([[it, is, false, that], [it, is, not, the, case, that], [it, is, not, true, that]]),
    scope(Me, Claim).
simple(Me, Claim) --> one_of([[it, is, true, that], [it, is, the, case, that]]), scope(Me, Claim).
simple(Me, Claim) -->
    [only], role(Role), could_say, [that], all_that_follows(Me, Said),
    { Role == knight -> Claim = Said ; Claim = (not Said) }.
simple(Me, Speaker says Claim) -->
    person(Me, Speaker), ( verb ; could_say ),
    (   optional([[that]]), reported(Speaker), all_that_follows(Me, Claim)
    ;   optional([[','], [:]]), quotation(Speaker, [Claim])
    ).
simple(Me, S or T) --> [either], conjunction(Me, S), link(or), disjunction(Me, T).
simple(Me, S and T) --> [both], simple(Me, S), [and], simple(Me, T).
simple(Me, not (S or T)) --> [neither], simple(Me, S), comma, [nor], simple(Me, T).
simple(Me, Claims) --> [i, know], listed(that_clause(Me), and, Claims).
simple(Me, Claim) -->
    quantity(Quantity), [of, the, following], optional([[statements]]), be, [true],
    optional([[:], [',']]),
    ( listed(that_clause(Me), or, Claims) ; listed(that_clause(Me), and, Claims) ),
    { Claims = [_, _|_], Quantity =.. [Name, Count], Claim =.. [Name, Count, Claims] }.
simple(Me, likewise(Person)) --> [so], one_of([[is], [am]]), person(Me, Person).

bracketed(Me, Claim) --> ['('], claim(Me, Claim), [')'].

% Without brackets, "it is false that P and Q" has two readings.
scope(Me, Claim) --> ( \+ ['('] -> claim(Me, Claim) ; bracketed(Me, Claim) ).

% What is said takes in all that follows, as `says` binds loosest.
all_that_follows(Me, Claim) -->
    claim(Me, Claim),
    \+ ( ( link(_) ; comma, conditional(_, _, _) ), \+ [that] ).

that_clause(Me, Claim) --> [that], claim(Me, Claim).

could_say --> one_of([[could], [would], [can], [might]]), one_of([[say], [claim], [tell, you]]).

subject_claim(Me, Claim) --> person_is(Me, Person), description(Me, Person, Claim).
subject_claim(Me, Person is a Role) --> person(Me, Person), habit(Role).
subject_claim(Me, Claim) --> plural(Me, Group), [are], descriptions(Group, Claim).
subject_claim(Me, count(Quantity, Group, Role)) -->
    counted(Me, Quantity, Group), be, any_role(Role).
subject_claim(Me, Claim) -->
    one_of([[there, is], [there, are]]), quantity(Quantity), ( [one(Role)] ; [many(Role)] ),
    ( [among], group(Me, Group) ; [here], { Group = everyone } ),
    { Claim = count(Quantity, Group, Role) }.

person_is(Me, Me) --> [i, am], { Me \== nobody }.
person_is(_, Person) --> name(Person), [is].

description(_, Person, Person is a Role) --> role(Role).
description(_, Person, not Person is a Role) --> [not], role(Role).
description(_, Person, Person is a Role or Person is a Other) -->
    optional([[either]]), role(Role), [or], role(Other).
description(_, Person, likewise(Person)) --> one_of([[too], [also], [one, too], [as, well]]).
description(_, Person, not likewise(Person)) --> [not].
description(Me, Person, alike([Person, Other])) --> same, [as], person(Me, Other).
description(Me, Person, not alike([Person, Other])) -->
    ( [not], same, [as] ; different, one_of([[from], [than], [to]]) ), person(Me, Other).
description(_, Person, Person is a Role and count(exactly(0), others(Person), Role)) -->
    [the, only, one(Role)], optional([[here], [among, us]]).

descriptions(Group, count(all, Group, Role)) --> roles(Role).
descriptions(Group, count(exactly(0), Group, Role)) --> [not], roles(Role).
descriptions(Group, Claim) -->
    ( every(Group, Claim) ; [not], every(Group, Not), { Claim = (not Not) } ).
descriptions(Group, S or T) --> optional([[either]]), every(Group, S), [or], every(Group, T).
descriptions(Group, alike(Group)) --> optional([[all], [both]]), same.
descriptions(Group, not alike(Group)) --> [not], optional([[all], [both]]), same.
descriptions(Group, not alike(Pair)) --> different, { pair(Group, Pair) }.

every(Group, count(all, Group, Role)) --> [all], roles(Role).
every(Group, count(all, Pair, Role)) --> [both], roles(Role), { pair(Group, Pair) }.

pair(everyone, pair).
pair(pair, pair).
pair([A, B], [A, B]).

same --> ( optional([[of]]), [the, same], optional([[kind], [type], [sort]]) ; [alike] ).
different -->
    optional([[of], [a], [of, a]]), one_of([[different], [opposite]]),
    optional([[kind], [kinds], [type], [types], [sorts]]).

counted(Me, Quantity, Group) --> quantity(Quantity), one_of([[of], [among]]), group(Me, Group).
counted(Me, Quantity, Group) -->
    one_of([[of], [among]]), group(Me, Group), comma, quantity(Quantity).
counted(Me, all, Group) --> [all, of], group(Me, Group).
counted(Me, Quantity, Pair) -->
    ( [both], { Quantity = all } ; [neither], { Quantity = exactly(0) } ),
    [of], group(Me, Group), { pair(Group, Pair) }.
counted(Me, all, [A, B]) --> [both], person(Me, A), [and], person(Me, B).
counted(Me, exactly(0), [A|Others]) -->
    [neither], person(Me, A), comma, [nor], listed(person(Me), nor, Others).
counted(Me, at_least(1), [A, B|Others]) -->
    optional([[either]]), listed(person(Me), or, [A, B|Others]).
counted(_, Quantity, everyone) -->
    [Word], { memberchk(Word-Quantity, [everyone-all, everybody-all, someone-at_least(1),
                                        somebody-at_least(1), nobody-exactly(0)]) },
    optional([[here]]).

% A bare number may be a lower bound or the whole count.
quantity(exactly(Count)) --> one_of([[exactly], [only], [just], [precisely], []]), number(Count).
quantity(at_least(Count)) --> one_of([[at, least], []]), number(Count).
quantity(at_most(Count)) --> one_of([[at, most], [no, more, than]]), number(Count).
quantity(at_least(Least)) --> [more, than], number(Count), { Least is Count + 1 }.
quantity(at_most(Most)) -->
    one_of([[fewer, than], [less, than]]), number(Count), { Most is Count - 1 }.
quantity(at_least(1)) --> [some].
quantity(exactly(0)) --> ( [none] ; [no] ).

plural(_, everyone) --> one_of([[we], [they]]).
plural(Me, [A, B|Others]) --> listed(person(Me), and, [A, B|Others]).
plural(Me, others(Me)) --> [the, others], { Me \== nobody }.

group(_, everyone) --> one_of([[us], [them]]).
group(_, pair) --> one_of([[us, two], [the, two, of, us], [the, two, of, them]]).
group(Me, Group) --> \+ one_of([[we], [they]]), plural(Me, Group).

be --> one_of([[is], [are], [am]]).

any_role(Role) --> ( role(Role) ; roles(Role) ).

role(Role) --> article, [one(Role)].
role(knave) --> article, [liar].
role(Role) --> manner(Role).
roles(Role) --> [many(Role)].
roles(knave) --> [liars].
roles(Role) --> manner(Role).

manner(knave) --> [lying].
manner(knight) --> one_of([[telling, the, truth], [truthful]]).

article --> ( [a] ; [an] ).

person(Me, Me) --> one_of([[i], [me], [myself]]), { Me \== nobody }.
person(_, Name) --> name(Name).

name(Name) --> [Name], { is_name(Name) }.

is_name(Word) :-
    atom(Word), sub_atom(Word, 0, 1, _, First), char_type(First, alpha), \+ is_reserved(Word).

%!  is_reserved(+Word) is semidet.
%
%   Word is not taken for a name.
is_reserved(Word) :-
    memberchk(Word, [and, or, nor, but, not, if, then, that, is, are, am, of, the, who, what, both,
                     either, neither, all, none, no, only, exactly, it, he, she, we, us, they, them,
                     you, me, myself, this, there, one, each, everyone, everybody, someone,
                     somebody, nobody, anyone, nothing, named, called]).
is_reserved(Word) :- folk(Word).

% Items, the last two of them joined by Word.
listed(Item, Word, [First|Others]) --> call(Item, First), others(Item, Word, Others).

others(_, _, []) --> [].
others(Item, Word, [Next|Others]) -->
    ( [','] ; comma, [Word] ), call(Item, Next), others(Item, Word, Others).

number(Number) --> [Number], { integer(Number) }.
number(Number) --> [Word], { spelt(Word, Number) }.
number(Number) -->
    [Word, hundred],
    { spelt(Word, Hundreds) },
    ( { Rest = 0 } ; optional([[and]]), [Last], { spelt(Last, Rest) } ),
    { Number is 100 * Hundreds + Rest }.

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
