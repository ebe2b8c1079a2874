use pacproof_input::Problem;

use crate::tables::{labels, losses};

pub(crate) fn npy(description: &str, by_columns: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!(
        "{{'descr': '{description}', 'fortran_order': {by_columns}, 'shape': {shape}, }}  \n"
    );
    [
        b"\x93NUMPY\x01\x00",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        data,
    ]
    .concat()
}

#[test]
fn types_and_orders_give_the_same_matrix() {
    let values = [0u8, 1, 1, 0, 0, 1];
    for file in [
        npy("|b1", "False", "(2, 3)", &values),
        npy("|u1", "True", "(2, 3)", &[0, 0, 1, 0, 1, 1]),
        npy(
            "<u2",
            "True",
            "(2, 3)",
            [0u16, 0, 1, 0, 1, 1].map(u16::to_le_bytes).as_flattened(),
        ),
        npy(
            "<f8",
            "False",
            "(2, 3)",
            values
                .map(|value| f64::from(value).to_le_bytes())
                .as_flattened(),
        ),
        npy(
            ">f4",
            "False",
            "(2, 3)",
            values
                .map(|value| f32::from(value).to_be_bytes())
                .as_flattened(),
        ),
        npy(
            "<f2",
            "False",
            "(2, 3)",
            values.map(|value| [0, 0x3C * value]).as_flattened(),
        ),
        npy(
            "<i8",
            "False",
            "(2, 3)",
            values
                .map(|value| i64::from(value).to_le_bytes())
                .as_flattened(),
        ),
    ] {
        assert_eq!(
            losses(file),
            Ok(vec![vec![0.0, 1.0, 1.0], vec![0.0, 0.0, 1.0]])
        );
    }
    assert_eq!(
        losses(npy("|i1", "False", "(2,)", &[255, 3])),
        Ok(vec![vec![-1.0], vec![3.0]])
    );
}

#[test]
fn other_arrays_are_refused() {
    for (file, problem) in [
        (npy("|O", "False", "(1,)", &[0]), Problem::ArrayOfObjects),
        (
            npy("<U1", "False", "(1,)", b"a\0\0\0"),
            Problem::ArrayOfWords,
        ),
        (
            npy("|u1", "False", "(1, 1, 1)", &[0]),
            Problem::Dimensions(3),
        ),
        (npy("|u1", "False", "(2, 2)", &[0; 3]), Problem::ShortArray),
        (
            npy("<f8", "False", "(1, 1000000000000)", &[0; 8]),
            Problem::TooWide,
        ),
        (npy("|u1", "False", "(1, 2)", &[0; 3]), Problem::LongArray),
        (
            b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF".to_vec(),
            Problem::DamagedArray,
        ),
        (npy("|u1", "False", "(0, 2)", &[]), Problem::NoRows),
    ] {
        assert_eq!(losses(file).unwrap_err().problem, problem);
    }
    for shape in ["(10000000000, 10000000000)", &"(".repeat(10_000)] {
        assert!(losses(npy("|u1", "False", shape, &[0])).is_err());
    }
}

#[test]
fn classes_may_be_words_or_numbers_that_no_float_holds() {
    let words = "catox\0"
        .chars()
        .flat_map(|letter| u32::from(letter).to_le_bytes());
    assert_eq!(
        labels(npy("<U3", "False", "(2,)", &Vec::from_iter(words))),
        labels("label\ncat\nox\n")
    );
    assert_eq!(
        labels(npy("|S3", "False", "(2,)", b"catox\0")),
        labels("label\ncat\nox\n")
    );
    let ids = [(1i64 << 53) + 1, 1 << 53].map(i64::to_le_bytes);
    let read = labels(npy("<i8", "False", "(2,)", ids.as_flattened()));
    assert_eq!(read, labels("label\n9007199254740993\n9007199254740992\n"));
    assert_ne!(read[0], read[1]);
}
