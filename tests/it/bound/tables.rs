//! Tables that would give a wrong certificate if they were read in the most forgiving way.

use super::{Folder, ROOT, assert_near};

/// Forty rows, in which `svm` errs on a quarter and `tree` on the rest.
fn table(header: &str, row: impl Fn(usize, usize, usize) -> String) -> String {
    let rows = (0..40).map(|index| {
        row(
            index,
            usize::from(index % 4 == 2),
            usize::from(index % 4 != 2),
        ) + "\n"
    });
    header.to_owned() + &rows.collect::<String>()
}

fn losses(header: &str) -> String {
    table(header, |_, svm, tree| format!("{svm},{tree}"))
}

#[test]
fn a_posterior_is_matched_by_name_or_by_number_and_never_by_chance() {
    let with = |header: &str, posterior: &str| {
        Folder::with(&[("l.csv", &losses(header)), ("q.csv", posterior)])
    };
    let data = "--losses l.csv --delta 0.05 --posterior";
    let right = with("svm,tree\n", "").value("maurer", &format!("{data} 0.1,0.9"));
    for posterior in [
        "model,p\ntree,0.9\nsvm,0.1\n",
        "tree,svm\n0.9,0.1\n",
        "# tree svm\n0.9\n0.1\n",
        ",0\n1,0.9\n0,0.1\n",
        "\"\",x\n1,0.1\n2,0.9\n",
    ] {
        assert_near(
            with("svm,tree\n", posterior).value("maurer", &format!("{data} q.csv")),
            right,
        );
    }
    for posterior in [
        "model,p\nTree,0.9\nSVM,0.1\n",
        "model,p\nknn,0.9\ntree,0.1\n",
    ] {
        with("svm,tree\n", posterior).assert_refused(&format!("{data} q.csv"), "it has no \"svm\"");
    }
    with("", "model,p\ntree,0.9\nsvm,0.1\n")
        .assert_refused(&format!("{data} q.csv --header no"), "have none");
}

#[test]
fn a_doubtful_header_is_settled_by_the_option_or_by_the_other_file() {
    let folder = Folder::with(&[
        ("named.csv", &losses("svm,tree\n")),
        ("pandas.csv", &losses("0,1\n")),
        ("bare.csv", &losses("")),
        ("zeros.csv", &format!("label\n{}", "0\n".repeat(40))),
        ("series.csv", &"0\n".repeat(41)),
    ]);
    let value = |input: &str| folder.value("maurer", &format!("{input} --delta 0.05"));
    let right = value("--losses named.csv");
    folder.assert_refused("--losses pandas.csv --delta 0.05", "`--header yes`");
    assert_eq!(value("--losses pandas.csv --header yes"), right);
    assert_eq!(value("--predictions bare.csv --labels zeros.csv"), right);
    for (files, reason) in [
        ("pandas.csv --labels zeros.csv", "`--header yes`"),
        ("pandas.csv --labels series.csv", "two readings"),
        ("named.csv --labels series.csv", "header from pandas"),
    ] {
        folder.assert_refused(&format!("--predictions {files} --delta 0.05"), reason);
    }
}

#[test]
fn columns_that_look_like_a_slip_are_refused_unless_trusted() {
    let folder = Folder::with(&[
        (
            "y.csv",
            &table("svm,tree,y\n", |_, svm, tree| format!("{svm},{tree},0")),
        ),
        (
            "copy.csv",
            &table("x,sick\n", |index, svm, _| format!("{},{svm}", index % 3)),
        ),
        ("labels.csv", &table("label\n", |_, svm, _| svm.to_string())),
        (
            "signs.csv",
            &table("label\n", |index, _, _| ["-1", "1"][index % 2].to_owned()),
        ),
        ("named.csv", &losses("svm,tree\n")),
        (
            "case.csv",
            &table("svm,label\n", |_, svm, _| {
                format!("{},cat", ["cat", "Cat."][svm])
            }),
        ),
        ("turned.csv", "1,0,0,1\n0,0,0,1\n"),
        (
            "padded.csv",
            &table("svm,label\n", |index, svm, _| {
                if index < 30 {
                    format!("{svm},0")
                } else {
                    "-100,-100".into()
                }
            }),
        ),
        (
            "seeds.csv",
            &table("x,seed,label\n", |index, svm, _| {
                format!("{},{},{svm}", index % 3, index / 20)
            }),
        ),
        (
            "notes.csv",
            &table("svm,by,label\n", |_, svm, _| format!("{svm},Ann,0")),
        ),
    ]);
    for (input, reason) in [
        (
            "--predictions case.csv",
            "row 4, column 1: the prediction `Cat.`",
        ),
        ("--predictions notes.csv", "\"by\" is never right"),
        ("--losses turned.csv", "transpose"),
        ("--predictions padded.csv", "row 32: the class -100"),
        ("--features seeds.csv", "`seed` looks like"),
        ("--losses y.csv", "`y` looks like true classes"),
        (
            "--predictions copy.csv --labels labels.csv",
            "\"sick\" never errs",
        ),
        (
            "--features copy.csv --labels labels.csv",
            "\"sick\" gives the class exactly",
        ),
        (
            "--predictions named.csv --labels signs.csv",
            "the class 0 where the labels have -1",
        ),
    ] {
        folder.assert_refused(&format!("{input} --delta 0.05"), reason);
        assert!(folder.value("maurer", &format!("{input} --delta 0.05 --trust-columns")) < 1.0);
    }
    folder.assert_refused(
        "--predictions y.csv --labels labels.csv --delta 0.05",
        "row 4, column 3",
    );
}

#[test]
fn predictions_and_labels_must_list_their_examples_in_one_order() {
    let labels = |name: fn(usize) -> usize| {
        table(",label\n", move |index, _, _| format!("{},0", name(index)))
    };
    let folder = Folder::with(&[
        (
            "p.csv",
            &table(",svm,tree\n", |index, svm, tree| {
                format!("{index},{svm},{tree}")
            }),
        ),
        ("same.csv", &labels(|index| index)),
        ("split.csv", &labels(|index| index * 37 % 101)),
        ("reversed.csv", &labels(|index| 39 - index)),
    ]);
    let with = |labels: &str| format!("--predictions p.csv --labels {labels}.csv --delta 0.05");
    assert_eq!(
        folder.value("maurer", &with("same")),
        folder.value("maurer", &with("split"))
    );
    folder.assert_refused(&with("reversed"), "same order");
}

#[test]
fn a_correction_under_another_name_is_not_passed_over() {
    for name in [
        "n_mc",
        "delta_mc",
        "Monte Carlo draws",
        "numMC",
        "priors",
        "delta2",
    ] {
        let folder = Folder::with(&[(
            "b.csv",
            &format!("risk,kl,samples,delta,{name}\n0.1,5,1000,0.05,1\n"),
        )]);
        folder.assert_refused("--batch b.csv", "looks like a correction");
        assert_near(
            folder.value("maurer", "--batch b.csv --trust-columns"),
            0.153109628,
        );
    }
}

#[test]
fn deviations_are_not_taken_for_variances() {
    let figures = "--risk 0.1 --samples 100 --delta 0.05 --posterior-variance v.csv";
    Folder::with(&[("v.csv", "std\n0.1\n0.2\n")]).assert_refused(figures, "give their squares");
}

#[test]
fn a_row_of_totals_gets_no_certificate() {
    let runs = "run,risk,kl,samples,delta\na,0.1,5,1000,0.05\nTotal,0.1,5,2000,0.1\n";
    Folder::with(&[("b.csv", runs)]).assert_refused("--batch b.csv", "row 3: the row \"Total\"");
}

/// The archive is from `numpy.savez_compressed`, with the arrays `losses`, `predictions` and `labels`
/// (in words) of the table above.
#[test]
fn an_archive_gives_the_array_that_is_named_or_that_fits_the_option() {
    let folder = Folder::with(&[("named.csv", &losses("svm,tree\n"))]);
    std::fs::copy(
        format!("{ROOT}/tests/fixtures/arrays.npz"),
        folder.0.path().join("a.npz"),
    )
    .unwrap();
    let value = |input: &str| folder.value("maurer", &format!("{input} --delta 0.05"));
    for input in [
        "--losses a.npz",
        "--losses a.npz:losses",
        "--predictions a.npz --labels a.npz",
    ] {
        assert_eq!(value(input), value("--losses named.csv"));
    }
    folder.assert_refused(
        "--losses a.npz:errors --delta 0.05",
        "losses, predictions, labels",
    );
}
