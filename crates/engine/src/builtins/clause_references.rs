//! What a clause reference tells of its clause.

use crate::machine::prelude::*;

/// The clause as it was written, and its module.
#[builtin(name = "$written_clause")]
fn written_clause(m: &mut Machine, reference: Cell, module: Cell, written: Cell) -> Outcome {
    let Some((id, clause)) = m.referenced_clause(reference)? else { return Ok(false) };
    let procedure = &m.database[id];
    let (home, functor) = (procedure.module, procedure.functor);
    let roots = m.heap.load(procedure.clauses[clause].record.cells());
    let body = roots[functor.arity()];
    let rule = body.unpack(atoms::RULE).filter(|_| procedure.single_sided);
    let head = m.heap.callable(functor.name(), &roots[..functor.arity()]);
    let found = match rule {
        Some([Cell::TRUE, body]) => m.heap.compound(atoms::MATCH_NECK, &[head, body]),
        Some([guard, body]) => {
            let guarded = m.heap.compound(atoms::COMMA, &[head, guard]);
            m.heap.compound(atoms::MATCH_NECK, &[guarded, body])
        }
        None if body == Cell::TRUE => head,
        None => m.heap.compound(atoms::NECK, &[head, body]),
    };
    Ok(m.unify(module, home)? && m.unify(written, found)?)
}

/// clause_property(+Reference, ?Property) is nondet.
///
/// The clause has the property: `predicate(Module:Name/Arity)`, `module(Module)`, `size(Bytes)`,
/// `fact`, `erased`, or if it was loaded, `line_count(Line)`, `file(File)` and `source(File)`,
/// which is the file that includes that one.
///
///     ?- assertz(tint(red), _Reference), clause_property(_Reference, predicate(Predicate)).
///        Predicate = user:tint/1.
#[builtin(control)]
fn clause_property(m: &mut Machine, reference: Cell, property: Cell) -> Outcome {
    let Some((id, clause)) = m.referenced_clause(reference)? else {
        let erased = m.term("erased", &[]);
        return m.unify(property, erased);
    };
    let procedure = &m.database[id];
    let (module, functor, clause) =
        (procedure.module, procedure.functor, &procedure.clauses[clause]);
    let is_fact = clause.record.cells()[functor.arity()] == Cell::TRUE;
    let (location, bytes) = (clause.location, clause.bytes());
    let mut values = Vec::new();
    if let Some(location) = location {
        let loader = &m.loader;
        let file = &loader.sources[location.source as usize];
        values.push(("line_count", Cell::count(loader.line(location))));
        values.push(("file", m.atoms.transient(&file.name).into()));
        values.push(("source", m.atoms.transient(&loader.sources[file.owner].name).into()));
    }
    let indicator = m.heap.indicator(functor);
    values.push(("size", Cell::count(bytes)));
    values.push(("predicate", m.heap.qualified(module, indicator)));
    values.push(("module", module.into()));
    let mut found: Vec<_> = values.iter().map(|&(name, value)| m.term(name, &[value])).collect();
    if is_fact {
        found.push(m.term("fact", &[]));
    }
    m.unify_any(property, &found)
}
