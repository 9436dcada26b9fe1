//! The HTTP server: its address and its routes.

mod assets;
mod decoder;
mod entrance;
mod files;
mod guard;
mod http_error;
mod relay;
mod runs;
mod secret;

pub use entrance::Entrance;

use crate::protocol::Order;
use crate::text::Text;
use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use files::LARGEST_REQUEST;
use futures_util::StreamExt;
use guard::Guard;
use http_error::HttpError;
use runs::Runs;
use secret::secret;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub struct Options {
    /// 0 picks a free one.
    pub port: u16,
    /// A file for the editor to follow as it is saved.
    pub file: Option<PathBuf>,
    /// How long a job may run before it is killed.
    pub time_limit: Duration,
    /// A program and its arguments, which must do no more than call [`work`](crate::work).
    pub worker: (PathBuf, Vec<OsString>),
}

/// A server that is listening on the loopback interface.
pub struct Server {
    listener: TcpListener,
    guard: Guard,
    site: Site,
}

struct Site {
    runs: Arc<Runs>,
    file: Option<PathBuf>,
}

impl Server {
    pub fn bind(Options { port, file, time_limit, worker }: Options) -> io::Result<Server> {
        file.as_deref().map(files::read).transpose().map_err(io::Error::other)?;
        let file = file.map(std::path::absolute).transpose()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}"))
        })?;
        listener.set_nonblocking(true)?;
        let guard = Guard {
            port: listener.local_addr()?.port(),
            token: secret()?,
            entrance: Entrance::default(),
        };
        Ok(Server { listener, guard, site: Site { runs: Runs::new(worker, time_limit), file } })
    }

    /// The page's address, with the token.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.guard.port, self.guard.token)
    }

    /// Makes a private file that leads a browser to the address, and gives its path. It is removed
    /// when a page first shows the token, or by [`Entrance::close`].
    pub fn open_entrance(&self) -> io::Result<(PathBuf, Entrance)> {
        Ok((self.guard.entrance.open(&self.address())?, self.guard.entrance.clone()))
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let router = Router::new()
            .route("/api/catalog", get(catalog))
            .route("/api/file", get(followed))
            .route("/api/text", post(decoded))
            .route("/api/runs", post(start))
            .route("/api/runs/{run}/reply", post(reply))
            .fallback(get(assets::serve))
            .layer(from_fn_with_state(Arc::new(self.guard), guard::admit))
            .with_state(Arc::new(self.site));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            // Events are small, and Nagle's algorithm would hold each back for 40 ms.
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), router).await
        })
    }
}

async fn catalog(State(site): State<Arc<Site>>) -> Response {
    json_response(crate::catalog(site.file.is_some()))
}

async fn followed(State(site): State<Arc<Site>>) -> Result<Response, HttpError> {
    let missing = |why: String| (StatusCode::NOT_FOUND, why);
    let path = site.file.as_deref().ok_or_else(|| missing("no file is being followed".into()))?;
    let content = files::read(path).map_err(missing)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(json_response(json!({ "name": name, "path": path.to_string_lossy(), "content": content })))
}

/// A file that the page has opened.
async fn decoded(body: Body) -> Result<Response, HttpError> {
    Ok(json_response(json!(Text::decode(&receive(body).await?))))
}

async fn start(State(site): State<Arc<Site>>, body: Body) -> Result<Response, HttpError> {
    let order = receive(body).await?;
    let Order { job, .. } = serde_json::from_slice(&order)
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("this is not a job: {error}")))?;
    let (run, mut events) = site.runs.start(&order, job.is_open_ended())?;
    let lines = futures_util::stream::poll_fn(move |context| {
        events.poll_recv(context).map(|event| event.map(|event| io::Result::Ok(event.line())))
    });
    let headers = [("content-type", "application/x-ndjson".to_owned()), ("run", run.to_string())];
    Ok((headers, Body::from_stream(lines)).into_response())
}

/// Even a body that is too large is read to its end. To close a connection with bytes unread resets
/// it, and the refusal would be lost.
async fn receive(body: Body) -> Result<Vec<u8>, HttpError> {
    let (mut pieces, mut bytes) = (body.into_data_stream(), Vec::new());
    while let Some(piece) = pieces.next().await {
        let piece = piece.map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
        if bytes.len() <= LARGEST_REQUEST {
            bytes.extend_from_slice(&piece);
        }
    }
    if bytes.len() > LARGEST_REQUEST {
        return Err((
            StatusCode::PAYLOAD_TOO_LARGE,
            "a request may be no larger than 1 MiB".into(),
        ));
    }
    Ok(bytes)
}

async fn reply(
    State(site): State<Arc<Site>>,
    Path(run): Path<u64>,
    body: Body,
) -> Result<StatusCode, HttpError> {
    site.runs.resume(run, &receive(body).await?).map(|()| StatusCode::NO_CONTENT)
}

fn json_response(value: Value) -> Response {
    ([(CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}
