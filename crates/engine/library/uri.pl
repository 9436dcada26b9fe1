% URIs, by RFC 3986. An IRI is one whose characters beyond ASCII are not escaped.
:- module(uri,
          [ iri_normalized/2, iri_normalized/3, uri_authority_components/2, uri_authority_data/3,
            uri_components/2, uri_data/3, uri_data/4, uri_encoded/3, uri_file_name/2, uri_iri/2,
            uri_is_global/1, uri_normalized/2, uri_normalized/3, uri_normalized_iri/2,
            uri_normalized_iri/3, uri_query_components/2, uri_resolve/3
          ]).

%!  uri_components(?URI, ?Components) is det.
%
%   Components is `uri_components(Scheme, Authority, Path, Search, Fragment)`, with a variable for
%   each that URI lacks. Nothing is decoded.
%
%       ?- uri_components('ftp://host/a?b#c', Components).
%          Components = uri_components(ftp, host, '/a', b, c).
uri_components(URI, Components) :- '$uri_components'(URI, Components).

%!  uri_data(?Field, ?Components, ?Value) is nondet.
%
%   Value is the `scheme`, `authority`, `path`, `search` or `fragment` of Components.
%
%       ?- uri_components('ftp://host/a', Components), uri_data(path, Components, Path).
%          Path = '/a'.
uri_data(scheme, uri_components(Value, _, _, _, _), Value).
uri_data(authority, uri_components(_, Value, _, _, _), Value).
uri_data(path, uri_components(_, _, Value, _, _), Value).
uri_data(search, uri_components(_, _, _, Value, _), Value).
uri_data(fragment, uri_components(_, _, _, _, Value), Value).

%!  uri_data(+Field, +Components0, +Value, -Components) is det.
%
%   Components is Components0 with Value for Field.
uri_data(scheme, uri_components(_, A, P, Q, F), S, uri_components(S, A, P, Q, F)).
uri_data(authority, uri_components(S, _, P, Q, F), A, uri_components(S, A, P, Q, F)).
uri_data(path, uri_components(S, A, _, Q, F), P, uri_components(S, A, P, Q, F)).
uri_data(search, uri_components(S, A, P, _, F), Q, uri_components(S, A, P, Q, F)).
uri_data(fragment, uri_components(S, A, P, Q, _), F, uri_components(S, A, P, Q, F)).

%!  uri_authority_components(?Authority, ?Components) is det.
%
%   Components is `uri_authority(User, Password, Host, Port)`, with a variable for each that
%   Authority lacks.
%
%       ?- uri_authority_components('zoey:secret@host:80', Components).
%          Components = uri_authority(zoey, secret, host, 80).
uri_authority_components(Authority, Components) :-
    (   nonvar(Authority) -> '$uri_authority'(Authority, Components)
    ;   Components = uri_authority(User, Password, Host, Port)
    ->  ( var(Port) -> Place = [Host] ; Place = [Host, :, Port] ),
        (   var(User) -> Parts = Place
        ;   var(Password) -> Parts = [User, @|Place]
        ;   Parts = [User, :, Password, @|Place]
        ),
        atomic_list_concat(Parts, Authority)
    ;   type_error(uri_authority, Components)
    ).

%!  uri_authority_data(?Field, ?Components, ?Value) is nondet.
%
%   Value is the `user`, `password`, `host` or `port` of Components.
uri_authority_data(user, uri_authority(Value, _, _, _), Value).
uri_authority_data(password, uri_authority(_, Value, _, _), Value).
uri_authority_data(host, uri_authority(_, _, Value, _), Value).
uri_authority_data(port, uri_authority(_, _, _, Value), Value).

%!  uri_encoded(+Component, ?Value, ?Encoded) is det.
%
%   Encoded is Value with the escapes that a `query_value`, `fragment`, `path` or `segment` needs.
%
%       ?- uri_encoded(query_value, 'a&b c', Encoded).
%          Encoded = 'a%26b%20c'.
uri_encoded(Component, Value, Encoded) :- '$uri_encoded'(Component, Value, Encoded).

%!  uri_query_components(?Query, ?Pairs) is det.
%
%   Pairs has Name=Value for each field of Query. Name-Value and Name(Value) may be given too.
%
%       ?- uri_query_components('a=1&b=x+y', Pairs).
%          Pairs = [a='1', b='x y'].
uri_query_components(Query, Pairs) :- '$uri_query'(Query, Pairs).

%!  uri_resolve(+Reference, +Base, -URI) is det.
%
%   URI is what Reference means in the document at Base.
%
%       ?- uri_resolve('../c', 'ftp://host/a/b/', URI).
%          URI = 'ftp://host/a/c'.
uri_resolve(Reference, Base, URI) :- '$uri_resolve'(Reference, Base, URI).

%!  uri_normalized(+URI, -Normal) is det.
%!  uri_normalized(+Reference, +Base, -Normal) is det.
%
%   Normal has its scheme and host in lower case, no `.` or `..`, and just the escapes that it needs.
%
%       ?- uri_normalized('FTP://Host/a/../%7ez', Normal).
%          Normal = 'ftp://host/~z'.
uri_normalized(URI, Normal) :- '$uri_normalize'(uri, URI, Normal).

uri_normalized(Reference, Base, Normal) :-
    uri_resolve(Reference, Base, URI),
    uri_normalized(URI, Normal).

%!  uri_normalized_iri(+URI, -IRI) is det.
%!  uri_normalized_iri(+Reference, +Base, -IRI) is det.
%
%   As uri_normalized/2, but gives an IRI.
uri_normalized_iri(URI, IRI) :- '$uri_normalize'(iri, URI, IRI).

uri_normalized_iri(Reference, Base, IRI) :-
    uri_resolve(Reference, Base, URI),
    uri_normalized_iri(URI, IRI).

%!  iri_normalized(+IRI, -Normal) is det.
%!  iri_normalized(+Reference, +Base, -Normal) is det.
%
%   As uri_normalized/2, but leaves the escapes as they are.
iri_normalized(IRI, Normal) :- '$uri_normalize'(case, IRI, Normal).

iri_normalized(Reference, Base, Normal) :-
    uri_resolve(Reference, Base, IRI),
    iri_normalized(IRI, Normal).

%!  uri_iri(?URI, ?IRI) is det.
%
%   The two name the same thing. The one that is made is normal.
%
%       ?- uri_iri('ftp://host/%C3%A9', IRI).
%          IRI = 'ftp://host/é'.
uri_iri(URI, IRI) :- ( nonvar(URI) -> uri_normalized_iri(URI, IRI) ; uri_normalized(IRI, URI) ).

%!  uri_is_global(+URI) is semidet.
%
%   URI has a scheme. One letter is taken for a drive.
%
%       ?- uri_is_global('mailto:zoey').
%          true.
uri_is_global(URI) :- '$uri_is_global'(URI).

%!  uri_file_name(?URI, ?File) is semidet.
%
%   URI is the `file:` URI of a local File.
%
%       ?- uri_file_name('file:///a%20b', File).
%          File = '/a b'.
uri_file_name(URI, File) :-
    (   nonvar(URI)
    ->  uri_components(URI, uri_components(Scheme, Host, Path, _, _)),
        Scheme == file,
        memberchk(Host, ['', localhost]),
        uri_encoded(path, Decoded, Path),
        File = Decoded
    ;   absolute_file_name(File, Absolute),
        uri_encoded(path, Absolute, Path),
        atom_concat('file://', Path, URI)
    ).
