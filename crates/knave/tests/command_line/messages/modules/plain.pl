:- set_prolog_flag(double_quotes, chars).
plain(1).
