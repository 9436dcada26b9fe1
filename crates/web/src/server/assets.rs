//! The page's files, and the programs that the editor offers to start from.

use axum::http::{StatusCode, Uri, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name)))),*]
    };
}

pub const STARTERS: &[(&str, &str)] =
    embedded!("starters": "queens.pl", "family.pl", "money.pl", "king.pl", "frogs.pl", "routes.co");

const ASSETS: &[(&str, &str)] = embedded!("assets":
    "index.html", "icon.svg", "base.css",
    "main.js", "api.js", "dom.js", "storage.js", "sources.js", "frame.js",
    "sudoku/page.js", "sudoku/grid.js", "sudoku/cages.js", "sudoku/style.css",
    "puzzles/knights.js", "puzzles/twenty-four.js", "puzzles/style.css",
    "games/page.js", "games/table.js", "games/board.js", "games/explorer.js", "games/style.css",
    "editor/page.js", "editor/code.js", "editor/highlight.js", "editor/console.js",
    "editor/answers.js", "editor/report.js", "editor/files.js", "editor/style.css",
);

pub async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let Some(&(name, text)) = ASSETS.iter().find(|&&(name, _)| name == wanted) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind)], text).into_response()
}
