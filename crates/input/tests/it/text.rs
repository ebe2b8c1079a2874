use pacproof_input::{TextError, decode};

pub(crate) fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn encodings_and_line_ends_give_the_same_text() {
    for bytes in [
        "Grünwald – kl\nb\n".into(),
        "\u{FEFF}Grünwald – kl\r\nb\r\n".into(),
        b"Gr\xFCnwald \x96 kl\rb\r".to_vec(),
        utf16("\u{FEFF}Grünwald – kl\r\nb\r\n", u16::to_le_bytes),
        utf16("\u{FEFF}Grünwald – kl\nb\n", u16::to_be_bytes),
    ] {
        assert_eq!(decode(&bytes, 100).unwrap(), "Grünwald – kl\nb\n");
    }
}

#[test]
fn what_is_not_one_text_is_refused() {
    assert!(matches!(
        decode(b"abc", 2),
        Err(TextError::TooLarge { limit: 2, .. })
    ));
    assert!(matches!(
        decode(b"PK\x03\x04\x14\0", 100),
        Err(TextError::NotText)
    ));
    assert!(matches!(
        decode(b"\xFF\xFEa\x00b", 100),
        Err(TextError::Damaged { line: 1, .. })
    ));
}
