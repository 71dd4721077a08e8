//! Notices when a client may have left.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cryptkicker::Budget;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;

/// A client that has left looks just like one that has closed only its sending half and awaits the answer.
/// So its work gets this much longer, which is enough for nearly any puzzle, and is then cut short.
const GRACE: Duration = Duration::from_secs(3);

/// A second handle on a connection, beside hyper's.
#[derive(Clone)]
pub struct Client(Arc<TcpStream>);

/// A client's wish for an answer. It ends when it is dropped, or soon after the client stops sending.
pub struct Interest {
    ended: Arc<AtomicBool>,
    watcher: JoinHandle<()>,
}

impl Client {
    pub fn new(stream: TcpStream) -> Self {
        Self(Arc::new(stream))
    }

    /// Call this once the request has been read.
    pub fn interest(self) -> Interest {
        let ended = Arc::new(AtomicBool::new(false));
        let end = ended.clone();
        let watcher = tokio::spawn(async move {
            match self.0.peek(&mut [0]).await {
                Ok(0) => tokio::time::sleep(GRACE).await,
                Ok(_next_request) => return,
                Err(_reset) => {}
            }
            end.store(true, Ordering::Relaxed);
        });
        Interest { ended, watcher }
    }

    pub async fn discard_the_rest(&self) -> io::Result<()> {
        let mut bytes = vec![0; 64 << 10];
        loop {
            self.0.readable().await?;
            match self.0.try_read(&mut bytes) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => tokio::task::yield_now().await,
            }
        }
    }
}

impl Interest {
    /// A budget whose clock starts now, and which is spent when the interest ends.
    pub fn budget(&self, time: Duration) -> Budget {
        Budget::within(time).cancelled_by(self.ended.clone())
    }
}

impl Drop for Interest {
    fn drop(&mut self) {
        self.ended.store(true, Ordering::Relaxed);
        self.watcher.abort();
    }
}
