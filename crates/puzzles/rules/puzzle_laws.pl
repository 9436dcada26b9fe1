% The laws that every genre must keep, for `knave check`. They are tried on small puzzles of its own.
:- module(puzzle_laws, [genre_law/4]).

:- use_module(library(puzzle_drafts)).
:- use_module(library(puzzle_figures)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).
:- use_module(library(puzzle_maker)).
:- use_module(library(puzzle_model)).
:- use_module(library(puzzle_search)).
:- use_module(library(puzzle_solutions)).
:- use_module(library(puzzle_text)).
:- use_module(library(puzzle_words)).

% The puzzles are made before a law is tried, since that takes more inferences than a law may. If the
% first law is broken, the others would only say the same.
genre_law(Name, Names, Given, puzzle_laws:plainly(Claim)) :-
    (   Name = the_genre_is_complete, Names = [], Given = true, Claim = is_complete
    ;   catch(is_complete, _, fail),
        catch(findall(Puzzle, sample(Puzzle), Puzzles), Ball, true),
        (   Name = puzzles_can_be_made, Names = [], Given = true, Claim = were_made(Ball, Puzzles)
        ;   var(Ball), Puzzles \== [],
            law(Name, Puzzle, Claim), Names = ['Puzzle' = Puzzle], Given = member(Puzzle, Puzzles)
        )
    ).

law(a_puzzle_reads_back_as_itself, Puzzle, reads_back(Puzzle)).
law(its_address_reads_back_as_itself, Puzzle, address_reads_back(Puzzle)) :- once(user:puzz_link(_, _)).
law(its_solution_can_be_shown, Puzzle, can_be_shown(Puzzle)).
law(each_step_follows_from_what_it_cites, Puzzle, worded_steps(Puzzle, 10_000, true, _)).

sample(Puzzle) :-
    member(Seed, [1, 2]),
    sample_size(Rows, Columns),
    once(( member(Level, [medium, easy, hard]), set_random(seed(Seed)), new_puzzle(Rows, Columns, none, Level, Puzzle) )).

sample_size(Rows, Columns) :-
    ( small_size(Rows, Columns) -> true ; trouble("valid_size/2 allows no size from 4x4 to 10x10", []) ).

plainly(Claim) :- catch(Claim, puzzle_error(Message), law_cases:refuted("~s", [Message])).

% Its declarations are whole, and its rules can be posted for a draft.
is_complete :-
    layout(_),
    set_random(seed(1)),
    sample_size(Rows, Columns),
    ( between(1, 200, _), draft(Rows, Columns, none, Draft) -> true ; trouble("no draft of this size suits the shares of its clues, its flaw/1 and its regions", []) ),
    \+ \+ (   model(Draft, model(Marks, _, Constraints)),
              maplist(has_place, Marks),
              ignore(post_all(Draft, Constraints))
          ).

has_place(mark(Name, Look, _)) :-
    (   compound(Name), name_place(Name, Place), suits(Look, Place), place_cell(Place, Cell), cell(Cell) -> true
    ;   trouble("the last argument of the answer ~q is no place for the look ~q", [Name, Look])
    ).

suits(Look, Place) :-
    (   ( Look = line ; Look = lines(_) ) -> ( Place = side(_, _) ; Place = link(_, _) )
    ;   Look = border -> Place = side(_, _)
    ;   Look = outline -> Place = area(_, _)
    ;   Place = _-_
    ).

were_made(Ball, Puzzles) :-
    (   nonvar(Ball) -> throw(Ball)
    ;   Puzzles == [] -> trouble("thousands of tries made no small puzzle with one solution", [])
    ;   true
    ).

reads_back(Puzzle) :- puzzle_sheet(Puzzle, Sheet), is_read_as(sheet(Sheet), Puzzle).

address_reads_back(Puzzle) :-
    ( puzzle_address(Puzzle, Address) -> true ; trouble("puzz_link/2 cannot write it", []) ),
    is_read_as(address(Address), Puzzle).

is_read_as(Form, Puzzle) :-
    form_puzzle(Form, Read),
    ( Read == Puzzle -> true ; trouble("it is written ~q, which reads as ~q", [Form, Read]) ).

can_be_shown(Puzzle) :-
    solutions(Puzzle, 1, [Marks]), picture(Puzzle, Marks, _), solution_text(Puzzle, Marks, _).
