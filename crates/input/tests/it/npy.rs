use crate::tables::losses;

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
    for (file, reason) in [
        (npy("|O", "False", "(1,)", &[0]), "plain numbers"),
        (npy("|u1", "False", "(1, 1, 1)", &[0]), "3 dimensions"),
        (npy("|u1", "False", "(2, 2)", &[0; 3]), "cut short"),
        (
            npy("<f8", "False", "(1, 1000000000000)", &[0; 8]),
            "cut short",
        ),
        (npy("|u1", "False", "(1, 2)", &[0; 3]), "more in this"),
        (
            npy("|u1", "False", "(10000000000, 10000000000)", &[0]),
            "damaged",
        ),
        (
            npy("|u1", "False", &"(".repeat(10_000), &[0]),
            "plain numbers",
        ),
        (b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF".to_vec(), "damaged"),
        (npy("|u1", "False", "(0, 2)", &[]), "no rows"),
    ] {
        assert!(
            losses(file).unwrap_err().message.contains(reason),
            "{reason}"
        );
    }
}
