//! CFR+ (Tammelin, 2014) on the sequence form: regret matching with regrets kept from going below
//! zero, sides updated in turn, and an average in which iteration `t` has weight `t`.
//!
//! A *policy* gives each sequence the probability of its last move, and a *plan* that of all its
//! moves. One pass over the leaves says what each of a side's sequences earns against the others'
//! plans. One pass back over its information sets turns that into regrets, or into a best response.

use super::tree::{Seat, Tree};

pub struct Learner<'a> {
    tree: &'a Tree,
    pub iterations: u64,
    /// These are by side, and then by sequence.
    regrets: Vec<Vec<f64>>,
    policies: Vec<Vec<f64>>,
    plans: Vec<Vec<f64>>,
    plan_sums: Vec<Vec<f64>>,
    earnings: Earnings,
}

/// The average strategies so far, and what they are worth.
pub struct Appraisal {
    pub policies: Vec<Vec<f64>>,
    plans: Vec<Vec<f64>>,
    pub values: Vec<f64>,
    pub exploitability: f64,
}

/// Buffers that are reused.
#[derive(Default)]
struct Earnings {
    by_leaf: Vec<f64>,
    by_sequence: Vec<f64>,
}

impl<'a> Learner<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let zeros: Vec<_> = tree.seats.iter().map(|seat| vec![0.0; seat.sequences()]).collect();
        let (policies, plans) = strategies(tree, &zeros);
        let (regrets, plan_sums) = (zeros.clone(), zeros);
        Learner {
            tree,
            iterations: 0,
            regrets,
            policies,
            plans,
            plan_sums,
            earnings: Earnings::default(),
        }
    }

    pub fn iterate(&mut self) {
        self.iterations += 1;
        for (side, seat) in self.tree.seats.iter().enumerate() {
            let earned = self.earnings.of(self.tree, side, &seat.payoffs, &self.plans);
            let (regrets, policy) = (&mut self.regrets[side], &mut self.policies[side]);
            for set in seat.sets.iter().rev() {
                let value: f64 = set.sequences.clone().map(|it| policy[it] * earned[it]).sum();
                for sequence in set.sequences.clone() {
                    regrets[sequence] = (regrets[sequence] + earned[sequence] - value).max(0.0);
                }
                earned[set.parent] += value;
            }
            for (sum, plan) in self.plan_sums[side].iter_mut().zip(&self.plans[side]) {
                *sum += self.iterations as f64 * plan;
            }
            follow(seat, regrets, policy, &mut self.plans[side]);
        }
    }

    pub fn appraise(&mut self) -> Appraisal {
        let (policies, plans) = strategies(self.tree, &self.plan_sums);
        let (mut values, mut gains) = (Vec::new(), 0.0);
        for (side, seat) in self.tree.seats.iter().enumerate() {
            let earned = self.earnings.of(self.tree, side, &seat.payoffs, &plans);
            let value: f64 =
                earned.iter().zip(&plans[side]).map(|(earned, plan)| earned * plan).sum();
            for set in seat.sets.iter().rev() {
                let options = earned[set.sequences.clone()].iter().copied();
                earned[set.parent] += options.fold(f64::NEG_INFINITY, f64::max);
            }
            gains += (earned[0] - value).max(0.0);
            values.push(value + 0.0);
        }
        Appraisal { exploitability: gains / values.len() as f64, policies, plans, values }
    }
}

impl Appraisal {
    /// The probability that a game comes to each of a side's information sets.
    pub fn reaches(&self, tree: &Tree, side: usize) -> Vec<f64> {
        let mut earnings = Earnings::default();
        let mass = earnings.of(tree, side, &tree.odds, &self.plans);
        mass.iter_mut().zip(&self.plans[side]).for_each(|(mass, plan)| *mass *= plan);
        let sets = &tree.seats[side].sets;
        let mut reaches = vec![0.0; sets.len()];
        for (set, reach) in sets.iter().zip(&mut reaches).rev() {
            *reach = mass[set.sequences.clone()].iter().sum();
            mass[set.parent] += *reach;
        }
        reaches
    }
}

impl Earnings {
    /// For each of a side's sequences, the payoffs of the leaves at which it is the last, each times
    /// the probability that the other sides do their part.
    fn of(&mut self, tree: &Tree, side: usize, payoffs: &[f64], plans: &[Vec<f64>]) -> &mut [f64] {
        payoffs.clone_into(&mut self.by_leaf);
        for (_, (seat, plan)) in tree.seats.iter().zip(plans).enumerate().filter(|it| it.0 != side)
        {
            for (payoff, &sequence) in self.by_leaf.iter_mut().zip(&seat.leaves) {
                *payoff *= plan[sequence as usize];
            }
        }
        self.by_sequence.clear();
        self.by_sequence.resize(plans[side].len(), 0.0);
        for (payoff, &sequence) in self.by_leaf.iter().zip(&tree.seats[side].leaves) {
            self.by_sequence[sequence as usize] += payoff;
        }
        &mut self.by_sequence
    }
}

/// The policies and the plans that make each move in proportion to its weight.
fn strategies(tree: &Tree, weights: &[Vec<f64>]) -> (Vec<Vec<f64>>, Vec<Vec<f64>>) {
    let strategy = |(seat, weights): (&Seat, &Vec<f64>)| {
        let (mut policy, mut plan) = (vec![1.0; weights.len()], vec![1.0; weights.len()]);
        follow(seat, weights, &mut policy, &mut plan);
        (policy, plan)
    };
    tree.seats.iter().zip(weights).map(strategy).unzip()
}

/// The same for one side. Where no move has weight, all are as likely.
fn follow(seat: &Seat, weights: &[f64], policy: &mut [f64], plan: &mut [f64]) {
    for set in &seat.sets {
        let total: f64 = weights[set.sequences.clone()].iter().sum();
        let even = 1.0 / set.sequences.len() as f64;
        for sequence in set.sequences.clone() {
            policy[sequence] = if total > 0.0 { weights[sequence] / total } else { even };
            plan[sequence] = plan[set.parent] * policy[sequence];
        }
    }
}
