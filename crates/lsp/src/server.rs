//! The protocol: takes messages in turn, and publishes faults whenever none is waiting.

use crate::study::{LibraryText, Skimmer};
use crate::workspace::Workspace;
use crate::{Result, completion, navigation, references, rename, transport, uri};
use knave_api::{Diagnostic, Engine};
use knave_syntax::Span;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::io::{self, BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc;

/// Serves an editor until it says `exit` or closes the input, and says whether it asked for a
/// shutdown first. `engine` has the libraries that programs may use, and no program.
pub fn serve(
    engine: Engine,
    library_text: LibraryText,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<bool> {
    let skimmer = Skimmer::new(engine).map_err(|error| io::Error::other(error.to_string()))?;
    let workspace = Workspace::new(skimmer, library_text);
    let mut server = Server { workspace, output, is_shut_down: false };
    let (sender, messages) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(Some(message)) = transport::read(&mut input)
            && sender.send(message).is_ok()
        {}
    })?;
    loop {
        // Edits that come faster than they can be checked are checked once.
        let waiting = messages.try_recv().ok();
        if waiting.is_none()
            && let Some(path) = server.workspace.stale.pop_first()
        {
            server.publish(&path)?;
            continue;
        }
        match waiting.or_else(|| messages.recv().ok()) {
            Some(Ok(Message::Request(request))) => server.answer(request)?,
            Some(Ok(Message::Notification(it))) if it.method != "exit" => server.heed(&it)?,
            Some(Ok(Message::Response(_))) => {}
            Some(Err(error)) => server.log(format!("a message could not be read: {error}"))?,
            _ => return Ok(server.is_shut_down),
        }
    }
}

/// A fault of the server's own must not cost the editor its session.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("knave has a bug here".into()))
}

fn text_of<'a>(parameters: &'a Value, pointer: &str) -> Result<&'a str> {
    let text = parameters.pointer(pointer).and_then(Value::as_str);
    text.ok_or_else(|| format!("the message has no text at `{pointer}`").into())
}

struct Server<Output> {
    workspace: Workspace,
    output: Output,
    is_shut_down: bool,
}

impl<Output: Write> Server<Output> {
    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Notification { method: method.into(), params }).write(&mut self.output)
    }

    fn log(&mut self, message: String) -> io::Result<()> {
        self.notify("window/logMessage", json!({ "type": 1, "message": message }))
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let answer = match self.is_shut_down {
            true => Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned())),
            false => match guarded(|| self.result(&method, &params)) {
                Ok(Some(result)) => Ok(result),
                Ok(None) => Err((ErrorCode::MethodNotFound, format!("knave has no `{method}`"))),
                Err(reason) => Err((ErrorCode::RequestFailed, reason.to_string())),
            },
        };
        let response = match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, reason)) => Response::new_err(id, code as i32, reason),
        };
        Message::from(response).write(&mut self.output)
    }

    /// There is none for a method that is not known.
    fn result(&mut self, method: &str, parameters: &Value) -> Result<Option<Value>> {
        Ok(Some(match method.strip_prefix("textDocument/") {
            Some(
                request @ ("completion" | "definition" | "documentSymbol" | "hover" | "references"
                | "rename"),
            ) => self.about_document(request, parameters)?,
            None if method == "initialize" => self.initialize(parameters),
            None if method == "shutdown" => {
                self.is_shut_down = true;
                Value::Null
            }
            _ => return Ok(None),
        }))
    }

    fn initialize(&mut self, parameters: &Value) -> Value {
        let folders = parameters["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&parameters["rootUri"]]);
        self.workspace.folders = uris.filter_map(Value::as_str).map(uri::to_path).collect();
        json!({
            "serverInfo": { "name": "knave", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                // Each change brings the whole text.
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "completionProvider": {},
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": true,
            },
        })
    }

    fn about_document(&mut self, request: &str, parameters: &Value) -> Result<Value> {
        let address = text_of(parameters, "/textDocument/uri")?;
        let path = uri::to_path(address);
        if !self.workspace.documents.contains_key(&path) {
            return Err(format!("{address} is not open").into());
        }
        self.workspace.with_analysis(&path, |workspace, analysis| {
            let file = &analysis.files[0];
            if request == "documentSymbol" {
                return Ok(navigation::outline(file));
            }
            let offset =
                file.text.offset(&parameters["position"]).ok_or("the message has no position")?;
            Ok(match (request, file.occurrence_at(offset).cloned()) {
                ("completion", _) => completion::complete(analysis, offset),
                ("definition", Some(at)) => navigation::definition(workspace, analysis, &at),
                ("hover", Some(at)) => navigation::hover(workspace, analysis, &at),
                ("references", Some(at)) => {
                    let with_definitions = parameters["context"]["includeDeclaration"] != false;
                    references::references(workspace, analysis, &at, with_definitions)?
                }
                ("rename", Some(at)) => {
                    rename::rename(workspace, analysis, &at, text_of(parameters, "/newName")?)?
                }
                ("rename", None)
                    if file.unreadable.iter().any(|it| it.range().contains(&offset)) =>
                {
                    return Err("this has a syntax error: mend that first".into());
                }
                ("rename", None) => return Err("there is no predicate or variable here".into()),
                _ => Value::Null,
            })
        })
    }

    fn heed(&mut self, Notification { method, params }: &Notification) -> io::Result<()> {
        let heeded = guarded(|| self.update(method, params));
        heeded.or_else(|reason| self.log(format!("{method}: {reason}")))
    }

    fn update(&mut self, method: &str, parameters: &Value) -> Result<()> {
        let Some(event) = method.strip_prefix("textDocument/did") else { return Ok(()) };
        let address = text_of(parameters, "/textDocument/uri")?;
        let (path, version) =
            (uri::to_path(address), parameters["textDocument"]["version"].as_i64());
        match event {
            "Open" => {
                self.workspace.set(
                    path,
                    address,
                    version,
                    text_of(parameters, "/textDocument/text")?,
                )?;
            }
            "Change" => {
                let changes = parameters["contentChanges"].as_array();
                let whole = changes.and_then(|it| it.last()).filter(|it| it["range"].is_null());
                let whole = whole.ok_or("the change does not bring the whole text")?;
                self.workspace.set(path, address, version, text_of(whole, "/text")?)?;
            }
            "Save" => self.workspace.forget(),
            "Close" => {
                self.workspace.close(&path);
                let none = json!({ "uri": address, "diagnostics": [] });
                self.notify("textDocument/publishDiagnostics", none)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn publish(&mut self, path: &Path) -> io::Result<()> {
        if !self.workspace.documents.contains_key(path) {
            return Ok(());
        }
        let faults = match guarded(|| self.workspace.study(path)?.faults(path)) {
            Ok(faults) => faults,
            Err(reason) => {
                self.log(format!("{} could not be checked: {reason}", path.display()))?;
                Vec::new()
            }
        };
        let document = &self.workspace.documents[path];
        let diagnostic = |fault: &Diagnostic| {
            let place = fault.position.as_ref()?;
            let [start, end] = [place.column, place.end_column]
                .map(|column| document.text.offset_of_place(place.line, column));
            let lines: Vec<_> = [&fault.message].into_iter().chain(&fault.helps).cloned().collect();
            Some(json!({
                "range": document.text.range(Span::new(start, end)),
                "severity": if fault.is_error { 1 } else { 2 },
                "source": "knave",
                "message": lines.join("\n"),
            }))
        };
        let diagnostics: Vec<_> = faults.iter().filter_map(diagnostic).collect();
        let (uri, version) = (&document.uri, document.version);
        let params = json!({ "uri": uri, "version": version, "diagnostics": diagnostics });
        self.notify("textDocument/publishDiagnostics", params)
    }
}
