//! Serves the latest pages from memory, to this computer only. It never serves a file from the disk.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use tiny_http::{Header, Request, Response, Server};

use super::failure::Failure;
use super::files::Output;

const DEFAULT_PORT: u16 = 4747;
const SCRIPT: &str = include_str!("preview.js");

pub(super) struct Preview {
    pub address: String,
    site: Arc<Mutex<Site>>,
}

#[derive(Default)]
struct Site {
    /// Rises with each build. It starts from the time, so that a page from an earlier run differs.
    version: u128,
    /// The last good HTML of each page, by its name, and whether it is a draft.
    pages: BTreeMap<String, (String, bool)>,
    errors: String,
}

impl Preview {
    pub(super) fn start(port: Option<u16>) -> Result<Preview, Failure> {
        let listen = |port| {
            Server::http((Ipv4Addr::LOCALHOST, port))
                .map_err(|error| Failure::Listening(port, error))
        };
        let server = port.map_or_else(|| listen(DEFAULT_PORT).or_else(|_| listen(0)), listen)?;
        let preview = Preview {
            address: format!("http://{}/", server.server_addr()),
            site: Arc::new(Mutex::new(Site {
                version: SystemTime::UNIX_EPOCH
                    .elapsed()
                    .unwrap_or_default()
                    .as_nanos(),
                ..Site::default()
            })),
        };
        let site = Arc::clone(&preview.site);
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let (status, body) = site
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .answer(&request);
                let headers = [
                    "Content-Type: text/html; charset=utf-8",
                    "Cache-Control: no-store",
                ];
                let headers = headers
                    .iter()
                    .filter_map(|header| header.parse::<Header>().ok());
                // A browser that has gone away needs no answer.
                request
                    .respond(headers.fold(
                        Response::from_string(body).with_status_code(status),
                        Response::with_header,
                    ))
                    .ok();
            }
        });
        Ok(preview)
    }

    /// Shows input errors above the pages.
    pub(super) fn show_errors(&self, errors: &str) {
        let mut site = self.site.lock().unwrap_or_else(PoisonError::into_inner);
        site.version += u128::from(site.errors != errors);
        errors.clone_into(&mut site.errors);
    }

    /// A draft has steps that wait for their proofs.
    pub(super) fn show(&self, pages: &[Output], is_draft: bool, errors: &str) {
        let mut site = self.site.lock().unwrap_or_else(PoisonError::into_inner);
        site.pages.extend(pages.iter().map(|page| {
            let html = String::from_utf8_lossy(&page.contents).into_owned();
            (page.path.clone(), (html, is_draft))
        }));
        errors.clone_into(&mut site.errors);
        site.version += 1;
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn address_of(page: &str) -> String {
    format!(
        "/{}",
        percent_encoding::utf8_percent_encode(page, percent_encoding::NON_ALPHANUMERIC)
    )
}

impl Site {
    fn answer(&self, request: &Request) -> (u16, String) {
        // A page from elsewhere can point its own name at this address, but cannot change the name that it asks for.
        let host = request
            .headers()
            .iter()
            .find(|header| header.field.equiv("Host"));
        if !host
            .and_then(|host| host.value.as_str().split(':').next())
            .is_some_and(|name| ["127.0.0.1", "localhost"].contains(&name))
        {
            return (403, "The preview answers only at localhost.".to_owned());
        }
        let path = request
            .url()
            .split('?')
            .next()
            .unwrap_or_default()
            .trim_start_matches('/');
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let only = self
            .pages
            .values()
            .next()
            .filter(|_| path.is_empty() && self.pages.len() == 1);
        let (page, is_draft) = match (&*path, self.pages.get(&*path).or(only)) {
            (".version", _) => return (200, self.version.to_string()),
            (_, Some(page)) => page.clone(),
            ("", None) => (self.index(), false),
            _ => return (404, self.index()),
        };
        let errors = format!(r#"<pre role="alert" hidden>{}</pre>"#, escape(&self.errors));
        (
            200,
            format!(
                "{page}{errors}<script data-version=\"{}\" data-draft=\"{is_draft}\">{SCRIPT}</script>",
                self.version
            ),
        )
    }

    fn index(&self) -> String {
        let link = |page: &String| {
            format!(
                r#"<li><a href="{}">{}</a></li>"#,
                address_of(page),
                escape(page)
            )
        };
        let links: String = self.pages.keys().map(link).collect();
        format!(
            r#"<!doctype html><title>pacproof</title><body style="font:1.2rem/1.8 sans-serif"><ul>{links}</ul>"#
        )
    }
}
