% URLs as lists of attributes. library(uri) is the newer way.
:- module(url,
          [ file_name_to_url/2, global_url/3, http_location/2, is_absolute_url/1, parse_url/2,
            parse_url/3, parse_url_search/2, url_iri/2, www_form_encode/2
          ]).

%!  parse_url(?URL, ?Attributes) is det.
%
%   Attributes has those of `protocol`, `user`, `host`, `port`, `path`, `search` and `fragment` that
%   URL has, decoded. The protocol is `http` if URL names none.
%
%       ?- parse_url('ftp://host/a?b=c', Attributes).
%          Attributes = [protocol(ftp), host(host), path('/a'), search([b=c])].
parse_url(URL, Attributes) :-
    (   nonvar(URL) -> phrase(attributes(URL), Attributes)
    ;   must_be(list, Attributes), phrase(url(Attributes), Parts), atomic_list_concat(Parts, URL)
    ).

%!  parse_url(?URL, +Base, ?Attributes) is det.
%
%   As parse_url/2, for a URL that is relative to Base.
parse_url(URL, Base, Attributes) :-
    (   nonvar(URL) -> global_url(URL, Base, Global), parse_url(Global, Attributes)
    ;   parse_url(Relative, Attributes), global_url(Relative, Base, URL)
    ).

attributes(URL) -->
    { uri_components(URL, uri_components(Scheme, Authority, Path, Search, Fragment)) },
    (   { var(Scheme) }
    ->  { ( var(Authority) -> Start = 'http://' ; Start = 'http:' ), atom_concat(Start, URL, Whole) },
        attributes(Whole)
    ;   [protocol(Scheme)],
        (   { var(Authority) } -> decoded(path, Path)
        ;   { Scheme == file } -> { atom_concat(Authority, Path, File) }, decoded(path, File)
        ;   authority(Authority), ( { Path == '' } -> [path(/)] ; decoded(path, Path) )
        ),
        search(Search),
        decoded(fragment, Fragment)
    ).

authority(Authority) -->
    { uri_authority_components(Authority, uri_authority(Name, Password, Host, Port)),
      ( var(Password) -> User = Name ; atomic_list_concat([Name, Password], :, User) )
    },
    decoded(user, User),
    decoded(host, Host),
    ( { var(Port) } -> [] ; [port(Port)] ).

decoded(_, Encoded) --> { var(Encoded) }, !.
decoded(Name, Encoded) --> { uri_encoded(path, Value, Encoded), Attribute =.. [Name, Value] }, [Attribute].

search(Search) --> ( { var(Search) } -> [] ; { parse_url_search(Search, Fields) }, [search(Fields)] ).

url(Attributes) -->
    ( { memberchk(protocol(Scheme), Attributes) } -> [Scheme, :] ; [] ),
    ( { memberchk(host(_), Attributes) ; Scheme == file } -> [//] ; [] ),
    ( { memberchk(user(User), Attributes) } -> encoded(:, User), [@] ; [] ),
    ( { memberchk(host(Host), Attributes) } -> encoded('[:]', Host) ; [] ),
    ( { memberchk(port(Port), Attributes), \+ usual_port(Scheme, Port) } -> [:, Port] ; [] ),
    location(Attributes).

usual_port(http, 80).
usual_port(https, 443).

location(Attributes) -->
    ( { memberchk(path(Path), Attributes) } -> encoded('/:@!$&\'()*+,;=', Path) ; [] ),
    (   { memberchk(search(Fields), Attributes), Fields \== [] }
    ->  { search_text(Fields, Search) }, [?, Search]
    ;   []
    ),
    ( { memberchk(fragment(Fragment), Attributes) } -> [#], encoded('', Fragment) ; [] ).

encoded(Allowed, Value) --> { '$url_encode'(Allowed, Value, Encoded) }, [Encoded].

%!  parse_url_search(?Search, ?Fields) is det.
%
%   Fields has Name=Value for each field of Search, or just Name if it has no `=`. A Search that is
%   made is a list of codes.
%
%       ?- parse_url_search('a=b+c&d', Fields).
%          Fields = [a='b c', d].
parse_url_search(Search, Fields) :-
    (   nonvar(Search)
    ->  split_string(Search, "&;", "", Texts0),
        exclude(==(""), Texts0, Texts),
        maplist(text_field, Texts, Fields)
    ;   search_text(Fields, Text), atom_codes(Text, Search)
    ).

text_field(Text, Field) :-
    (   sub_string(Text, _, _, _, =) -> uri_query_components(Text, [Field])
    ;   www_form_encode(Name, Text), Field = Name
    ).

search_text(Fields, Text) :-
    must_be(list, Fields),
    maplist(field_text, Fields, Texts),
    atomic_list_concat(Texts, &, Text).

field_text(Field, Text) :-
    (   compound(Field), ( Field = (Name=Value) ; Field =.. [Name, Value] )
    ->  maplist(www_form_encode, [Name, Value], Both),
        atomic_list_concat(Both, =, Text)
    ;   must_be(atomic, Field), www_form_encode(Field, Text)
    ).

%!  www_form_encode(?Value, ?Encoded) is det.
%
%   Encoded is Value as the field of a form, in which a line ends with a return and a newline.
%
%       ?- www_form_encode('a b/c', Encoded).
%          Encoded = 'a%20b%2fc'.
www_form_encode(Value, Encoded) :-
    (   nonvar(Value)
    ->  '$url_encode'('', Value, Escaped), replaced(Escaped, '%0a', '%0D%0A', Encoded)
    ;   uri_encoded(query_value, Decoded, Encoded), replaced(Decoded, '\r\n', '\n', Value)
    ).

replaced(Text, Old, New, Result) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Result).

%!  global_url(+URL, +Base, -Global) is det.
%
%   Global is what URL means in the document at Base, which may be a list of attributes.
global_url(URL, Base, Global) :-
    ( is_list(Base) -> parse_url(Text, Base) ; Text = Base ),
    uri_resolve(URL, Text, Global).

%!  is_absolute_url(+URL) is semidet.
%
%   URL names its protocol.
is_absolute_url(URL) :- uri_is_global(URL).

%!  http_location(?Attributes, ?Location) is det.
%
%   Location has the `path`, `search` and `fragment` of Attributes, as in a request.
%
%       ?- http_location([path('/a'), search([b=c])], Location).
%          Location = '/a?b=c'.
http_location(Attributes, Location) :-
    (   nonvar(Location)
    ->  uri_components(Location, uri_components(_, _, Path, Search, Fragment)),
        phrase(( decoded(path, Path), search(Search), decoded(fragment, Fragment) ), Attributes)
    ;   must_be(list, Attributes),
        phrase(location(Attributes), Parts),
        atomic_list_concat(Parts, Location)
    ).

%!  url_iri(?URL, ?IRI) is det.
%
%   IRI is URL with every escape decoded.
url_iri(URL, IRI) :-
    (   nonvar(URL) -> uri_encoded(path, Decoded, URL), IRI = Decoded
    ;   '$url_encode'(':/?#[]@!$&\'()*+,;=', IRI, URL)
    ).

%!  file_name_to_url(?File, ?URL) is semidet.
%
%   URL is `file://` and then the absolute name of File, with no escapes.
file_name_to_url(File, URL) :-
    ( nonvar(File) -> absolute_file_name(File, Path) ; Path = File ),
    atom_concat('file://', Path, URL).
