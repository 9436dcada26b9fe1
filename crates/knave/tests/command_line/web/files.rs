//! The page's own files, the user's, and the one that the browser is started on.

use super::{Server, rest};
use serde_json::{Value, json};

#[test]
fn the_page_s_files_have_their_types() {
    let server = Server::start(&[]);
    for (name, kind) in
        [("", "text/html"), ("games/board.js", "text/javascript"), ("base.css", "text/css")]
    {
        let reply = rest(server.request(&format!("GET /{name}"), &server.own_headers(), "").1);
        assert!(reply.contains(&format!("content-type: {kind};")), "{reply:.300}");
    }
    assert_eq!(server.request("GET /../Cargo.toml", &server.own_headers(), "").0, 404);
}

#[test]
fn a_followed_file_is_decoded_by_its_mark() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let server = Server::start(&[file.path().to_str().unwrap()]);
    for (bytes, content) in [
        (&b"\xff\xfe\xe9\0\r\0\n\0"[..], json!({"text": "é\n", "undecoded": null})),
        (b"% \xe9", json!({"text": "% \u{fffd}", "undecoded": "UTF-8"})),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let reply = rest(server.request("GET /api/file", &server.own_headers(), "").1);
        let body: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
        assert_eq!(body["content"], content);
    }
}

#[cfg(target_os = "linux")]
mod browser {
    use super::super::{Server, eventually};
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    use std::path::PathBuf;

    /// Starts a server whose browser only notes its command line, and gives that.
    fn launched() -> (Server, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let (opener, noted) = (folder.path().join("xdg-open"), folder.path().join("noted"));
        fs::write(&opener, format!("#!/bin/sh\necho \"$@\" > '{}'\n", noted.display())).unwrap();
        fs::set_permissions(opener, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = crate::command(folder.path(), &["web", "--port", "0"]);
        command.env("PATH", folder.path());
        let server = Server::spawn(command, folder);
        eventually(|| fs::read_to_string(&noted).is_ok_and(|line| line.ends_with('\n')));
        (server, fs::read_to_string(noted).unwrap().trim().into())
    }

    #[test]
    fn it_gets_a_private_file_that_is_removed_once_used() {
        let (server, file) = launched();
        assert!(!file.to_str().unwrap().contains(&server.token));
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        let redirect = format!("url=http://{}/?token={}\"", server.host, server.token);
        assert!(fs::read_to_string(&file).unwrap().contains(&redirect));

        assert_eq!(server.request("GET /api/catalog", &server.own_headers()[..1], "").0, 401);
        assert!(file.exists());
        assert_eq!(server.request("GET /api/catalog", &server.own_headers(), "").0, 200);
        assert!(!file.exists());
    }

    #[test]
    fn the_file_does_not_outlive_the_server() {
        use rustix::process::{Pid, Signal, kill_process};
        use std::os::unix::process::ExitStatusExt;
        let (mut server, file) = launched();
        assert!(file.exists());
        kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
        assert_eq!(server.child.wait().unwrap().signal(), Some(15));
        assert!(!file.exists());
    }
}
