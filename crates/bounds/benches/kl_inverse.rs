//! Times the kl inverse on one core. `compare_numpy.py` runs this on the inputs that it gives to NumPy.
//!
//! The argument is a file of little-endian `f64` pairs, a risk and a budget each. The inverses replace its content.

use std::hint::black_box;
use std::time::Instant;

use pacproof_bounds::{kl_inverse_upper, kl_inverse_upper_each};

fn main() -> std::io::Result<()> {
    let Some(path) = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
    else {
        eprintln!(
            "run `python3 crates/bounds/benches/compare_numpy.py`, which supplies the inputs"
        );
        return Ok(());
    };
    let numbers: Vec<f64> = std::fs::read(&path)?
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f64::from_le_bytes(bytes))
        .collect();
    let pairs: Vec<(f64, f64)> = numbers
        .as_chunks()
        .0
        .iter()
        .map(|&[risk, budget]| (risk, budget))
        .collect();
    let least_seconds = |work: &dyn Fn() -> Vec<f64>| {
        let timed = |_| {
            let start = Instant::now();
            black_box(work());
            start.elapsed().as_secs_f64()
        };
        (0..7).map(timed).fold(f64::INFINITY, f64::min)
    };
    let together = least_seconds(&|| kl_inverse_upper_each(black_box(&pairs)));
    let singly = least_seconds(&|| {
        pairs
            .iter()
            .map(|&(risk, budget)| kl_inverse_upper(risk, budget))
            .collect()
    });
    println!("{together} {singly}");
    std::fs::write(
        path,
        kl_inverse_upper_each(&pairs)
            .into_iter()
            .flat_map(f64::to_le_bytes)
            .collect::<Vec<_>>(),
    )
}
