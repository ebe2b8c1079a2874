//! A language server for papers and specs: diagnostics, hovers, verdict marks, mends and declarations.
//!
//! ```no_run
//! use pacproof_engine::{Engine, Settings};
//!
//! pacproof_lsp::serve(&Engine::new(&[]), Settings::default())?;
//! # Ok::<(), pacproof_lsp::Error>(())
//! ```

mod analysis;
mod answers;
mod declarations;
mod diagnostics;
mod marks;
mod positions;
mod questions;
mod server;
mod worker;
mod workspace;

use lsp_server::Connection;
use lsp_types::{
    CodeActionProviderCapability, DeclarationCapability, HoverProviderCapability, OneOf,
    ServerCapabilities, TextDocumentSyncKind,
};
use pacproof_engine::{Engine, Settings};
use serde_json::json;

/// Why the conversation with the editor broke off.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// Talks to an editor on standard input and output, until it leaves.
pub fn serve(engine: &Engine, settings: Settings) -> Result<(), Error> {
    let (connection, threads) = Connection::stdio();
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
        definition_provider: Some(OneOf::Left(true)),
        declaration_provider: Some(DeclarationCapability::Simple(true)),
        ..ServerCapabilities::default()
    };
    let about = json!({"name": "pacproof", "version": env!("CARGO_PKG_VERSION")});
    let (id, editor) = connection.initialize_start()?;
    connection.initialize_finish(
        id,
        json!({"capabilities": capabilities, "serverInfo": about}),
    )?;
    server::Server::new(&connection, &editor["capabilities"], engine, settings).run()?;
    drop(connection);
    Ok(threads.join()?)
}
