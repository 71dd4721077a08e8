//! `kicker serve`: the workbench in a browser.

use std::io::{ErrorKind, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow};
use tokio::net::TcpListener;

use crate::options::Globals;
use crate::output::{self, Output};
use crate::server;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker serve
  kicker serve --port 0 --no-open";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port, or 0 for any free one; the browser keeps saved work for each port apart
    #[arg(long, value_name = "N", default_value_t = 8430)]
    port: u16,

    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,

    /// Take the model for deep reading from this folder, and not from the cache
    #[arg(long, value_name = "DIR")]
    deep_model: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let host = crate::host(globals.seed, args.deep_model)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.context("cannot start the server")?.block_on(async {
        let listener = listen(args.port).await?;
        let address = listener.local_addr()?;
        announce(format!("http://{address}/"), !args.no_open)?;
        server::serve(listener, server::router(address.port(), host)).await
    })
}

async fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use; if the workbench is already running, open http://127.0.0.1:{port}/, \
             or else choose another port with --port (0 picks a free one)"
        ),
        _ => anyhow!("cannot listen on port {port}: {error}; choose a port above 1023 with --port"),
    })
}

fn announce(url: String, open_browser: bool) -> Result<()> {
    let mut output = Output::stdout();
    writeln!(output, "{url}")?;
    output.flush()?;
    if output.is_terminal() {
        output::note("the workbench is running; stop it with Ctrl-C");
    }
    if open_browser {
        // Some launchers return only when the browser closes.
        thread::spawn(move || {
            if open::that(&url).is_err() {
                output::warn(format_args!("cannot open a browser; open {url} in one yourself"));
            }
        });
    }
    Ok(())
}
