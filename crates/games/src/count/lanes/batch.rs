//! From a batch of states to batches of their successors.

use super::database::Relation;
use super::mask::{LANES, Mask};
use super::program::{DOES, LEGAL, NEXT, Program, TERMINAL, TRUE};
use super::terms::Value;

/// States side by side: each fluent, with the lanes in which it is true.
pub struct Batch {
    pub fluents: Vec<(Value, Mask)>,
    pub lanes: usize,
}

/// A batch with its legal moves. Its successors are numbered, those of one lane after another.
pub struct Fork {
    fluents: Vec<(Value, Mask)>,
    moves: Vec<Value>,
    roles: usize,
    /// For each lane and then each role, its places in `moves`.
    options: Vec<Vec<u32>>,
    /// The number of the first successor of each lane, and last the number of them all.
    starts: Vec<u64>,
}

impl Fork {
    /// `None` if the work is too much, or a role has no move in a game that has not ended.
    pub fn new(program: &mut Program, roles: &[Value], batch: Batch) -> Option<Fork> {
        let lanes = Mask::first(batch.lanes);
        set(&mut program.database.relations[TRUE], batch.fluents.iter().copied());
        program.find_choices(&lanes)?;
        let relations = &program.database.relations;
        let open =
            rows(&relations[TERMINAL], &lanes).fold(lanes, |open, (_, it)| open.without(&it));

        let mut options = vec![Vec::new(); batch.lanes * roles.len()];
        for (place, (row, mask)) in (0..).zip(rows(&relations[LEGAL], &lanes)) {
            let owner = program.database.terms.arguments(row)[0];
            let Some(role) = roles.iter().position(|&role| role == owner) else { continue };
            (&mask & &open)
                .runs()
                .flatten()
                .for_each(|it| options[it * roles.len() + role].push(place));
        }
        let mut starts = vec![0; batch.lanes + 1];
        for lane in open.runs().flatten() {
            let mut sizes = options[lane * roles.len()..][..roles.len()].iter().map(Vec::len);
            let joint = sizes.try_fold(1_u64, |product, size| product.checked_mul(size as u64));
            starts[lane + 1] = joint.filter(|&joint| joint > 0)?;
        }
        for lane in 0..batch.lanes {
            starts[lane + 1] = starts[lane].checked_add(starts[lane + 1])?;
        }
        let moves = relations[LEGAL].rows.clone();
        Some(Fork { fluents: batch.fluents, moves, roles: roles.len(), options, starts })
    }

    /// How many batches its successors fill.
    pub fn batches(&self) -> u64 {
        self.successors().div_ceil(LANES as u64)
    }

    fn successors(&self) -> u64 {
        self.starts.last().copied().unwrap_or_default()
    }

    /// Makes the moves that lead to one of those batches.
    pub fn batch(&self, program: &mut Program, number: u64) -> Option<Batch> {
        let first = number * LANES as u64;
        let end = self.successors().min(first.saturating_add(LANES as u64));
        let lane_of = |parent: usize| (self.starts[parent].clamp(first, end) - first) as usize;
        let parents = self.starts.partition_point(|&start| start <= first) - 1
            ..self.starts.partition_point(|&start| start < end);

        let mut moves = vec![Mask::NONE; self.moves.len()];
        for parent in parents.clone() {
            let options = &self.options[parent * self.roles..][..self.roles];
            for lane in lane_of(parent)..lane_of(parent + 1) {
                let mut joint = first + lane as u64 - self.starts[parent];
                for places in options {
                    let size = places.len() as u64;
                    let digit = if size == 1 { 0 } else { joint % size };
                    joint = if size == 1 { joint } else { joint / size };
                    moves[places[digit as usize] as usize].insert(lane);
                }
            }
        }
        let mut among = Mask::NONE;
        among.fill(parents);
        let fluents = self.fluents.iter().map(|(fluent, mask)| {
            let mut spread = Mask::NONE;
            (mask & &among)
                .runs()
                .for_each(|run| spread.fill(lane_of(run.start)..lane_of(run.end)));
            (*fluent, spread)
        });
        set(&mut program.database.relations[TRUE], fluents);
        set(&mut program.database.relations[DOES], self.moves.iter().copied().zip(moves));

        let lanes = (end - first) as usize;
        program.find_successors(&Mask::first(lanes))?;
        let fluents = rows(&program.database.relations[NEXT], &Mask::first(lanes)).collect();
        Some(Batch { fluents, lanes })
    }
}

fn set(relation: &mut Relation, rows: impl Iterator<Item = (Value, Mask)>) {
    relation.clear();
    rows.filter(|(_, mask)| !mask.is_empty()).for_each(|(row, mask)| relation.add(row, &mask));
}

fn rows<'a>(relation: &'a Relation, lanes: &Mask) -> impl Iterator<Item = (Value, Mask)> + use<'a> {
    let masks = relation.masks.iter().copied().chain(std::iter::repeat(*lanes));
    relation.rows.iter().copied().zip(masks)
}
