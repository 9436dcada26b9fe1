use knave::{Engine, relations, run};

relations! {
    fn step(from, target) {
        target > from;
        traget == from + 1;
//      ^ cannot find value `traget`
    }

    fn leak(x) {
        fresh(|inner| inner == x);
        x == [inner];
//            ^ cannot find value `inner`
        stpe(x, x);
//      ^ cannot find function `stpe`
        project(|x: i64| x > limit);
//                           ^ cannot find value `limit`
    }
}

fn ask(engine: &mut Engine, start: i64) {
    let _ = run!(engine, |answer: i64| step(start, answer) && anwser > 0);
//                                                            ^ cannot find value `anwser`
}
