//! What evaluation depends on besides its operands: flags, a size limit, chance and the clocks.

use dashu_int::ops::BitTest;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::number::{Error, Number, UNDEFINED, Value};
use crate::rounding;
use dashu_int::UBig;

/// The state of one machine's arithmetic.
#[derive(Clone, Debug)]
pub struct Context {
    /// Whether `/` and `**` on integers give a rational, where otherwise they give a float.
    pub prefer_rationals: bool,
    /// A result that would be larger is refused, before any work, with [`Error::Resource`].
    pub max_bytes: usize,
    /// Seeded on first use, since most programs draw nothing.
    generator: Option<Xoshiro256PlusPlus>,
}

impl Default for Context {
    fn default() -> Self {
        Context { prefer_rationals: false, max_bytes: 1 << 30, generator: None }
    }
}

impl Context {
    /// Exchanges the states of two contexts' random generators.
    pub fn exchange_generator(&mut self, other: &mut Context) {
        std::mem::swap(&mut self.generator, &mut other.generator);
    }

    /// Restarts the random sequence. A seed gives the same sequence on every platform.
    pub fn seed(&mut self, seed: u64) {
        self.generator = Some(Xoshiro256PlusPlus::seed_from_u64(seed));
    }

    /// A seed from which the sequence now goes on, so that [`Context::seed`] returns to this point.
    pub fn checkpoint(&mut self) -> u64 {
        let seed = self.draw();
        self.seed(seed);
        seed
    }

    /// Makes the random sequence unpredictable again.
    pub fn forget_seed(&mut self) {
        self.generator = None;
    }

    /// Refuses a result of this many bits if it is over the limit.
    #[inline]
    pub(crate) fn reserve(&self, bits: usize) -> Result<(), Error> {
        if bits / 8 > self.max_bytes || bits == usize::MAX { Err(Error::Resource) } else { Ok(()) }
    }

    fn draw(&mut self) -> u64 {
        let from_system = || {
            // A system that gives no random bytes leaves the time as the seed.
            let mut seed = (knave_host::since_epoch().as_nanos() as u64).to_le_bytes();
            _ = knave_host::fill_at_random(&mut seed);
            Xoshiro256PlusPlus::seed_from_u64(u64::from_le_bytes(seed))
        };
        self.generator.get_or_insert_with(from_system).next_u64()
    }

    /// Lemire's method: the high half of a product, redrawn when the low half shows a bias.
    fn draw_below(&mut self, limit: u64) -> u64 {
        loop {
            let product = u128::from(self.draw()) * u128::from(limit);
            let low = product as u64;
            if low >= limit || low >= limit.wrapping_neg() % limit {
                return (product >> 64) as u64;
            }
        }
    }

    fn draw_below_big(&mut self, limit: &UBig) -> UBig {
        let bits = limit.bit_len();
        loop {
            let bytes: Vec<u8> =
                (0..bits.div_ceil(64)).flat_map(|_| self.draw().to_le_bytes()).collect();
            let mut candidate = UBig::from_le_bytes(&bytes);
            candidate.clear_high_bits(bits);
            if candidate < *limit {
                return candidate;
            }
        }
    }
}

/// Uniform in `0..limit`. A whole float counts as an integer.
pub(crate) fn random(context: &mut Context, limit: Number) -> Value {
    let limit = match limit {
        Number::Int(limit @ 1..) => {
            return Ok(Number::Int(context.draw_below(limit as u64) as i64));
        }
        Number::Float(_) if limit.operand()?.fract() == 0.0 => rounding::truncate(context, limit)?,
        _ => limit,
    };
    Ok(Number::from_natural(context.draw_below_big(&limit.into_positive()?)))
}

/// Uniform strictly between 0 and 1.
pub(crate) fn random_float(context: &mut Context) -> Value {
    Ok(Number::Float(((context.draw() >> 11) | 1) as f64 / (1_u64 << 53) as f64))
}

pub(crate) fn cputime(_: &mut Context) -> Value {
    Ok(Number::Float(knave_host::thread_time().ok_or(UNDEFINED)?.as_secs_f64()))
}

pub(crate) fn realtime(_: &mut Context) -> Value {
    Ok(Number::from_wide(knave_host::since_epoch().as_secs().into()))
}
