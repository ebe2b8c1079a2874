use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::Folder;

struct Watcher {
    process: Child,
    address: String,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Watcher {
    fn get(&self, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn page_with(&self, wanted: &str) -> String {
        let mut attempts = (0..1200).map(|_| {
            std::thread::sleep(Duration::from_millis(50));
            self.get("/", &self.address)
        });
        attempts
            .find(|page| page.contains(wanted))
            .unwrap_or_else(|| panic!("the preview never showed `{wanted}`"))
    }
}

#[test]
fn the_preview_follows_saves_and_shows_errors_above_the_last_good_page() {
    let folder = Folder::with(&[("a.yaml", "body: [text: First words]")]);
    let mut command = folder.command("report a.yaml --watch --port 0");
    let process = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut watcher = Watcher {
        process,
        address: String::new(),
    };
    let line = BufReader::new(watcher.process.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    watcher.address = line.split('/').nth(2).unwrap().to_owned();

    watcher.page_with("First words");
    folder.write("a.yaml", "body: [txt: Typo]");
    assert!(
        watcher
            .page_with("did you mean `text`?")
            .contains("First words")
    );
    folder.write("a.yaml", "body: [text: Second thoughts]");
    assert!(
        !watcher
            .page_with("Second thoughts")
            .contains("did you mean")
    );
    assert!(
        watcher
            .get("/a.yaml", "localhost")
            .starts_with("HTTP/1.0 404")
    );
    assert!(watcher.get("/", "another.name").starts_with("HTTP/1.0 403"));
}
