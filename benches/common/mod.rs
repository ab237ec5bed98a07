//! Timing that the benchmarks share.

use std::error::Error;
use std::time::Instant;

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// One side of a comparison.
pub type Contender<'a> = &'a mut dyn FnMut() -> Result;

/// Each contender's median time in milliseconds. They take turns, so that a change in the
/// machine's speed meets them all.
pub fn race<const N: usize>(rounds: usize, mut contenders: [Contender<'_>; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            let start = Instant::now();
            contender()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
