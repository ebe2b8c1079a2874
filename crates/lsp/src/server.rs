//! The loop that hears the editor and the workers. One check runs at a time, and any edit cancels it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crossbeam_channel::{Receiver, select, tick, unbounded};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit,
    Notification as Method, PublishDiagnostics,
};
use lsp_types::request::{InlayHintRefreshRequest, Request as _};
use pacproof_engine::{Cancellation, Engine, Settings};
use serde_json::Value;

use crate::Error;
use crate::answers::View;
use crate::diagnostics::Shown;
use crate::questions::Question;
use crate::worker::{News, Worker};
use crate::workspace::{Workspace, path_of};

/// How often the files that are not open are looked at.
const DISK_PERIOD: Duration = Duration::from_millis(500);

pub(crate) struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace,
    shown: Shown,
    checker: Worker,
    answerer: Worker,
    news: Receiver<News>,
    /// The file that is being checked.
    checking: Option<(PathBuf, Cancellation)>,
    waiting: Vec<Question>,
    /// The questions that are being answered, and that no edit has outdated.
    answering: Vec<RequestId>,
    /// How often the editor was told to ask for marks again; `None` if it cannot be.
    refreshes: Option<i32>,
}

impl<'a> Server<'a> {
    pub(crate) fn new(
        connection: &'a Connection,
        editor: &Value,
        engine: &Engine,
        settings: Settings,
    ) -> Self {
        let (sender, news) = unbounded();
        Server {
            connection,
            workspace: Workspace::new(engine.clone(), settings),
            shown: Shown::default(),
            checker: Worker::start(sender.clone()),
            answerer: Worker::start(sender),
            news,
            checking: None,
            waiting: Vec::new(),
            answering: Vec::new(),
            refreshes: (editor["workspace"]["inlayHint"]["refreshSupport"] == true).then_some(0),
        }
    }

    pub(crate) fn run(mut self) -> Result<(), Error> {
        let clock = tick(DISK_PERIOD);
        loop {
            select! {
                recv(self.connection.receiver) -> message => match message {
                    Ok(Message::Request(it)) if self.connection.handle_shutdown(&it)? => return Ok(()),
                    Ok(Message::Request(it)) => self.ask(it),
                    Ok(Message::Notification(it)) if it.method == Exit::METHOD => return Err("the editor left without `shutdown`".into()),
                    Ok(Message::Notification(it)) => self.notice(it),
                    Ok(Message::Response(_)) => {}
                    Err(_) => return Ok(()),
                },
                recv(self.news) -> news => self.hear(news?),
                recv(clock) -> _ => if self.workspace.notice_saves() {
                    self.cancel_check();
                },
            }
            self.answer_what_is_known();
            // More edits may be on their way.
            if self.checking.is_none()
                && self.connection.receiver.is_empty()
                && let Some((file, engine, request)) = self.workspace.next_check()
            {
                self.checking = Some((file, request.cancellation.clone()));
                self.checker.check(engine, request);
            }
        }
    }

    /// An editor that has gone away needs no message.
    fn send(&self, message: impl Into<Message>) {
        self.connection.sender.send(message.into()).ok();
    }

    fn ask(&mut self, request: Request) {
        match Question::read(request) {
            Ok(question) => self.waiting.push(question),
            Err(refusal) => self.send(*refusal),
        }
    }

    fn notice(&mut self, Notification { method, params }: Notification) {
        fn read<M: Method>(method: &str, params: &Value) -> Option<M::Params> {
            (method == M::METHOD).then(|| serde::Deserialize::deserialize(params).ok())?
        }
        if let Some(it) = read::<DidOpenTextDocument>(&method, &params) {
            let file = it.text_document;
            self.workspace.write(&file.uri, file.version, &file.text);
        } else if let Some(it) = read::<DidChangeTextDocument>(&method, &params)
            && let Some(change) = it.content_changes.last()
        {
            let file = it.text_document;
            self.workspace.write(&file.uri, file.version, &change.text);
            let outdated = self.waiting.extract_if(.., |it| it.address == file.uri);
            for id in Vec::from_iter(outdated.map(|it| it.id).chain(self.answering.drain(..))) {
                self.refuse(id, ErrorCode::ContentModified);
            }
        } else if let Some(it) = read::<DidCloseTextDocument>(&method, &params) {
            self.workspace.close(&it.text_document.uri);
            self.publish(None);
        } else {
            let id = serde::Deserialize::deserialize(&params["id"]).ok();
            let is_it = |it: &Question| method == Cancel::METHOD && Some(&it.id) == id.as_ref();
            if let Some(at) = self.waiting.iter().position(is_it) {
                let question = self.waiting.remove(at);
                self.refuse(question.id, ErrorCode::RequestCanceled);
            }
            return;
        }
        self.cancel_check();
    }

    fn refuse(&self, id: RequestId, code: ErrorCode) {
        self.send(Response::new_err(
            id,
            code as i32,
            "it is out of date".into(),
        ));
    }

    /// Its file stays stale, and the searches that it has finished are remembered.
    fn cancel_check(&self) {
        self.checking.iter().for_each(|it| it.1.cancel());
    }

    fn hear(&mut self, news: News) {
        let (check, found) = match news {
            News::Mistakes(analysis) => (self.checking.clone(), Ok(analysis)),
            News::Checked(found) => (self.checking.take(), found),
            News::Cancelled => return self.checking = None,
            News::Answered(response) => {
                if let Some(at) = self.answering.iter().position(|it| *it == response.id) {
                    self.answering.remove(at);
                    self.send(response);
                }
                return;
            }
        };
        let Some((file, _)) = check.filter(|it| !it.1.is_cancelled()) else {
            return;
        };
        self.workspace.record(&file, found);
        self.publish(Some(&file));
        // The marks may have changed by an edit to another file.
        if let Some(count) = self.refreshes.as_mut().filter(|_| self.checking.is_none()) {
            *count += 1;
            let id = RequestId::from(*count);
            self.send(Request::new(id, InlayHintRefreshRequest::METHOD.into(), ()));
        }
    }

    fn publish(&mut self, checked: Option<&Path>) {
        for news in self.shown.update(&self.workspace, checked) {
            self.send(Notification::new(PublishDiagnostics::METHOD.into(), news));
        }
    }

    fn answer_what_is_known(&mut self) {
        for question in std::mem::take(&mut self.waiting) {
            let path = path_of(&question.address).unwrap_or_default();
            match self
                .workspace
                .files
                .get(&path)
                .map(|it| (it.is_current, &it.analysis))
            {
                Some((false, _)) => self.waiting.push(question),
                Some((_, Some(Ok(it))))
                    if !it.is_complete && question.needs_proofs(it.is_paper) =>
                {
                    self.waiting.push(question)
                }
                Some((_, Some(Ok(analysis)))) => {
                    let (addresses, engine) =
                        (self.workspace.addresses(), self.workspace.engine.clone());
                    self.answering.push(question.id.clone());
                    let current = self.workspace.files.values().filter(|it| it.is_current);
                    let specs = current
                        .flat_map(|it| it.analysis.iter().flatten())
                        .filter(|it| analysis.is_paper && !it.is_paper);
                    let analyses = Vec::from_iter([analysis].into_iter().chain(specs).cloned());
                    self.answerer.answer(question.id.clone(), move || {
                        let view = |analysis| View {
                            analysis,
                            file: &path,
                            addresses: &addresses,
                        };
                        question
                            .answer(&Vec::from_iter(analyses.iter().map(|it| view(it))), &engine)
                    });
                }
                _ => self.send(Response::new_ok(question.id, ())),
            }
        }
    }
}
