//! `pacproof lsp`, spoken to as an editor would.

use std::collections::HashMap;
use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use quickcheck::{Arbitrary, Gen};
use serde_json::{Value, json};

use crate::manual::published;
use crate::{Folder, assert_has, spec_with};

const SLIP: &str = "Let $a, b \\in \\mathbb{R}$. Then\n\\[ a^2 + b^2 \\le 2ab. \\]\n";

struct Editor {
    folder: Folder,
    server: Child,
    messages: Receiver<Message>,
    count: i32,
    /// Every list of diagnostics that each file has had.
    published: HashMap<String, Vec<Vec<Value>>>,
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

fn range([line, start, end_line, end]: [u32; 4]) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": end_line, "character": end}})
}

impl Editor {
    fn on(files: &[(&str, &str)]) -> Editor {
        let folder = Folder::with(files);
        let mut server = folder
            .command("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) = (
            BufReader::new(server.stdout.take().unwrap()),
            mpsc::channel(),
        );
        let all = std::iter::from_fn(move || Message::read(&mut output).ok()?);
        std::thread::spawn(move || all.for_each(|it| drop(sender.send(it))));
        let mut editor = Editor {
            folder,
            server,
            messages,
            count: 0,
            published: HashMap::new(),
        };
        editor
            .request("initialize", json!({"capabilities": {}}))
            .unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn address(&self, name: &str) -> String {
        Url::from_file_path(self.folder.path("").canonicalize().unwrap().join(name))
            .unwrap()
            .into()
    }

    fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn receive(&mut self) -> Message {
        let message = self
            .messages
            .recv_timeout(Duration::from_secs(120))
            .unwrap();
        if let Message::Notification(Notification { params, .. }) = &message {
            let lists = self
                .published
                .entry(params["uri"].as_str().unwrap().into())
                .or_default();
            lists.push(params["diagnostics"].as_array().unwrap().clone());
        }
        message
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, i32> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), params));
        loop {
            match self.receive() {
                Message::Response(it) if it.id == self.count.into() => {
                    return it.response_result.map_err(|it| it.code);
                }
                _ => {}
            }
        }
    }

    fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.address(name), "languageId": "", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, name: &str, text: &str) {
        self.count += 1;
        let document = json!({"uri": self.address(name), "version": self.count});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
    }

    fn ask(&mut self, method: &str, name: &str, place: [u32; 4]) -> Value {
        let range = range(place);
        let params = json!({"textDocument": {"uri": self.address(name)}, "position": range["start"], "range": range});
        self.request(&format!("textDocument/{method}"), params)
            .unwrap()
    }

    fn at(&mut self, method: &str, name: &str, line: u32, column: u32) -> Value {
        self.ask(method, name, [line, column, line, column])
    }

    /// They come once the file has all its verdicts.
    fn marks(&mut self, name: &str) -> Vec<String> {
        let hints = self.ask("inlayHint", name, [0, 0, 9999, 0]);
        let hints = hints.as_array().into_iter().flatten();
        hints
            .map(|it| {
                format!(
                    "{} {}",
                    it["position"]["line"],
                    it["label"].as_str().unwrap()
                )
            })
            .collect()
    }

    fn diagnostics(&self, name: &str) -> &[Value] {
        self.published
            .get(&self.address(name))
            .and_then(|it| it.last())
            .map_or(&[], |it| it)
    }
}

#[test]
fn a_refutation_has_its_counterexample_and_a_mend_that_clears_it() {
    for (name, text) in [
        ("a.tex", SLIP.to_owned()),
        ("a.md", SLIP.replace("\\[", "$$").replace("\\]", "$$")),
    ] {
        let mut editor = Editor::on(&[]);
        editor.open(name, &text);
        assert_eq!(editor.marks(name), ["1 ✗ refuted"]);
        let found = &editor.diagnostics(name)[0];
        assert_eq!(
            (&found["range"], &found["severity"]),
            (&range([1, 3, 1, 20]), &json!(1))
        );
        assert_has(found["message"].as_str().unwrap(), "\nat: a = ");
        let edits =
            editor.at("codeAction", name, 1, 0)[0]["edit"]["changes"][editor.address(name)].clone();
        assert_eq!(
            edits,
            json!([{"range": range([1, 13, 1, 16]), "newText": "\\ge"}])
        );
        editor.change(name, &text.replace("\\le", "\\ge"));
        assert_eq!(editor.marks(name), ["1 ✓ proved"]);
        assert!(editor.diagnostics(name).is_empty());
    }
}

#[test]
fn columns_count_utf16_whatever_the_line_ends_and_tabs() {
    let mut editor = Editor::on(&[]);
    let before = "\u{FEFF}% 𝒳\r\nLet $a \\in \\mathbb{R}$ (é, 𝒳, 😀). Then \\[ ";
    editor.open("a b é.tex", &format!("{before}a^2 \\le 0 \\] % 😀\r\n"));
    editor.marks("a b é.tex");
    let start = before.lines().last().unwrap().encode_utf16().count() as u32;
    assert_eq!(
        editor.diagnostics("a b é.tex")[0]["range"],
        range([1, start, 1, start + 9])
    );
    editor.open(
        "b.yaml",
        "let:\n\ta: real\nbody:\n\t- {claim: c, title: 😀, statement: a^2 <= 0}\n",
    );
    editor.marks("b.yaml");
    assert_eq!(
        editor.diagnostics("b.yaml")[0]["range"],
        range([3, 36, 3, 44])
    );
}

#[test]
fn a_hover_has_the_reading_the_setting_and_the_proof() {
    let mut editor = Editor::on(&[]);
    editor.open("paper.tex", &published("specs/paper.tex"));
    editor.open("notes.yaml", &published("specs/starter.yaml"));
    for (name, line, wanted) in [
        (
            "paper.tex",
            24,
            [
                "**",
                "read as ",
                "let Q: distribution on ",
                "from paper.tex:13",
                "proof by ",
            ],
        ),
        (
            "notes.yaml",
            24,
            [
                "**proved**",
                "read as KL(Q || P) + ",
                "let phi: H -> real",
                "assume Q << P",
                "proof by jensen",
            ],
        ),
    ] {
        editor.marks(name);
        let hover = editor.at("hover", name, line, 14);
        wanted
            .iter()
            .for_each(|it| assert_has(hover["contents"]["value"].as_str().unwrap(), it));
        assert_eq!(editor.at("hover", name, 0, 3), Value::Null);
    }
}

#[test]
fn a_name_leads_to_its_declaration() {
    let mut editor = Editor::on(&[(
        "setting.tex",
        "Words.\n\nLet $a > 0$.\nDefine $g(x) = x^2$.\n",
    )]);
    editor.open(
        "a.tex",
        "\\begin{document}\\input{setting}\nThen\n\\[ a + g(a) \\ge 0 \\]\\end{document}",
    );
    for (column, line) in [(3, 2), (7, 3), (9, 2)] {
        let place = editor.at("definition", "a.tex", 2, column);
        assert_eq!(
            (&place["uri"], &place["range"]["start"]["line"]),
            (&json!(editor.address("setting.tex")), &json!(line))
        );
    }
    editor.open(
        "b.yaml",
        &(spec_with("a * b <= a * b")
            + "  - claim: second\n    chain: sum[b = 1..2](b) = 3  by first\n"),
    );
    for (line, column, declared) in [
        (4, 15, [1, 5, 1, 6]),
        (6, 25, [6, 15, 6, 16]),
        (6, 37, [3, 11, 3, 16]),
    ] {
        assert_eq!(
            editor.at("declaration", "b.yaml", line, column)["range"],
            range(declared)
        );
    }
}

#[test]
fn included_files_are_followed_saved_or_not() {
    let main = "\\begin{document}\nLet $a > 1$.\n\\input{part}\n\\end{document}\n";
    let part = "Then \\[ a \\le a^2. \\]\n";
    let mut editor = Editor::on(&[("main.tex", main), ("part.tex", part)]);
    editor.open("main.tex", &main.replace("> 1", "> 0"));
    editor.marks("main.tex");
    assert_eq!(editor.diagnostics("part.tex").len(), 1);

    editor.open("part.tex", part);
    assert_eq!(editor.marks("part.tex"), ["0 ✗ refuted"]);
    editor.marks("main.tex");
    assert_eq!(editor.diagnostics("part.tex").len(), 1);
    editor.change("main.tex", main);
    assert_eq!(editor.marks("part.tex"), ["0 ✓ proved"]);
    assert!(editor.diagnostics("part.tex").is_empty());

    editor.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": editor.address("part.tex")}}),
    );
    editor.marks("main.tex");
    editor
        .folder
        .write("part.tex", "Then \\[ a \\ge a^2 + 1. \\]\n");
    while editor.diagnostics("part.tex").is_empty() {
        editor.receive();
    }
    editor.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": editor.address("main.tex")}}),
    );
    editor.marks("main.tex");
    assert!(editor.diagnostics("part.tex").is_empty());
}

#[test]
fn a_refutation_is_shown_before_the_proofs_and_a_warning_does_not_blink() {
    let mut editor = Editor::on(&[]);
    let spec =
        spec_with("a <= b") + "  - claim: second\n    chain: 2 * a * b <= a^2 + b^2  by jensen\n";
    editor.open("a.yaml", &spec);
    editor.marks("a.yaml");
    editor.change("a.yaml", &spec.replace("a <= b", "a <= a"));
    editor.marks("a.yaml");
    let severities =
        |list: &Vec<Value>| Vec::from_iter(list.iter().map(|it| it["severity"].as_u64().unwrap()));
    let history = Vec::from_iter(
        editor.published[&editor.address("a.yaml")]
            .iter()
            .map(severities),
    );
    assert_eq!(history, [&[1][..], &[1, 2], &[2], &[2]]);
}

#[test]
fn yaml_that_is_no_spec_is_left_alone() {
    let mut editor = Editor::on(&[]);
    editor.open("workflow.yml", "on: push\njobs: {}\n");
    editor.open("a.yaml", "body: [txt: Typo]");
    assert!(editor.marks("workflow.yml").is_empty() && editor.marks("a.yaml").is_empty());
    assert!(editor.diagnostics("workflow.yml").is_empty());
    assert_has(
        editor.diagnostics("a.yaml")[0]["message"].as_str().unwrap(),
        "did you mean `text`?",
    );
}

#[test]
fn half_typed_text_and_odd_requests_never_stop_it() {
    let (mut editor, mut random) = (Editor::on(&[]), Gen::from_size_and_seed(100, 19));
    for (name, sample) in [
        ("a.tex", "specs/paper.tex"),
        ("a.yaml", "specs/starter.yaml"),
    ] {
        let text = published(sample);
        editor.open(name, "");
        for round in 0..120 {
            let mut number = |below: usize| usize::from(u16::arbitrary(&mut random)) % below;
            let (cut, lost) = (number(text.len()), [text.len(), 1, 7][round % 3]);
            editor.change(
                name,
                &[&text[..cut], &text[text.len().min(cut + lost)..]].concat(),
            );
            for method in ["hover", "definition"].iter().take(round % 3) {
                editor.at(method, name, number(40) as u32, number(60) as u32);
            }
        }
        editor.change(name, &text);
        assert!(editor.marks(name).contains(&"24 ✓ proved".to_owned()) || name == "a.tex");
    }
    assert!(!format!("{:?}", editor.published).contains("fault in pacproof"));
    assert_eq!(
        editor.request("textDocument/rename", json!({})),
        Err(-32601)
    );
    assert_eq!(editor.request("textDocument/hover", json!(7)), Err(-32602));
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_chapter_that_finds_no_root_is_read_within_an_open_one() {
    let main = "\\begin{document}\nLet $a > 1$.\n\\input{ch/one}\n\\end{document}\n";
    let chapter = "Then \\[ a \\le a^2. \\]\n";
    let mut editor = Editor::on(&[("main.tex", main), ("ch/one.tex", chapter)]);
    editor.open("ch/one.tex", chapter);
    assert_eq!(editor.marks("ch/one.tex"), ["0 ? doubted"]);
    editor.open("main.tex", main);
    editor.marks("main.tex");
    assert_eq!(editor.marks("ch/one.tex"), ["0 ✓ proved"]);
}

#[test]
fn a_display_that_a_spec_names_gets_the_specs_mend() {
    let (mut editor, notes) = (
        Editor::on(&[]),
        "\\begin{equation}\\label{x} a^2 + b^2 \\le 2ab \\end{equation}",
    );
    editor.open("notes.tex", notes);
    editor.open(
        "a.yaml",
        "{let: {'a, b': real}, body: [{claim: c, from: 'notes.tex#x'}]}",
    );
    editor.marks("a.yaml");
    assert_has(
        &editor.at("codeAction", "notes.tex", 0, 30).to_string(),
        r#""newText":"\\ge""#,
    );
}
