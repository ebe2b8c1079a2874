use pacproof_input::{Content, Label, Matrix, Problem, Table, TableError};

use crate::text::utf16;

pub(crate) fn losses(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<f64>>, TableError> {
    Matrix::new(bytes.as_ref(), Content::Losses, None)?.into_rows()
}

pub(crate) fn labels(bytes: impl AsRef<[u8]>) -> Vec<Vec<Label>> {
    let (matrix, mut rows) = (
        Matrix::new(bytes.as_ref(), Content::Labels, None).unwrap(),
        Vec::new(),
    );
    let keep = |_: Option<&str>, row: &[Label]| {
        rows.push(row.to_vec());
        Ok(())
    };
    matrix.for_each_row_of_labels(keep).unwrap();
    rows
}

/// The `kl` and `samples` of each row.
fn records(text: &str) -> Result<Vec<(f64, f64)>, TableError> {
    let table = Table::new(text.as_bytes(), Content::Named(&["kl", "samples"]), None)?;
    let (kl, samples) = (
        table.column(&["kl"])?.unwrap_or(0),
        table.column(&["samples"])?.unwrap_or(1),
    );
    let mut all = Vec::new();
    let parse = |block: &pacproof_input::Block| {
        let mut rows = Vec::new();
        block
            .for_each_row(|row| {
                row.parse(kl)
                    .and_then(|kl| row.parse(samples).map(|samples| rows.push((kl, samples))))
            })
            .map(|()| rows)
    };
    table.process(parse, |rows| rows.map(|rows| all.extend(rows)))?;
    Ok(all)
}

#[test]
fn a_matrix_reads_the_same_however_it_is_saved() {
    let clean = "0,0.25,1\n1,0,0\n0.5,1,0\n";
    let files: Vec<Vec<u8>> = vec![
        clean.into(),
        clean.trim_end().into(),
        format!("```csv\n{clean}```\n").into(),
        clean.replace("0.25", "０．２５").into(),
        "a,b,c,note\n0,0.25,1,checked\n1,0,0,\n0.5,1,0,to do\n".into(),
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        utf16(&format!("\u{FEFF}a\tb\tc\r\n{}", clean.replace(',', "\t")), u16::to_le_bytes),
        [b"caf\xE9,b,c\n", clean.as_bytes()].concat(),
        clean.replace(',', ";").replace('.', ",").into(),
        format!("sep=;\n{}", clean.replace(',', ";")).into(),
        clean.replace(',', "|").into(),
        clean.replace(',', " ,\u{A0}").into(),
        clean.replace('\n', ",\n").into(),
        "  0   0.25  1\n  1   0     0\n0.5   1     0\n".into(),
        "# a b c\n0.0e+00 2.500000000000000000e-01 1.0e+00\n1 0 0\n.5 1. 0\n".into(),
        "\"a, \"\"the\nfirst\"\"\",\"b\",\"c\"\n\"0\",\"0,25\",\"1\"\n\"1\",\"0\",\"0\"\n\"0,5\",\"1\",\"0\"\n".into(),
        "False,25%,TRUE\ntrue,0 %,false\n50%,100%,0\n".into(),
        format!("Losses, second run\n\na,b,c\n\n{clean},,\n\n").into(),
        format!("Losses,,\nYear,2024,\n,,\na,b,c\n{clean}").into(),
        format!("Losses\n{clean}# the end\n").into(),
        format!("0,1,2\n{clean}").into(),
        ",a,b,c\n7,0,0.25,1\n3,1,0,0\n5,0.5,1,0\n".into(),
        ",0,1,2\n0,0,0.25,1\n1,1,0,0\n2,0.5,1,0\n".into(),
        "0,0,0.25,1\n1,1,0,0\n2,0.5,1,0\n".into(),
        "Unnamed: 0,a,b,c\n9,0,0.25,1\n1,1,0,0\n4,0.5,1,0\n".into(),
        "patient,a,b,c\nAl,0,0.25,1\nBo,1,0,0\nCy,0.5,1,0\n".into(),
        "\"a\" \"b\" \"c\"\n\"1\" 0 0.25 1\n\"2\" 1 0 0\n\"3\" 0.5 1 0\n".into(),
        ",Unnamed: 0,a,b,c\n0,9,0,0.25,1\n1,1,1,0,0\n2,4,0.5,1,0\n".into(),
        "\"\",\"X\",\"a\",\"b\",\"c\"\n\"1\",1,0,0.25,1\n\"2\",2,1,0,0\n\"3\",3,0.5,1,0\n".into(),
        "\"a\", \"b, c\" , \"d\"\n0, \"0,25\", 1\n1, 0, 0\n\"0,5\", 1, 0\n".into(),
        "a,b,c,id\n0,0.25,1,7\n1,0,0,8\n0.5,1,0,9\n".into(),
        "|   | a | b | c |\n|--:|--:|--:|--:|\n| 0 | 0 | 0.25 | 1 |\n| 1 | 1 | 0 | 0 |\n| 2 | 0.5 | 1 | 0 |\n".into(),
        "PassengerId,a,b,c\n716,0,0.25,1\n3,1,0,0\n88,0.5,1,0\n".into(),
        "sample,b,c\n0,0.25,1\n1,0,0\n0.5,1,0\n".into(),
        ",a,b,c\n,0,0.25,1\n,1,0,0\n,0.5,1,0\n".into(),
    ];
    for file in files {
        let expected = vec![
            vec![0.0, 0.25, 1.0],
            vec![1.0, 0.0, 0.0],
            vec![0.5, 1.0, 0.0],
        ];
        assert_eq!(
            losses(&file),
            Ok(expected),
            "{:?}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn bad_cells_and_rows_are_placed_and_never_dropped() {
    for (file, place) in [
        ("a,b,c\n0,1,0\n0,,1\n", (3, 2)),
        (",0,1\n0,1,1\n0,0,0\n", (1, 1)),
        ("1,1,\n0,1,1\n1,1,1\n", (1, 3)),
        ("0,1,0\n0,1\n", (2, 3)),
        ("a,b\n0,oops\n0,oops\n0,1\n", (2, 2)),
        ("1,1\n0,1,1\n0,1,1\n", (1, 3)),
        ("1,1\n0,1\n0,1,1\n", (3, 3)),
        ("a,b\n0,1,0\n0,1,1\n", (2, 3)),
        ("0,oops,1\n0,1,1\n", (1, 2)),
        ("oops,0,1\n0,1,1\n", (1, 1)),
        ("NA,NA\n0,1\n", (1, 1)),
        ("1,1\n#N/A,1\n", (2, 1)),
        ("a\n0\n\"\"\n1\n", (3, 1)),
        ("1,1\n1,\"0\n1,1\n", (2, 2)),
        ("a,b,note\n0,1,\"x\n1,1,\"y\n0,0,z\n", (2, 3)),
        ("1,1\n1,\"0\"1\n", (2, 2)),
        (",a,b\n0,1,0\n1,x,0\n", (3, 2)),
        (",a,b\n0,1,0\n1,1,0\nmean,1,0\n", (4, 1)),
    ] {
        let error = losses(file).expect_err(file);
        assert_eq!(
            (error.row, error.column),
            (Some(place.0), Some(place.1)),
            "{file:?}: {error}"
        );
    }
    for file in ["", "\n\n", "a,b\n", "PK\x03\x04"] {
        assert!(losses(file).is_err(), "{file:?}");
    }
}

#[test]
fn a_header_can_be_declared() {
    let rows =
        |has_header| Matrix::new(&b"0,1\n1,1\n"[..], Content::Losses, has_header)?.into_rows();
    assert_eq!(rows(None).unwrap_err().problem, Problem::HeaderInDoubt);
    assert_eq!(
        [false, true].map(|it| rows(Some(it)).unwrap().len()),
        [2, 1]
    );
}

#[test]
fn one_column_may_have_decimal_commas() {
    assert_eq!(
        losses("loss\n0,25\n1\n0,1\n0,05\n"),
        Ok(vec![vec![0.25], vec![1.0], vec![0.1], vec![0.05]])
    );
    assert_eq!(
        losses("Results of run 3\n\nloss\n12,5 %\n50 %\n"),
        Ok(vec![vec![0.125], vec![0.5]])
    );
    assert_eq!(
        losses("1,1\n0,0\n1,0\n"),
        Ok(vec![vec![1.0, 1.0], vec![0.0, 0.0], vec![1.0, 0.0]])
    );
}

#[test]
fn a_first_row_of_0_and_1_is_a_header_if_the_rest_have_another_style() {
    for row in ["1.0,0.0\n", "True,False\n"] {
        assert_eq!(
            losses(format!("0,1\n{}", row.repeat(6))),
            Ok(vec![vec![1.0, 0.0]; 6])
        );
    }
}

#[test]
fn what_has_two_readings_is_refused_at_any_length() {
    let body = |row: fn(usize) -> String| {
        move |rows: usize| (0..rows).map(|it| row(it) + "\n").collect::<String>()
    };
    let (plain, indexed) = (
        body(|it| format!("{},1", it % 2)),
        body(|it| format!("{it},{},1", it % 2)),
    );
    for rows in [20, 40_000] {
        let split = body(|it| format!("{},1,test", it % 2))(rows);
        for (file, problem) in [
            (format!("0,1\n{}", plain(rows)), Problem::HeaderInDoubt),
            (format!("0.01,0.1\n{}", plain(rows)), Problem::HeaderInDoubt),
            (
                format!("svm,svm\n0.0,1.0\n{}", plain(rows)),
                Problem::RepeatedColumn("svm".into()),
            ),
            (
                format!("# test\n{0}# train\n{0}", "1,1\n".repeat(rows)),
                Problem::CommentInDoubt,
            ),
            (
                format!("model 0\n{}", "1,0\n0,0\n".repeat(rows)),
                Problem::CommaInDoubt("1,0".into()),
            ),
            (
                format!("a,b\n{}# 1,0\n", plain(rows)),
                Problem::CommentInDoubt,
            ),
            (format!("a,b\n{}0.5,1.0\n", plain(rows)), Problem::Summary),
            (
                format!(",a,b\n{}Grand Total,1,1\n", indexed(rows)),
                Problem::Summary,
            ),
            (
                format!(",a,b\n{0}{0}", indexed(rows)),
                Problem::RepeatedRow("0".into()),
            ),
            (
                format!("a,b,part\n{split}0,0,train\n"),
                Problem::Groups("test".into(), "train".into()),
            ),
        ] {
            assert_eq!(
                losses(&file).err().map(|it| it.problem),
                Some(problem),
                "{rows}: {}",
                &file[..30]
            );
        }
    }
}

#[test]
fn spaces_in_names_and_words_for_nothing_are_names() {
    for file in [
        "name\ta\tb\nimg0 0\t0\t1\nimg1 0\t1\t1\n",
        "none,l1\n0,1\n1,1\n",
    ] {
        assert_eq!(losses(file), Ok(vec![vec![0.0, 1.0], vec![1.0, 1.0]]));
    }
}

#[test]
fn bookkeeping_is_told_from_hypotheses_by_its_name() {
    let is_data = |name: &&str| {
        let file = format!("svm,{name}\n1,0\n1,0\n");
        Matrix::new(file.as_bytes(), Content::Losses, None)
            .unwrap()
            .require_data(None)
            .is_ok()
    };
    assert!(
        ["fold 3", "svm_seed", "epoch10", "TestNet", "loss"]
            .iter()
            .all(is_data)
    );
    assert!(
        !["seed", "fold_id", "isTrain", "y_pred", "y", "Sample weight"]
            .iter()
            .any(is_data)
    );
}

#[test]
fn too_many_columns_are_refused() {
    let row = "0,".repeat(1_000_000) + "1\n";
    assert_eq!(losses(row.repeat(2)).unwrap_err().problem, Problem::TooWide);
}

#[test]
fn thousands_are_read_by_what_the_rest_of_the_file_shows() {
    for file in [
        "kl,samples\n2.5,\"1,000\"\n",
        "KL;Samples\n2,5;1.000\n",
        "kl;samples\n2,5;1\u{A0}000\n",
        "Results\nnote,samples,kl\n\"a\nb\",1e3,250%\n",
        "# kl samples\n2.5 1000.0\n",
        "2.5,1000\n",
    ] {
        assert_eq!(records(file), Ok(vec![(2.5, 1000.0)]), "{file:?}");
    }
    assert_eq!(
        records("0,2.5,1000\n1,2.5,1000\n2,2.5,1000\n"),
        Ok(vec![(2.5, 1000.0); 3])
    );
    let problem = |file| records(file).unwrap_err().problem;
    assert_eq!(
        problem("kl;samples\n1,234;500\n"),
        Problem::DecimalMarkInDoubt("1,234".into())
    );
    assert_eq!(
        problem("kl,KL,samples\n1,2,3\n"),
        Problem::RepeatedColumn("kl".into())
    );
    assert_eq!(problem("kl,2\nkl,samples\n5,6\n"), Problem::AboveHeader);
}

#[test]
fn labels_may_be_words_with_or_without_a_header() {
    for file in [
        "cat,1\ndog,1.0\ncat,True\n",
        "first,second\ncat,1\ndog,1\ncat,1\n",
        ",a,b\n0,cat,1\n1,dog,1\n2,cat,1\n",
    ] {
        assert_eq!(
            labels(file),
            ["cat", "dog", "cat"].map(|word| [Label::Text(word.into()), Label::Number(1.0)]),
            "{file:?}"
        );
    }
}

#[test]
fn a_title_above_one_column_of_labels_is_no_label() {
    assert_eq!(
        labels("Test set\n\nlabel\nn\ny\nn\ny\n"),
        labels("answer\n\nn\ny\nn\ny\n")
    );
}

#[test]
fn long_files_keep_their_order_and_line_numbers_across_blocks() {
    let rows = 30_000;
    let text: String = (0..rows)
        .map(|row| format!("\"𝛿\n{row}\",0.{row:05},1\r\n"))
        .collect();
    let expected: Vec<Vec<f64>> = (0..rows)
        .map(|row| vec![f64::from(row) / 1e5, 1.0])
        .collect();
    assert_eq!(
        losses(utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes)),
        Ok(expected)
    );
    assert_eq!(
        losses(format!("{text}x,y,1\n")).unwrap_err().row,
        Some(2 * rows as usize + 1)
    );
}
