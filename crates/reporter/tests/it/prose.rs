use crate::{assert_has, markdown};

#[test]
fn headings_are_numbered_by_depth_and_get_anchors_of_their_own() {
    let page = markdown("body:\n- text: \"## Summary\\n#### α\\n## β\"");
    assert_eq!(page, "1 #summary-2\n\n1.1 #at\n\n2 #at-2\n");
}

#[test]
fn a_link_keeps_only_a_safe_address() {
    let page = markdown("body:\n- text: '[a](<b c).md>) [d](JavaScript:e) <f@g.org>'");
    assert_eq!(page, "[a](b%20c%29.md) d [f@g.org](mailto:f@g.org)\n");
}

#[test]
fn a_control_character_cannot_start_a_line() {
    assert_eq!(markdown("body:\n- text: 'a&#13;- b&#27;c'"), "a - b c\n");
}

#[test]
fn a_true_statement_names_every_step_that_fails() {
    let page =
        markdown("let: {a: real}\nbody:\n- {claim: c, chain: a = a + 1 = a, statement: a = a}");
    assert_has(
        &page,
        "Claim 1: **steps 1 and 2 fail**, but the statement holds",
    );
}
