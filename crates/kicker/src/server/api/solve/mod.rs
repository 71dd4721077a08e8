//! `/api/solve`: a puzzle, or one on each line.

mod request;
mod stream;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use cryptkicker::Budget;
use cryptkicker::solve::{Options, SolveError, solve};
use serde::Serialize;

use super::Shared;
use crate::echo;
use crate::server::Refusal;
use crate::server::request::Fields;
use request::Request;
pub use stream::stream;

const JSON_LINES: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/x-ndjson")];
const MOST_LINES: usize = 1000;

pub async fn answer(
    State(shared): State<Shared>,
    Fields(request): Fields<Request>,
) -> Result<Response, Refusal> {
    let (time, by_line) = (request.time()?, request.lines);
    let search = move |budget: &Budget| {
        let (text, options) = request.read(shared.seed)?;
        if by_line {
            Ok((JSON_LINES, solve_each(&text, &options, budget)?).into_response())
        } else {
            Ok(Json(solve(&text, &options, budget)?).into_response())
        }
    };
    shared.searches.run(time, search).await
}

/// What `kicker solve --lines --json` prints, but with one budget for all the lines.
fn solve_each(text: &str, options: &Options, budget: &Budget) -> Result<String, Refusal> {
    if text.is_empty() {
        return Err(SolveError::NothingToDecipher.into());
    }
    if text.lines().count() > MOST_LINES {
        let message = format!("there are over {MOST_LINES} lines; send fewer, or use kicker solve --lines");
        return Err(Refusal::bad_request(message));
    }
    let answer = |line| {
        if budget.is_spent() {
            let mut unsolved = echo::json(line, Some("time ran out before this line; send it again".into()));
            unsolved["complete"] = false.into();
            return json_line(&unsolved);
        }
        match solve(line, options, budget) {
            Ok(solution) => json_line(&solution),
            Err(SolveError::NothingToDecipher) => json_line(&echo::json(line, None)),
            Err(error) => json_line(&echo::json(line, Some(error.to_string()))),
        }
    };
    Ok(text.lines().map(answer).collect())
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers have only strings for keys") + "\n"
}
