//! Who may ask, and what a browser may do with the reply.

use super::entrance::Entrance;
use super::http_error::HttpError;
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, HOST, HeaderName, ORIGIN};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        // With no trusted type allowed, the browser refuses to make any string into markup.
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; trusted-types 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

pub struct Guard {
    pub port: u16,
    pub token: String,
    pub entrance: Entrance,
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Guard {
    fn check(&self, request: &Request) -> Result<(), HttpError> {
        let header = |name: HeaderName| {
            request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
        };
        // Another site can point its own name at this machine, but the browser then sends that name.
        if !header(HOST).is_some_and(|host| self.is_own(host)) {
            return Err((StatusCode::FORBIDDEN, "the Host is not this server".into()));
        }
        let is_own_page =
            |origin: &str| origin.strip_prefix("http://").is_some_and(|it| self.is_own(it));
        if !header(ORIGIN).is_none_or(is_own_page) {
            return Err((StatusCode::FORBIDDEN, "the Origin is not this server".into()));
        }
        let token = header(AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if token.is_some_and(|it| self.is_token(it)) {
            self.entrance.close();
        } else if request.uri().path().starts_with("/api/") {
            let why = "the token is missing or stale: open the address that `knave web` printed";
            return Err((StatusCode::UNAUTHORIZED, why.into()));
        }
        Ok(())
    }

    fn is_own(&self, authority: &str) -> bool {
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        matches!(host, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    /// Looks at every byte, so that the time taken does not tell how many were right.
    fn is_token(&self, offered: &str) -> bool {
        let pairs = offered.bytes().zip(self.token.bytes());
        offered.len() == self.token.len() && pairs.fold(0, |all, (a, b)| all | (a ^ b)) == 0
    }
}
