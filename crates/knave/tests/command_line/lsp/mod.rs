//! `knave lsp`, driven as an editor drives it.

mod faults;
mod navigation;
mod protocol;
mod rename;

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};
use tempfile::TempDir;

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Editor {
    /// Starts a server in a folder that has these files.
    fn among(files: &[(&str, &str)]) -> Editor {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let mut command = super::command(folder.path(), &["lsp"]);
        let mut server = command.stderr(Stdio::inherit()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { server, replies, folder };
        editor
            .request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": {} }))
            .unwrap();
        editor
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn uri(&self, name: &str) -> String {
        let path = self.path(name).display().to_string().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut header = String::new();
            self.replies.read_line(&mut header).unwrap();
            let length = header.strip_prefix("Content-Length:").expect("the server goes on");
            let mut body = vec![0; 2 + length.trim().parse::<usize>().unwrap()];
            self.replies.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(json!({ "id": 1, "method": method, "params": params }));
        let reply = self.receive(|message| message["id"] == 1);
        match reply["error"]["message"].as_str() {
            Some(reason) => Err(reason.to_owned()),
            None => Ok(reply["result"].clone()),
        }
    }

    /// Opens or changes a document, and gives its faults.
    fn show(&mut self, name: &str, text: &str) -> Vec<String> {
        static VERSION: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(1);
        let version = VERSION.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        let document = json!({ "uri": self.uri(name), "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.send(json!({ "method": "textDocument/didChange", "params": params }));
        worded(&self.receive(|message| message["params"]["version"] == version))
    }

    /// Shows a text in which `‸` is the cursor, and asks about that place.
    fn ask(
        &mut self,
        request: &str,
        name: &str,
        text: &str,
        mut params: Value,
    ) -> Result<Value, String> {
        self.show(name, &text.replace('‸', ""));
        let before = text.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = json!({ "line": before.matches('\n').count(), "character": column });
        self.request(&format!("textDocument/{request}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// A range within a line, as `line:start-end`, counting from 0.
fn stretch(range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    format!("{}:{}-{}", start["line"], start["character"], end["character"])
}

/// Each fault that a message publishes, as its place and its first line.
fn worded(message: &Value) -> Vec<String> {
    let word = |fault: &Value| {
        let words = fault["message"].as_str().unwrap().lines().next().unwrap();
        format!("{} {words}", stretch(&fault["range"]))
    };
    message["params"]["diagnostics"].as_array().unwrap().iter().map(word).collect()
}
