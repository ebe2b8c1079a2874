//! Seeded fuzzing. Set `QUICKCHECK_TESTS` for a longer run.

use pacproof_input::{Content, Matrix, Problem, decode};
use quickcheck::{Arbitrary, Gen};

use crate::npy::npy;
use crate::tables::losses;
use crate::text::utf16;

fn cases() -> usize {
    std::env::var("QUICKCHECK_TESTS").map_or(4000, |count| count.parse().unwrap())
}

fn below(source: &mut Gen, limit: usize) -> usize {
    (u64::arbitrary(source).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 33) as usize % limit
}

/// A random matrix, and a file that holds it in a random style.
fn styled_matrix(source: &mut Gen) -> (Vec<Vec<f64>>, String) {
    let (height, width, is_binary) = (
        3 + below(source, 5),
        2 + below(source, 4),
        bool::arbitrary(source),
    );
    let delimiter = *source.choose(&[",", ";", "\t", " ", ", ", "|"]).unwrap();
    let [has_header, has_index, has_title, is_quoted, wants_comma] = <[bool; 5]>::arbitrary(source);
    let (style, has_comma) = (
        below(source, 5),
        wants_comma && [";", "\t"].contains(&delimiter),
    );
    let has_index = has_index && has_header && delimiter != " ";
    let line = |index: String, cells: Vec<String>| {
        let cells = has_index.then_some(index).into_iter().chain(cells);
        cells
            .map(|cell| {
                if is_quoted {
                    format!("\"{cell}\"")
                } else {
                    cell
                }
            })
            .collect::<Vec<_>>()
            .join(delimiter)
    };

    let mut lines = if has_title {
        vec!["Results".to_owned(), String::new()]
    } else {
        Vec::new()
    };
    if has_header {
        lines.push(line(
            String::new(),
            (0..width).map(|column| format!("h{column}")).collect(),
        ));
    }
    let mut matrix = Vec::new();
    for row in 0..height {
        let thousandths: Vec<usize> = (0..width)
            .map(|_| {
                if is_binary {
                    1000 * below(source, 2)
                } else {
                    below(source, 1000)
                }
            })
            .collect();
        let written = |&count: &usize| match (style, count as f64 / 1000.0) {
            (0, value) => format!("{value:.4}"),
            (1, value) => format!("{value:.18e}"),
            (2, _) => format!("{}.{}%", count / 10, count % 10),
            (3, value) if is_binary => if value == 1.0 { "True" } else { "False" }.to_owned(),
            (_, value) => value.to_string(),
        };
        let cells = thousandths.iter().map(written).map(|cell| {
            if has_comma {
                cell.replace('.', ",")
            } else {
                cell
            }
        });
        lines.push(line(row.to_string(), cells.collect()));
        matrix.push(
            thousandths
                .iter()
                .map(|&count| count as f64 / 1000.0)
                .collect(),
        );
    }
    (
        matrix,
        lines.join(source.choose(&["\n", "\r\n", "\r"]).unwrap()),
    )
}

#[test]
fn any_mix_of_styles_reads_back_exactly_or_is_refused_as_doubtful() {
    let (mut source, mut doubts) = (Gen::from_size_and_seed(20, 1), 0);
    for case in 0..cases() {
        let (matrix, text) = styled_matrix(&mut source);
        let bytes = if case % 4 == 0 {
            utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes)
        } else {
            text.clone().into_bytes()
        };
        match losses(bytes).map_err(|error| error.problem) {
            Err(Problem::HeaderInDoubt | Problem::CommaInDoubt(_)) => doubts += 1,
            read => assert_eq!(read, Ok(matrix), "{text:?}"),
        }
    }
    assert!(doubts < cases() / 50, "{doubts}");
}

#[test]
fn damaged_files_give_an_error_or_a_rectangle() {
    let splinters: [&[u8]; 16] = [
        b"\"",
        b",",
        b";",
        b"\n",
        b"\r",
        b"\t",
        b" ",
        b"# ",
        b"\xFF",
        b"\0",
        b"%",
        b"e",
        b"-",
        b"sep=",
        b"\xE2\x88\x92",
        b"99999999999999999999",
    ];
    let mut source = Gen::from_size_and_seed(20, 2);
    for case in 0..cases() {
        let text = styled_matrix(&mut source).1;
        let mut bytes = match case % 8 {
            0 => npy("<f4", "True", "(2, 2)", &[0; 16]),
            1 => utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
            2 | 3 => Vec::new(),
            _ => text.into_bytes(),
        };
        for _ in 0..=below(&mut source, 12) {
            let start = below(&mut source, bytes.len() + 1);
            let end = bytes.len().min(start + below(&mut source, 3));
            bytes.splice(
                start..end,
                source.choose(&splinters).unwrap().iter().copied(),
            );
        }
        assert!(
            !decode(&bytes, 1 << 20)
                .unwrap_or_default()
                .contains(['\r', '\0'])
        );
        let content = *source
            .choose(&[
                Content::Losses,
                Content::Numbers,
                Content::Labels,
                Content::Named(&["h1"]),
            ])
            .unwrap();
        let Ok(matrix) = Matrix::new(&bytes[..], content, Option::arbitrary(&mut source)) else {
            continue;
        };
        let (width, mut widths) = (
            matrix.width(),
            matrix
                .names()
                .map(<[String]>::len)
                .into_iter()
                .collect::<Vec<_>>(),
        );
        let mut note = |length| {
            widths.push(length);
            Ok(())
        };
        let _ = match content {
            Content::Labels => matrix.for_each_row_of_labels(|_, row| note(row.len())),
            _ => matrix.for_each_row(|row| note(row.to_vec().len())),
        };
        assert!(
            width > 0 && widths.iter().all(|&length| length == width),
            "{bytes:?}"
        );
    }
}
