//! The page's files, and the programs that the editor offers to start from.

use axum::http::{StatusCode, Uri, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

#[derive(Embed)]
#[folder = "starters"]
struct Starters;

/// The name and text of each.
pub fn starters() -> Vec<(String, String)> {
    let text = |name: &str| String::from_utf8(Starters::get(name)?.data.into_owned()).ok();
    Starters::iter().filter_map(|name| Some((name.to_string(), text(&name)?))).collect()
}

pub async fn serve(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let Some(file) = Assets::get(name) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    ([(CONTENT_TYPE, kind)], file.data).into_response()
}
