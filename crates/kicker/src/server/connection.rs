//! Bounds how many connections there are, what each may buffer, and how long it may stall.

use std::convert::Infallible;
use std::io;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;
use tower::{Layer, Service, ServiceBuilder, ServiceExt};

use super::client::Client;

/// Each may hold a body of 1 MB. Further clients wait in the system's backlog.
const MOST_CONNECTIONS: usize = 128;
const BUFFER_BYTES: usize = 64 << 10;
/// The buffer alone is no limit, since one read may take it past its size.
const MOST_HEAD_BYTES: usize = 64 << 10;
/// For a request's headers. It also ends a connection that is idle.
const LONGEST_HEAD: Duration = Duration::from_secs(10);
/// Shorter than the wait for a turn, so that a request outlasts a client ahead of it that does not read.
const LONGEST_WRITE: Duration = Duration::from_secs(5);
const LONGEST_LINGER: Duration = Duration::from_secs(2);

/// Serves `router` until the process ends.
pub async fn serve(mut listener: TcpListener, router: Router) -> ! {
    let mut connections = ServiceBuilder::new().concurrency_limit(MOST_CONNECTIONS).service_fn(|stream| {
        let router = router.clone();
        async move {
            // A connection that fails concerns only its client.
            let _ = converse(stream, router).await;
            Ok::<_, Infallible>(())
        }
    });
    loop {
        let Ok(vacancy) = connections.ready().await;
        let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
        tokio::spawn(vacancy.call(stream));
    }
}

async fn converse(stream: TcpStream, router: Router) -> io::Result<()> {
    let stream = stream.into_std()?;
    let client = Client::new(TcpStream::from_std(stream.try_clone()?)?);
    let mut stream = TimeoutWriter::new(TcpStream::from_std(stream)?);
    stream.set_timeout(Some(LONGEST_WRITE));
    let service = TowerToHyperService::new(Extension(client.clone()).layer(router));
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(LONGEST_HEAD)
        .max_buf_size(BUFFER_BYTES)
        .max_header_size(MOST_HEAD_BYTES)
        .half_close(true)
        // Otherwise hyper may copy an answer, and the copy would not hold its turn.
        .writev(true)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .await;
    match served {
        // hyper has answered a head that it could not take.
        Err(error) if !error.is_parse() => Err(io::Error::other(error)),
        // Closing with bytes unread resets the connection, and a client that is still sending would
        // never see why it was refused.
        _ => timeout(LONGEST_LINGER, client.discard_the_rest()).await?,
    }
}
