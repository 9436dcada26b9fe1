% library(uri) and library(url).

resolved(Reference, URI) :- uri_resolve(Reference, 'ftp://h/a/b?q#f', URI).

?- uri_components('a:b:c', A), uri_components('?#', B), uri_components(C, uri_components(_, h, '/p', _, f)).
   A = uri_components(a, _, 'b:c', _, _), B = uri_components(_, _, '', '', ''), C = '//h/p#f'.
?- uri_authority_components('[::1]:80', A), uri_authority_components(B, uri_authority(u, _, h, _)).
   A = uri_authority(_, _, '[::1]', 80), B = 'u@h'.
?- maplist(resolved, ['', c, '../../c', '.', '?r', '//g/./x', 'x:y'], URIs).
   URIs = ['ftp://h/a/b?q', 'ftp://h/a/c', 'ftp://h/c', 'ftp://h/a/', 'ftp://h/a/b?r', 'ftp://g/x', 'x:y'].
?- uri_encoded(segment, 'é/+', A), uri_encoded(path, B, '%C3%A9%E9+%zz%'), uri_encoded(query_value, C, 'a+b%2B').
   A = '%C3%A9%2F+', B = 'éé+%zz%', C = 'a b+'.
?- uri_query_components(Query, [a-1, b(f), 'c d'="&"]).
   Query = 'a=1&b=f&c%20d=%26'.
?- uri_query_components(a, _).
   syntax_error(illegal_uri_query).
?- uri_normalized_iri('FTP://U@H/%2f%25/./%c3%a9 ?a+b=%26', IRI).
   IRI = 'ftp://U@h/%2F%25/é%20?a+b=%26'.
?- uri_is_global('c:/file').
   false.

?- parse_url('u@h/a%20b?x=1+2&y#f', Attributes).
   Attributes = [protocol(http), user(u), host(h), path('/a b'), search([x='1 2', y]), fragment(f)].
?- parse_url(URL, [protocol(ftp), host(h), port(8), path('/é'), search([a='b c'])]).
   URL = 'ftp://h:8/%c3%a9?a=b%20c'.
?- www_form_encode('a\nb', Encoded), www_form_encode(Value, Encoded).
   Encoded = 'a%0D%0Ab', Value = 'a\nb'.
