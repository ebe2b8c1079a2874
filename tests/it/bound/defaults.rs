//! What `bound` prints and writes when nothing else is asked for.

use serde_json::{Value, json};

use super::{Folder, SUMMARY, assert_near, printed};

fn folder() -> Folder {
    Folder::with(&[
        (
            "runs.csv",
            "risk,kl,samples,delta\n0.1,5,1000,0.05\n0.1,5,1000,0.05\n",
        ),
        (
            "losses.csv",
            &format!("svm,tree\n{}", "0,1\n0,1\n1,0\n0,1\n".repeat(10)),
        ),
        ("thesis.tex", "Years of work"),
    ])
}

#[test]
fn every_format_has_one_certificate_and_sets_the_other_bounds_apart() {
    let folder = folder();
    for input in [
        SUMMARY,
        "--batch runs.csv",
        "--losses losses.csv --delta 0.05",
    ] {
        let print = |format| {
            printed(
                folder
                    .command(&format!("{input} --format {format}"))
                    .output()
                    .unwrap(),
            )
        };
        let maurer = folder.value("maurer", input);
        let json: Value = serde_json::from_str(&print("json")).unwrap();
        let (result, others) = (
            &json["results"][0],
            json["for_comparison_only"].as_array().unwrap(),
        );
        assert_eq!(
            (&json["headline"], &result["certificate"]),
            (&json!("maurer"), &json!(maurer))
        );
        assert_eq!(
            others.len() + 1,
            result["bounds"].as_object().unwrap().len()
        );

        let csv = print("csv");
        let rows = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
        assert_eq!(
            rows[0][..4],
            ["certificate", "bound", "for comparison only:", "seeger"]
        );
        assert_eq!(rows[1][..3], [&maurer.to_string(), "maurer", ""]);
        assert_eq!(rows[1][3], result["bounds"]["seeger"].to_string());

        let text = print("text").to_lowercase();
        let (before, after) = text.split_once("for comparison only").unwrap();
        assert!(
            !before.contains("seeger") && !after.contains("with probability"),
            "{text}"
        );
    }
}

#[test]
fn json_has_the_hypotheses_and_a_posterior_that_gives_the_certificate() {
    let (folder, data) = (folder(), "--losses losses.csv --delta 0.05");
    let result = &folder.results(data)[0];
    assert_eq!(
        (&result["hypotheses"], &result["names"]),
        (&json!(2), &json!(["svm", "tree"]))
    );
    let posterior = &result["certificates"]["tandem"]["posterior"];
    let given = format!("{data} --posterior {},{}", posterior[0], posterior[1]);
    assert_near(
        folder.value("tandem", &given),
        result["bounds"]["tandem"].as_f64().unwrap(),
    );
}

#[test]
fn writing_a_posterior_loses_no_file() {
    let (folder, data) = (
        folder(),
        "--losses losses.csv --delta 0.05 --write-posterior",
    );
    folder.assert_refused(
        &format!("{data} thesis.tex --bound maurer"),
        "exists already",
    );
    assert_eq!(folder.read("thesis.tex"), "Years of work");
    let write = |bound| {
        folder.value(bound, &format!("{data} q.csv"));
        folder.read("q.csv")
    };
    let [first, again, other] = ["maurer", "maurer", "tandem"].map(write);
    assert!(first == again && first != other && folder.read("q.csv.bak") == first);
    assert!(!folder.0.path().join("q.csv.2.bak").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupted_batch_says_that_it_is_incomplete() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    for signal in ["-INT", "-TERM"] {
        let folder = folder();
        let mut command = folder.command("--batch - --bound maurer --format csv");
        let mut child = command
            .env("RAYON_NUM_THREADS", "2")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let feeder = std::thread::spawn(move || {
            while input
                .write_all("0.1,5,1000,0.05\n".repeat(1000).as_bytes())
                .is_ok()
            {}
        });
        output.read_exact(&mut [0; 100]).unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let mut rest = String::new();
        output.read_to_string(&mut rest).unwrap();
        assert!(
            rest.ends_with("\n\"INCOMPLETE: the run was interrupted here\n")
                && !child.wait().unwrap().success()
        );
        feeder.join().unwrap();
    }
}
