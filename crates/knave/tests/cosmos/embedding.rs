//! Cosmos from Rust.

use knave::{Engine, ErrorKind, Query, Result};

const RULES: &str = "
names={'zero', 'one'}
ring={rel again(x) x=ring.size; and size=2}
rel name(n, word) word=names[n]
rel ratio(n, out) out=ring.again()/n";

static NAME: Query<i64, String> = Query::new(&["N"], "name(N, Word)");
static RATIO: Query<i64, f64> = Query::new(&["N"], "ratio(N, Ratio)");

#[test]
fn relations_keep_what_they_captured_on_any_thread() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.load_text("rules.co", RULES)?;
    assert_eq!(engine.first(&RATIO, &4)?, Some(0.5));
    let program = engine.program();
    let elsewhere = std::thread::spawn(move || program.engine()?.all(&NAME, &1));
    assert_eq!(elsewhere.join().unwrap()?, ["one"]);
    engine.load_text("rules.co", &RULES.replace("one", "un"))?;
    assert_eq!(engine.all(&NAME, &1)?, ["un"]);
    Ok(())
}

#[test]
fn errors_have_cosmos_positions() -> Result<()> {
    let mut engine = Engine::new()?;
    let place = |error: knave::Error| error.position().map(|it| (error.kind(), it.line, it.column));
    let unread = engine.load_text("a.co", "x=1\ny=x+").unwrap_err();
    assert_eq!(place(unread), Some((ErrorKind::Load, 2, 4)));
    engine.load_text("rules.co", RULES)?;
    assert_eq!(place(engine.first(&RATIO, &0).unwrap_err()), Some((ErrorKind::Exception, 5, 23)));
    let failed = engine.load_text("b.co", "1=2").unwrap_err();
    assert!(failed.to_string().contains("the top level of `b.co` has no answer"));
    Ok(())
}

#[test]
fn the_sandbox_runs_cosmos_but_shows_it_no_file() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.enter_sandbox();
    engine.capture_output();
    engine.load_text("a.co", "pl::in(x, math.range(1,2)) and x>1\nprint([x, io.read()])")?;
    assert_eq!(engine.take_output(), "[2, '']\n");
    for program in ["io.readFile('Cargo.toml', _)", "require('tests/cosmos/cases/lib/dice', _)"] {
        let refusal = engine.load_text("b.co", program).unwrap_err().to_string();
        assert!(refusal.contains("sandbox"), "{refusal}");
    }
    Ok(())
}
