//! An editor's requests. Each waits until its file is checked as it now stands, so no answer is about an older text.

use lsp_server::{ErrorCode, Request, RequestId, Response};
use lsp_types::request::{
    CodeActionRequest, GotoDeclaration, GotoDefinition, HoverRequest, InlayHintRequest,
    Request as _,
};
use lsp_types::{Position, Range, TextDocumentIdentifier, Url};
use pacproof_engine::Engine;
use serde::Deserialize;

use crate::answers::View;

pub(crate) struct Question {
    pub id: RequestId,
    pub address: Url,
    about: About,
}

enum About {
    Hover(Position),
    Declaration(Position),
    Hints(Range),
    Actions(Range),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parameters {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    position: Position,
    #[serde(default)]
    range: Range,
}

impl Question {
    pub(crate) fn read(request: Request) -> Result<Question, Box<Response>> {
        let refusal = |code: ErrorCode, why: String| {
            Box::new(Response::new_err(request.id.clone(), code as i32, why))
        };
        let about: fn(&Parameters) -> About = match &*request.method {
            HoverRequest::METHOD => |it| About::Hover(it.position),
            GotoDefinition::METHOD | GotoDeclaration::METHOD => {
                |it| About::Declaration(it.position)
            }
            InlayHintRequest::METHOD => |it| About::Hints(it.range),
            CodeActionRequest::METHOD => |it| About::Actions(it.range),
            other => {
                return Err(refusal(
                    ErrorCode::MethodNotFound,
                    format!("pacproof has no `{other}`"),
                ));
            }
        };
        let parameters = Parameters::deserialize(&request.params)
            .map_err(|error| refusal(ErrorCode::InvalidParams, error.to_string()))?;
        Ok(Question {
            about: about(&parameters),
            address: parameters.text_document.uri,
            id: request.id,
        })
    }

    /// A mark is never provisional, and a spec's mends are found last.
    pub(crate) fn needs_proofs(&self, is_paper: bool) -> bool {
        matches!(self.about, About::Hints(_))
            || (matches!(self.about, About::Actions(_)) && !is_paper)
    }

    /// The first view is the file's own. The others are of the specs that take formulas from it.
    pub(crate) fn answer(&self, views: &[View<'_>], engine: &Engine) -> Response {
        let (id, view) = (self.id.clone(), &views[0]);
        match self.about {
            About::Hover(at) => Response::new_ok(id, view.hover(at)),
            About::Declaration(at) => Response::new_ok(id, view.declaration(at)),
            About::Hints(range) => Response::new_ok(id, view.hints(range)),
            About::Actions(range) => Response::new_ok(
                id,
                Vec::from_iter(views.iter().flat_map(|it| it.actions(range, engine))),
            ),
        }
    }
}
