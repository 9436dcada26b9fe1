use knave::relations::membero;
use knave::{Engine, FromTerm, ToTerm, relations, run};

struct Opaque(u8);

#[derive(ToTerm)]
struct Point {
    x: u8,
    y: Opaque,
//  ^ `Opaque: ToTerm` is not satisfied
}

#[derive(FromTerm)]
struct Wrapper {
    inner: Opaque,
//  ^ `Opaque: FromTerm` is not satisfied
}

relations! {
    fn arity(x) {
        membero(x)
//      ^ `Relation<2>` is not a relation of arity 1
    }

    fn field(x) {
        x == Point { z: x, .. }
//                   ^ has no field named `z`
    }

    fn unprojected(x) {
        x == u8::count_ones(x)
//                          ^ expected `u8`, found `LogicVariable`
    }

    fn unused(x, y) {
//               ^ unused variable: `y`
        x == 1
    }
}

fn ask(engine: &mut Engine, opaque: Opaque) {
    let _ = run!(engine, |x: u8| x == opaque);
//                                    ^ `Opaque: ToTerm` is not satisfied
}
