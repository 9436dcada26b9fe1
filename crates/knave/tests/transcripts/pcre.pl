% library(pcre).

first(Regex, Text, Found) :- re_matchsub(Regex, Text, Match), get_dict(0, Match, Found).
is_refused(Pattern) :- catch(( re_compile(Pattern, _, []), fail ), error(syntax_error(_), _), true).
collect(Match, [Found|Rest], Rest) :- get_dict(0, Match, Found).

?- re_matchsub("(a)|(b)|(c)", "b", Match).
   Match = re_match{0: "b", 1: "", 2: "b"}.
?- re_matchsub("(?<n_I>\\d+)(?<r_R>é+)(?<t_T>f.*)"/a, "é07ééf(x)", Match).
   Match = re_match{0: '07ééf(x)', n: 7, r: 3-2, t: f(x)}.
?- re_compile("b.", _Regex, [caseless(true)]), re_matchsub(_Regex, "b1B2", Match, [start(1)]).
   Match = re_match{0: "B2"}.
?- re_match("b", "ab", [anchored(true)]).
   false.
?- re_foldl(collect, "é+"/r, "aéébé", Ranges, [], []).
   Ranges = [1-2, 4-1].
?- re_foldl(collect, "|a", "a", Found, [], []).
   Found = ["", "a", ""].
?- re_split(",\\s*", "a, b,", Parts).
   Parts = ["a", ", ", "b", ",", ""].
?- re_replace("(?<w>a)(b)?"/ga, "[${w}\\2$$]", "aba", Text).
   Text = '[ab$][a$]'.
?- re_replace("^"/gm, "> ", "a\nb\n", Text).
   Text = "> a\n> b\n".
?- re_replace("a", "$1", "a", _).
   existence_error(key, 1, _).

% Where the crate's own dialect means something else.
?- first("a$", "a\n", A), first("a\\Z", "a\n", B), \+ re_match("a\\Z", "a\n\n").
   A = "a", B = "a".
?- first("\\w+", "éa", A), first("\\ba", "éa", B), re_matchsub("\\w+", "éa", C, [ucp(true)]).
   A = "a", B = "a", C = re_match{0: "éa"}.
?- first("[a&&b]+", "a&b", A), first("[[a]+", "[a", B), first("[]~~]+", "]~", C), first("[+--]+", ",-", D).
   A = "a&b", B = "[a", C = "]~", D = ",-".
?- first("a{,2}{", "aa{,2}{", A), first("\\<a\\>", "a<a>", B), first("\\101\\Q.*\\E", "AA.*", C).
   A = "a{,2}{", B = "<a>", C = "A.*".
?- first("\\h\\v\\R", "a \n\r\n", A), first("[ ]a # b"/x, " a", B), first("(a(?i)b|c)d", "CDCd", C).
   A = " \n\r\n", B = " a", C = "Cd".
?- re_match("k"/i, "\x212A\"), \+ re_match("\\w"/i, "\x212A\"), \+ re_match("\\p{Lu}"/i, "a").
   true.
?- first("(?<=a)(\\w)\\1(?!c)", "abbcaddx", A), \+ re_match("a++a", "aaa").
   A = "dd".
?- re_matchsub("(a*)*(|b)+", "aab", Match).
   Match = re_match{0: "aa", 1: "", 2: ""}.

?- exclude(is_refused, ["(", "a)", "[a", "*", "a{2,1}", "\\y", "[b-a]", "(?<=a+)b", "(?R)", "(a)(?(1)b)",
                        "(*SKIP)", "\\X", "a\\Kb", "\\1(a)", "\\p{Nope}"], Accepted).
   Accepted = [].
?- re_match(".", "a", [newline(cr)]).
   domain_error(re_option, newline(cr)).
?- re_match("a"/q, "a").
   existence_error(re_flag, q).
?- re_match("(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab").
   false.
