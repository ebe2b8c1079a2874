//! Exhibits in a report, seen through templates that show only what is under test.

use std::collections::BTreeMap;

use pacproof_reporter::drawing::{Drawing, Ink, Label, Pen};
use pacproof_reporter::{Alignment, Exhibit, File, Format, Item, Report, Templates};
use pacproof_spec::Spec;

const BLOCKS: &str = "{% component paragraph(it) %}{{ it.text }}{% endcomponent %}
    {% component figure(it) %}{{ it.caption.label }} at {{ it.picture }}{% endcomponent %}
    {% component table(it) %}{{ it.caption.label }} of {{ it.rows | length }}{% endcomponent %}";

fn exhibit() -> Exhibit {
    let mut drawing = Drawing::new(200.0, 100.0);
    drawing.line([(0.0, 0.0), (1.0, 1.0), (2.0, f64::NAN), (3.0, 3.0), (4.0, 4.0)], Pen::new(Ink::Series(0), 1.0));
    drawing.dot((f64::INFINITY, 0.0), 1.0, Ink::Bad);
    drawing.label(Label::new((0.0, 50.0), r"<b> $\delta$"));
    let mut exhibit = Exhibit::default();
    exhibit.items.push(Item::Figure { drawing, caption: "A <curve>".into() });
    let (columns, rows) = (vec![("$m$".into(), Alignment::Right)], vec![vec!["1".into()]; 40]);
    exhibit.items.push(Item::Table { columns, rows, caption: "Sizes".into() });
    exhibit.values.insert("rate".into(), "5%".into());
    exhibit
}

fn report(prose: &str) -> Result<Report, pacproof_formula::Diagnostic> {
    let spec = Spec::parse("a.yaml", &format!("body:\n- text: '{prose}'\n- sweep: ../first\n- sweep: second")).unwrap();
    Report::new(&spec, &[], &BTreeMap::from(["../first", "second"].map(|id| (id.to_owned(), exhibit()))))
}

fn render(prose: &str, format: Format) -> Vec<File> {
    let deck = "{% for slide in slides %}{% for item in slide.items %}{{ item.body }};{% endfor %}{% endfor %}";
    let templates = [
        ("markdown/blocks.md", BLOCKS),
        ("markdown/page.md", "{{ body }}"),
        ("html/blocks.html", BLOCKS),
        ("html/slides.html", deck),
    ];
    report(prose).unwrap().render(format, "a", &Templates::from_iter(templates)).unwrap()
}

fn text(file: &File) -> &str {
    std::str::from_utf8(&file.contents).unwrap()
}

#[test]
fn prose_quotes_values_and_refers_forward_to_figures() {
    let files = render("See @second. It is {{second.rate}}, or $x^{{second.rate}}$.", Format::Markdown);
    assert!(
        text(&files[0]).starts_with("See [Figure\u{A0}2](#second). It is 5%, or $`x^{5\\%}`$."),
        "{}",
        text(&files[0])
    );
}

#[test]
fn a_value_that_is_not_computed_is_an_error_that_lists_those_that_are() {
    assert_eq!(report("{{second.rat}}").err().unwrap().hints, ["it computes `rate`"]);
}

#[test]
fn figures_are_opaque_files_in_one_folder_with_gaps_where_a_value_is_not_finite() {
    let files = render("", Format::Markdown);
    let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
    assert_eq!(paths, ["a.md", "a.figures/first.svg", "a.figures/second.svg"]);
    let svg = text(&files[1]);
    assert_eq!(svg.matches("<polyline").count(), 2);
    assert!(svg.contains(r##"<rect width="100%" height="100%" fill="#ffffff"/>"##));
    assert!(["NaN", "inf", "<b>", "<curve>"].iter().all(|fault| !svg.contains(fault)), "{svg}");
}

#[test]
fn a_long_table_goes_on_over_several_slides_and_loses_no_row() {
    let files = render("", Format::Slides);
    let parts = text(&files[0]).split(';').filter_map(|item| item.strip_prefix("Table 1 of "));
    let sizes: Vec<usize> = parts.map(|rows| rows.parse().unwrap()).collect();
    assert!(sizes.len() > 2 && sizes.iter().sum::<usize>() == 40, "{sizes:?}");
}
