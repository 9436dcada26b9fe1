//! The page's files.

use axum::http::{StatusCode, Uri, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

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
