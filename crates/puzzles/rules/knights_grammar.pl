% The English of knights and knaves, as a grammar.
%
% It reads lower-case words and punctuation. The words for the two roles have become one(Role) and
% many(Role), and contractions are spelt out.
%
% A sentence means a list of items: cast(Names), heads(Count), mentions(Names), fact(Claim), or
% `bare` beside a fact that has no source. A claim is a statement of library(knights), or has one of
% these, which library(knights_english) resolves later:
%
%     count(Quantity, Group, Role)   Group is a list of names, `everyone`, `they`, others(Name)
%                                    or sized(Count, Group)
%     alike(Group)                   all have one role
%     likewise(Name)                 as in "so is Bob": Name has the role mentioned last
%
% Where English allows two readings the grammar gives both, so that the reader can object.
:- module(knights_grammar, [sentence//1, introduction//1, nature//2, unquoted_speech//0]).

:- use_module(library(knights)).
:- use_module(library(knights_vocabulary)).

%!  sentence(-Items)// is nondet.
%
%   One sentence, without its full stop.
sentence(Items) --> label, content(Items).

content(Items) --> introduction(Items).
content([]) --> ( setting ; natures ).
content([mentions(Names)]) --> question(Names).
content(Items) --> attributions(Items).
content([bare, fact(Claim)]) --> \+ speech, claim(nobody, Claim).
content([fact(Claim)]) --> one_of([[you, know, that], [it, is, known, that]]), claim(nobody, Claim).

label --> optional([[-], [*], ['•']]).
label --> optional([['(']]), [Number], { integer(Number) }, one_of([['.'], [')']]).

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

habit(Role) --> habit(_, Role).

% Form is `third` for "lies", and `plain` for "lie".
habit(Form, Role) --> ( [always] ; [only] ; [] ), telling(Form, Role).
habit(Form, Role) --> [never], telling(Form, Other), { opposite(Other, Role) }.

telling(plain, knight) --> one_of([[tell, the, truth], [speak, the, truth]]).
telling(third, knight) --> one_of([[tells, the, truth], [speaks, the, truth]]).
telling(plain, knave) --> one_of([[lie], [tell, lies]]).
telling(third, knave) --> one_of([[lies], [tells, lies]]).

opposite(knight, knave).
opposite(knave, knight).

question(Names) -->
    optional([[so], [now], [then]]), comma,
    optional([[can, you, determine], [can, you, tell], [can, you, work, out], [determine], [find]]),
    listed(asking, and, Lists),
    { append(Lists, Names) }.

asking([]) -->
    one_of([[who], [which]]), be, ( any_role(_) ; [the], ( [one(_)] ; [many(_)] ) ).
asking([]) --> one_of([[who, is, what], [who, is, who], [who, is, which], [which, is, which]]).
asking([]) --> [who], one_of([[is, lying], [lies], [is, telling, the, truth], [tells, the, truth]]).
asking([]) --> [what], one_of([[is], [are]]), one_of([[they], [each]]).
asking(Names) --> [what], one_of([[is], [are]]), listed(name, and, Names).
asking(Names) --> [what], listed(name, and, Names), one_of([[is], [are]]).
asking([Name]) --> [is], name(Name), role(_), [or], role(_).

% Who says what.

attributions(Items) -->
    turn(First), ( { Items = First } ; joiner, attributions(Rest), { append(First, Rest, Items) } ).

turn(Facts) --> attribution(Speaker, Claims), { said(Speaker, Claims, Facts) }.
turn(Facts) -->
    speakers(Speakers), one_of([[say], [said], [claim], [claimed], [tell, you]]),
    chorus(Speakers, Lists), { append(Lists, Facts) }.
turn([mentions(Names)]) -->
    ( name(Name), { Names = [Name] } ; speakers(Names) ),
    (   one_of([[says], [say], [said]]), [nothing]
    ;   one_of([[is], [are], [stays], [stay], [remains], [remain]]), [silent]
    ;   one_of([[does], [do]]), [not], one_of([[speak], [say, anything]])
    ).

said(Speaker, Claims, Facts) :- findall(fact(Speaker says Claim), member(Claim, Claims), Facts).

speakers(Names) -->
    optional([[both]]), several(name, and, Names), optional([[both], [each], [all]]).

% The same words are read once for each speaker, whose "I" they then have.
chorus(Speakers, Lists, Words, Rest) :- maplist(voice(Words, Rest), Speakers, Lists).

voice(Words, Rest, Speaker, Facts) :-
    voiced(Speaker, Claims, Words, Rest), said(Speaker, Claims, Facts).

voiced(Speaker, Claims) --> direct_speech(Speaker, Claims).
voiced(_, [Claim]) --> no_pronoun(that_clause(nobody, Claim)).

%!  unquoted_speech// is nondet.
%
%   The start of a sentence like `Ann: Bob is a knave`, whose speech may go on into the next.
unquoted_speech --> label, lead_in(_), \+ [that], \+ has_quotation.

has_quotation(Words, Words) :- memberchk('"', Words).

joiner --> ( [;] ; [','] ; comma, one_of([[and], [but], [while], [whereas]]) ).

attribution(Speaker, Claims) --> lead_in(Speaker), direct_speech(Speaker, Claims).
attribution(Speaker, [Claim]) -->
    lead_in(Speaker), optional([[','], [:]]), no_pronoun(claim(Speaker, Claim)).
attribution(Speaker, [Claim]) -->
    name(Speaker), verb, [that], reported(Speaker), no_pronoun(claim(nobody, Claim)).
attribution(Speaker, [[S, T|Others]]) -->
    name(Speaker), verb, no_pronoun(listed(that_clause(nobody), and, [S, T|Others])).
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

% "Ann says that she ..." is about Ann.
reported(Speaker, [Pronoun|Words], [Speaker|Words]) :- memberchk(Pronoun, [he, she]), !.
reported(_, Words, Words).

% Any later "he" or "she" in a report could be either of two speakers.
no_pronoun(Part, Words, Rest) :- call(Part, Words, Rest), \+ has_pronoun(Words, Rest).

has_pronoun(Words, Rest) :-
    \+ same_term(Words, Rest),
    Words = [Word|Later],
    ( memberchk(Word, [he, she]) -> true ; has_pronoun(Later, Rest) ).

direct_speech(Speaker, Claims) --> optional([[','], [:], [that]]), quotation(Speaker, Claims).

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
condition(_, count(at_least(1), [A, B], Role), count(exactly(1), [A, B], Role)) -->
    comma, [but, not, both].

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
    (   optional([[that]]), reported(Speaker), no_pronoun(all_that_follows(Me, Claim))
    ;   direct_speech(Speaker, [Claim])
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
subject_claim(Me, Me is a Role) --> [i], { Me \== nobody }, habit(plain, Role).
subject_claim(_, Person is a Role) --> name(Person), habit(third, Role).
subject_claim(Me, not count(all, Group, Role)) -->
    [not], counted(Me, all, Group), be, any_role(Role).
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

pair(Group, Pair) :- ( is_list(Group) -> Group = [_, _], Pair = Group ; Pair = sized(2, Group) ).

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
    [neither], person(Me, A), comma, [nor],
    ( person(Me, B), { Others = [B] } ; several(person(Me), nor, Others) ).
counted(Me, at_least(1), Names) --> optional([[either]]), several(person(Me), or, Names).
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

% In a speaker's own words, "they" leaves out the speaker and perhaps others, so it is not read.
plural(_, everyone) --> [we].
plural(nobody, they) --> [they].
plural(Me, Names) --> several(person(Me), and, Names).
plural(Me, others(Me)) --> [the, others], { Me \== nobody }.
plural(Me, sized(Count, others(Me))) --> [the, other], number(Count), { Me \== nobody }.

group(Me, Group) --> company(Me, Group).
group(Me, sized(Count, Group)) --> [the], number(Count), [of], company(Me, Group).
group(_, sized(Count, everyone)) --> [us], number(Count).
group(Me, Group) --> \+ one_of([[we], [they]]), plural(Me, Group).

company(_, everyone) --> [us].
company(nobody, they) --> [them].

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

% Two or more items, the last two joined by Word. Commas alone would make a list of "Well, Bob".
several(Item, Word, [First|Others]) --> call(Item, First), ending_in(Item, Word, Others).

ending_in(Item, Word, [Last]) --> comma, [Word], call(Item, Last).
ending_in(Item, Word, [Next|Others]) -->
    ( [','] ; comma, [Word] ), call(Item, Next), ending_in(Item, Word, Others).

% Items joined by commas or by Word.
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
