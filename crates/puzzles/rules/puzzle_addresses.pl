% Puzzles as one line of text: the addresses of puzz.link, and the game IDs of Tatham's puzzles.
%
% A genre says how it is encoded with the facts puzz_link(Names, Encoding) and tatham(Name, Encoding),
% which come here as the list Formats. An encoding is a list of the parts of the data, in order.
% A puzzle is sheet(Rows, Columns, Parameter, Clues, Regions), as it is in Rust.
:- module(puzzle_addresses, [address_sheet/3, sheet_address/3, names_format/2]).

:- use_module(library(puzzle_address_data)).
:- use_module(library(puzzle_puzz_link)).
:- use_module(library(puzzle_tatham)).

%!  address_sheet(+Formats, +Address, -Sheet) is det.
%
%   Sheet is the puzzle that Address holds. Throws puzzle_error(Message) if that is not a puzzle of
%   this genre with its usual rules.
%
%       ?- address_sheet([tatham(rect, [numbers])], '2x2:2b2', Sheet).
%          Sheet = sheet(2, 2, none, [cell(1-1)-'2', cell(2-2)-'2'], []).
address_sheet(Formats, Address, Sheet) :-
    atom_codes(Address, Codes),
    (   split_at(0'?, Codes, _, Query),
        \+ is_game_id(Codes)
    ->  puzz_link_sheet(Formats, Query, Found)
    ;   tatham_sheet(Formats, Codes, Found)
    ),
    Found = sheet(Rows, Columns, Parameter, Clues, Regions),
    map_list_to_pairs(rank, Clues, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Ordered),
    Sheet = sheet(Rows, Columns, Parameter, Ordered, Regions).

% The address has the name of one of Formats in it. A bare game ID has no name.
names_format(Formats, Address) :-
    atom_codes(Address, Codes),
    (   split_at(0'?, Codes, _, Query)
    ->  puzz_link_name(Query, Name), member(puzz_link(Names, _), Formats), memberchk(Name, Names)
    ;   tatham_page(Codes, Game, _), memberchk(tatham(Game, _), Formats)
    ),
    !.

is_game_id([First|_]) :- between(0'0, 0'9, First).

rank(Place-_, Rank-Where) :-
    Place =.. [Kind, Where],
    once(nth1(Rank, [top, bottom, left, right, cell], Kind)).

%!  sheet_address(+Formats, +Sheet, -Address) is semidet.
%
%   Address is the atom that opens Sheet on puzz.link. Fails if the genre has no puzz_link/2, or if
%   its encoding cannot say all of the puzzle.
%
%       ?- sheet_address([puzz_link([shikaku], [numbers])], sheet(1, 2, none, [cell(1-1)-'2'], []), A).
%          A = 'https://puzz.link/p?shikaku/2/1/2g'.
sheet_address(Formats, Sheet, Address) :-
    member(puzz_link([Name|_], Encoding), Formats),
    sheet_puzz_link(Name, Encoding, Sheet, Address),
    !.
