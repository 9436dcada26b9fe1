% Reads a puzzle of knights and knaves from English text, by library(knights_grammar).
%
% Nothing is skipped or guessed. A fault is thrown as error(unreadable(Why, Line, Sentence), _),
% where Why is one of:
%
%     grammar                  no rule fits the sentence
%     ambiguous(Roles, S, T)   it has two readings that differ in meaning
%     stranger(Name)           it names someone whom the puzzle did not introduce
%     heads(Said, Found)       it is about Said people, and the puzzle has Found
%     question                 it is a claim with a question mark
%     unattributed             it may be a fact, or more of the speech before it
%     pronoun                  its "they" may or may not be everyone
%     too_deep                 it has too many readings to weigh, or is nested hundreds deep
:- module(knights_english, [english_puzzle/2]).

:- use_module(library(knights)).
:- use_module(library(knights_grammar)).
:- use_module(library(knights_words)).

%!  english_puzzle(+Text, -Puzzle) is det.
%
%   Puzzle is puzzle(Truthful-Lying, People, Facts): the text's own words for the two roles, the
%   names, and a Sentence-Statement pair for each thing said, in the terms of library(knights).
%
%       ?- english_puzzle("Ann says that Bob is a knave.", puzzle(_, People, [_-Statement])).
%          People = ['Ann','Bob'], Statement = says('Ann', is('Bob', a(knave))).
english_puzzle(Text, puzzle(Roles, People, Facts)) :-
    puzzle_words(Text, Roles, Tokens),
    pairs_keys(Tokens, Words),
    sentences(Words, Tokens, Text, Sentences),
    forall(nextto(Before, After, Sentences), check_source(Before, After)),
    cast(Sentences, Tokens, Cast),
    assoc_to_values(Cast, Numbered),
    keysort(Numbered, Sorted),
    pairs_values(Sorted, People),
    foldl(facts(Roles, Cast-People), Sentences, Facts, []).

% Each sentence is Source-Readings. It is the longest that ends at a full stop or with a line.
sentences([], _, _, []).
sentences([Word|Words], Tokens, Text, [source(Text, Own)-Readings|Sentences]) :-
    % Each open scope, as in "if P then if Q then ...", can multiply the readings.
    Search = findall(Length-Items, reading([Word|Words], Tokens, Length, Items), Found),
    call_with_inference_limit(Search, 50_000_000, Result),
    (   Result \== inference_limit_exceeded,
        sort(0, @>, Found, [Longest-_|_])
    ->  findall(Items, member(Longest-Items, Found), All),
        list_to_set(All, Readings),
        length(Own, Longest),
        append(Own, Later, Tokens),
        same_length(Own, Taken),
        append(Taken, Rest, [Word|Words]),
        sentences(Rest, Later, Text, Sentences)
    ;   up_to_stop(Tokens, Own),
        ( Result == inference_limit_exceeded -> Why = too_deep ; Why = grammar ),
        unreadable(Why, source(Text, Own))
    ).

reading(Words, Tokens, Length, Items) :-
    phrase(sentence(Items), Words, Rest),
    ending(Words, Rest, Tokens, [], 0, Length).

% Counts the words before Rest and the stop after them, if they do end a sentence.
ending(Words, Rest, Tokens, Before, Length0, Length) :-
    (   \+ same_term(Words, Rest)
    ->  Words = [_|MoreWords],
        Tokens = [Token|More],
        Length1 is Length0 + 1,
        ending(MoreWords, Rest, More, [Token|Before], Length1, Length)
    ;   Tokens = [Stop-_|_], is_stop(Stop)
    ->  Length is Length0 + 1
    ;   is_break(Before, Tokens),
        Length = Length0
    ).

is_break(_, []).
is_break(['"'-_, Stop-_|_], _) :- is_stop(Stop).
is_break([_-at(Line, _, _, _)|_], [_-at(Next, _, _, _)|_]) :- Next > Line.

is_stop('.').
is_stop(!).
is_stop(?).

up_to_stop([Token|Tokens], Sentence) :-
    (   Token = Stop-_, is_stop(Stop)
    ->  (   Token = _-at(_, _, End, _), Tokens = [Quote|_], Quote = '"'-at(_, End, _, _)
        ->  Sentence = [Token, Quote]
        ;   Sentence = [Token]
        )
    ;   Sentence = [Token|Rest],
        ( Tokens == [] -> Rest = [] ; up_to_stop(Tokens, Rest) )
    ).

check_source(source(_, Before)-_, Source-Readings) :-
    (   member([bare|_], Readings),
        Source = source(_, [_-at(Line, _, _, _)|_]),
        last(Before, _-at(Line, _, _, _)),
        pairs_keys(Before, Words),
        phrase(unquoted_speech, Words, _)
    ->  unreadable(unattributed, Source)
    ;   true
    ).

unreadable(Why, Source) :-
    Source = source(_, [_-at(Line, _, _, _)|_]),
    quotation(Source, Sentence),
    throw(error(unreadable(Why, Line, Sentence), _)).

quotation(source(Text, Tokens), Sentence) :-
    Tokens = [_-at(_, Start, _, _)|_],
    last(Tokens, _-at(_, _, End, _)),
    Length is End - Start,
    sub_string(Text, Start, Length, _, Raw),
    normalize_space(string(Sentence), Raw).

% Cast maps each person's word to Order-Name. They are those introduced, or else all who are named.
cast(Sentences, Tokens, Cast) :-
    findall(Word, ( item(Sentences, cast(Names)), member([Word], Names) ), Introduced),
    (   Introduced == []
    ->  findall(Word, ( item(Sentences, Item), named(Item, Word), Word \== i ), Words)
    ;   Words = Introduced
    ),
    list_to_set(Words, Set),
    findall(Word-(Order-Name), ( nth1(Order, Set, Word), spelling(Tokens, Word, Name) ), Pairs),
    list_to_assoc(Pairs, Cast).

item(Sentences, Item) :-
    member(_-Readings, Sentences), member(Items, Readings), member(Item, Items).

% The name A is not the article that may come before it.
spelling(Tokens, Word, Name) :-
    (   Word == a, memberchk(a-at(_, _, _, 'A'), Tokens), \+ memberchk(b-at(_, _, _, b), Tokens)
    ->  Name = 'A'
    ;   Word == a
    ->  Name = a
    ;   memberchk(Word-at(_, _, _, Name), Tokens)
    ).

named(Name is a _, Word) => Word = Name.
named(Name says Claim, Word) => ( Word = Name ; named(Claim, Word) ).
named(mentions(Names), Word) => member(Word, Names).
named(likewise(Name), Word) => Word = Name.
named(alike(Group), Word) => in_group(Group, Word).
named(count(_, Group, _), Word) => in_group(Group, Word).
named(Term, Word) => compound(Term), arg(_, Term, Part), named(Part, Word).

in_group(Group, Word) :- is_list(Group), member(Word, Group).

% Of a sentence's readings, those that make sense must agree.
facts(Roles, Context, Source-Readings, Facts0, Facts) :-
    maplist(outcome(Context), Readings, Outcomes),
    (   selectchk(statements(Statements), Outcomes, Others)
    ->  (   is_deeper(Statements, 300)
        ->  unreadable(too_deep, Source)
        ;   Statements \== [], Source = source(_, Own), last(Own, (?)-_)
        ->  unreadable(question, Source)
        ;   member(statements(Rival), Others), solve(not (Statements iff Rival))
        ->  unreadable(ambiguous(Roles, Statements, Rival), Source)
        ;   quotation(Source, Sentence),
            findall(Sentence-Statement, member(Statement, Statements), Facts0, Facts)
        )
    ;   Outcomes = [fault(stranger(Word))|_]
    ->  Source = source(_, Tokens),
        spelling(Tokens, Word, Name),
        unreadable(stranger(Name), Source)
    ;   Outcomes = [fault(Why)|_],
        unreadable(Why, Source)
    ).

is_deeper(Term, Depth) :-
    (   Depth =:= 0
    ->  true
    ;   Less is Depth - 1,
        ( is_list(Term) -> member(Part, Term) ; compound(Term), arg(_, Term, Part) ),
        is_deeper(Part, Less)
    ).

outcome(Context, Items, Outcome) :-
    catch(( foldl(statements(Context), Items, Statements, []), Outcome = statements(Statements) ),
          fault(Why),
          Outcome = fault(Why)).

statements(_, cast(Names)) --> { maplist(is_one_word, Names) -> true ; throw(fault(grammar)) }.
statements(_-People, heads(Said)) --> { head_count(People, Said) }.
statements(_, bare) --> [].
statements(Context, mentions(Words)) --> { maplist(person(Context), Words, _) }.
statements(Context, fact(Claim)) -->
    { check_they(Context, Claim), resolved(Context, Claim, Statement, none, _) }, [Statement].

% Among more than two people, "they" is everyone only if the sentence names no one.
check_they(_-People, Claim) :-
    (   People \= [_, _], sub_term(they, Claim), named(Claim, _)
    ->  throw(fault(pronoun))
    ;   true
    ).

is_one_word([_]).

head_count(People, Said) :-
    length(People, Found),
    ( Said == Found -> true ; throw(fault(heads(Said, Found))) ).

% resolved(+Context, +Claim, -Statement, +Role0, -Role): the roles are what "so is Bob" would
% mean before and after Claim. After a denial that is unclear, so the role is `none`.
resolved(Context, Word is a Role, Statement, _, Last) =>
    person(Context, Word, Name),
    Statement = (Name is a Role),
    Last = Role.
resolved(Context, Word says Claim, Statement, Last0, Last) =>
    person(Context, Word, Name),
    resolved(Context, Claim, Said, Last0, Last),
    Statement = (Name says Said).
resolved(Context, not Claim, Statement, Last0, Last) =>
    resolved(Context, Claim, Denied, Last0, _),
    Statement = (not Denied),
    Last = none.
resolved(_, likewise(_), _, none, _) => throw(fault(grammar)).
resolved(Context, likewise(Word), Statement, Role, Last) =>
    resolved(Context, Word is a Role, Statement, Role, Last).
resolved(Context, alike(Group), Statement, _, Last) =>
    members(Context, Group, Names),
    (   Names = [A, B]
    ->  Statement = (A is a knight iff B is a knight)
    ;   maplist(having(knight), Names, Knights),
        maplist(having(knave), Names, Knaves),
        Statement = (Knights or Knaves)
    ),
    Last = none.
resolved(Context, count(Quantity, Group, Role), Statement, _, Last) =>
    members(Context, Group, Names),
    maplist(having(Role), Names, Each),
    ( Quantity =.. [Name, Count] -> Statement =.. [Name, Count, Each] ; Statement = Each ),
    ( Quantity == exactly(0) -> Last = none ; Last = Role ).
resolved(Context, Claim, Statement, Last0, Last), compound(Claim) =>
    Claim =.. [Name|Parts],
    foldl(resolved(Context), Parts, Resolved, Last0, Last),
    Statement =.. [Name|Resolved].
resolved(_, Constant, Statement, Last0, Last) => Statement = Constant, Last = Last0.

having(Role, Name, Name is a Role).

members(_-[], _, _) => throw(fault(grammar)).
members(_-People, everyone, Names) => Names = People.
members(_-People, they, Names) => Names = People.
members(Context, sized(Count, Group), Names) =>
    members(Context, Group, Names),
    Context = _-People,
    length(Names, Size),
    length(People, Found),
    Said is Count + Found - Size,
    head_count(People, Said).
members(Cast-People, others(Word), Names) =>
    person(Cast-People, Word, Name), selectchk(Name, People, Names).
members(Context, Words, Names) => maplist(person(Context), Words, Names).

person(Cast-_, Word, Name) :-
    ( get_assoc(Word, Cast, _-Name) -> true ; throw(fault(stranger(Word))) ).
