use knave::{Engine, ToTerm, relations, run};

#[derive(ToTerm)]
#[knave(name = "p")]
//      ^ a struct takes only `rename`, `transparent`, `crate`
struct Point(u8, u8);

#[derive(ToTerm)]
#[knave(transparent)]
struct Pair(u8, u8);
//     ^ exactly one field

#[derive(ToTerm)]
enum Twins {
    #[knave(rename = "right")]
    Left,
    Right,
//  ^ `Left` and `Right` would be the same term
}

relations! {
    fn assigns(x) { x = 1 }
//                    ^ terms are unified with `==`
    fn sums(x) { x + 1 }
//               ^ expected a goal
    fn once() {}
//     ^ `once` is an operator
    fn splices(x) { x == [..x, 1] }
//                        ^ the rest of a list comes last
    fn untyped(x) { project(|x| x) }
//                           ^ the Rust type to read it as
    fn otherwise(x) { match x { 1 => true, _ => false } }
//                                         ^ every arm that fits is tried
    fn untested(x) { conda(x == 1) }
//                         ^ expected `[test, goals..]`
    fn caller(x) { assigns(x) }
}

relations! {
    fn typed(x: u8) {}
//            ^ a logic variable has no type
}

fn ask(engine: &mut Engine) {
    let _ = run!(engine, 1, fair, || true);
//                          ^ expected `run!(engine, [fair,] [count,] |answer| goal)`
}
