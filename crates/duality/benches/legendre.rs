//! Times the discrete Legendre transform for `compare_numpy.py`, and prints one line of JSON.
//!
//! Usage: `legendre [POINTS] [convex|wavy|noisy]`. The script builds the same inputs from the same formulas.

use std::hint::black_box;
use std::time::{Duration, Instant};

use pacproof_duality::legendre_transform;

const LEAST_RUNS: usize = 5;
const LEAST_TIME: Duration = Duration::from_millis(300);

/// The process's peak resident memory in bytes, where Linux reports it.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"));
    let count: usize = arguments.next().map_or(Ok(10_000), |count| count.parse())?;
    let function: fn(f64) -> f64 = match arguments.next().as_deref() {
        None | Some("convex") => |point| point * point / 2.0,
        Some("wavy") => |point| point * point / 2.0 + (5.0 * point).sin(),
        Some("noisy") => |point| point * point / 2.0 + (1e6 * point * point).sin(),
        Some(other) => {
            return Err(format!("unknown shape `{other}`: use convex, wavy or noisy").into());
        }
    };
    let memory_before = peak_memory();
    let axis = |reach: f64| {
        (0..count).map(move |index| reach * (2.0 * index as f64 / (count - 1) as f64 - 1.0))
    };
    let (points, slopes): (Vec<f64>, Vec<f64>) = (axis(4.0).collect(), axis(5.0).collect());
    let values: Vec<f64> = points.iter().copied().map(function).collect();

    let (mut times, mut checksum, start) = (Vec::new(), 0.0, Instant::now());
    while times.len() < LEAST_RUNS || start.elapsed() < LEAST_TIME {
        let run = Instant::now();
        let conjugate =
            legendre_transform(black_box(&points), black_box(&values), black_box(&slopes))?;
        times.push(run.elapsed());
        checksum = conjugate.iter().sum();
    }
    times.sort();
    let seconds = times[times.len() / 2].as_secs_f64();
    let bytes = peak_memory()
        .zip(memory_before)
        .map_or(0, |(after, before)| after - before);
    println!(r#"{{"seconds": {seconds:e}, "bytes": {bytes}, "checksum": {checksum:e}}}"#);
    Ok(())
}
