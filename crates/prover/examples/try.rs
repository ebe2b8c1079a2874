//! scratch
#![allow(clippy::all, missing_docs)]
use pacproof_prover::{Earlier, Library, Prover};
use pacproof_spec::Spec;
use std::time::Instant;
fn main() {
    std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap()
}
struct L;
impl log::Log for L {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }
    fn log(&self, r: &log::Record) {
        eprintln!("{}", r.args())
    }
    fn flush(&self) {}
}
fn run() {
    log::set_logger(&L).unwrap();
    let args: Vec<String> = std::env::args().skip(1).collect();
    let dir = concat!(env!("CARGO_MANIFEST_DIR"), "/../../specs/library");
    let mut files: Vec<_> = std::fs::read_dir(dir)
        .into_iter()
        .flatten()
        .map(|e| e.unwrap().path())
        .filter(|p| p.extension().unwrap() == "yaml")
        .collect();
    files.sort();
    let load = |p: &std::path::Path| {
        Spec::read(p).unwrap_or_else(|r| {
            for e in &r.errors {
                eprintln!("{p:?} {} {e}", r.readable.sources.locate(e.span).line);
            }
            *r.readable
        })
    };
    let claims: Vec<_> = files
        .iter()
        .flat_map(|f| load(f).claims().map(|c| (c.id.clone(), c.checked.clone())).collect::<Vec<_>>())
        .collect();
    if args[0] == "record" {
        match Library::record(&claims) {
            Ok(t) => {
                std::fs::write(format!("{dir}/proofs.txt"), &t).unwrap();
                let l = Library::new(claims.clone(), &t);
                for (id, _) in &claims {
                    let s = Instant::now();
                    let ok = l.theorem(id).is_some();
                    if !ok || s.elapsed().as_millis() > 8 {
                        println!("{id} {ok} {:?}", s.elapsed());
                    }
                }
            }
            Err(e) => println!("{e}"),
        }
        return;
    }
    let only = std::env::var("ONLY").ok();
    let is_lib = args[0] == "lib";
    let library = if is_lib || std::env::var("NOLIB").is_ok() {
        Library::default()
    } else {
        Library::new(claims, &std::fs::read_to_string(format!("{dir}/proofs.txt")).unwrap_or_default())
    };
    let paths: Vec<std::path::PathBuf> = if is_lib { files } else { args.iter().map(Into::into).collect() };
    let mut earlier: Vec<Earlier> = Vec::new();
    for path in paths {
        if !is_lib {
            earlier.clear();
        }
        let (spec, text) = (load(&path), std::fs::read_to_string(&path).unwrap());
        let (mut ok, mut total, began) = (0, 0, Instant::now());
        for claim in spec.claims() {
            let label = text
                .split(&format!("claim: {}  # truth: ", claim.id))
                .nth(1)
                .map(|s| s.lines().next().unwrap().replace(['-', ' '], ""))
                .unwrap_or_default();
            let prover = Prover::new(&library).after(&earlier);
            let mut done: Vec<Option<pacproof_prover::Proved>> = Vec::new();
            let n = claim.checked.steps.len();
            for at in 0..n + usize::from(claim.checked.statement.is_some()) {
                let truth = label.as_bytes().get(at) != Some(&b'F');
                let name = format!("{}:{}", claim.id, at + 1);
                if at == n
                    && n == 1
                    && claim.checked.statement.as_ref().unwrap().proposition == claim.checked.steps[0].proposition
                    && done[0].is_none()
                {
                    done.push(None);
                    continue;
                }
                if at == n && done.iter().any(Option::is_none) && std::env::var("STMT").is_err() {
                    done.push(None);
                    continue;
                }
                if !truth && std::env::var("FALSE").is_err()
                    || (only.is_some() && std::env::var("SOLO").is_ok() && only.as_ref() != Some(&name))
                {
                    done.push(None);
                    continue;
                }
                let traced = only.as_ref() == Some(&name);
                log::set_max_level(if traced { log::LevelFilter::Trace } else { log::LevelFilter::Off });
                let start = Instant::now();
                let outcome = if at < n {
                    prover.step(&claim.checked.steps[at])
                } else {
                    prover.statement(
                        &claim.checked,
                        claim.checked.statement.as_ref().unwrap(),
                        &done.iter().map(Option::as_ref).collect::<Vec<_>>(),
                    )
                };
                let ms = start.elapsed().as_millis();
                total += usize::from(truth);
                match &outcome.result {
                    Ok(_) if !truth => println!("UNSOUND {name}"),
                    Ok(p) => {
                        ok += 1;
                        if ms > 400 || !outcome.warnings.is_empty() || std::env::var("V").is_ok() {
                            println!(
                                "  ok {name} {ms}ms {:?} {:?} {:?} {:?}",
                                p.rules,
                                p.cited,
                                p.side_conditions.iter().map(|c| c.to_string()).collect::<Vec<_>>(),
                                outcome.warnings
                            )
                        }
                    }
                    Err(e) if truth => println!("FAIL {name} {ms}ms {e}"),
                    Err(_) => {}
                }
                if traced {
                    return;
                }
                done.push(outcome.result.ok());
            }
            let t = done.get(n).and_then(|p| p.as_ref()).map(|p| &p.theorem);
            let e = Earlier::new(&claim.id, t.map(|t| t.proposition()));
            e.settle(t);
            earlier.push(e);
        }
        println!("== {path:?} {ok}/{total} {:?}", began.elapsed());
    }
}
