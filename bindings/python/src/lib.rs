//! The routes and the program, for the Python package in `../cryptkicker`.

mod threads;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;
    use std::time::Duration;

    use cryptkicker::Budget;
    use cryptkicker_api::{Host, Request};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;

    use crate::threads;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Answers requests, and keeps the model for deep reading once it is loaded.
    #[pyclass(frozen, module = "cryptkicker._native")]
    struct Routes(Host);

    #[pymethods]
    impl Routes {
        #[new]
        fn new(deep_model: Option<PathBuf>) -> PyResult<Self> {
            let host = cryptkicker_cli::host(None, deep_model);
            host.map(Self).map_err(|error| PyValueError::new_err(format!("deep: {error:#}")))
        }

        /// For each JSON body, `read` of whether it was answered, and of the JSON answer or the refusal.
        fn answer<'py>(
            &self,
            route: String,
            bodies: Vec<String>,
            seconds: f64,
            read: &Bound<'py, PyAny>,
        ) -> PyResult<Vec<Bound<'py, PyAny>>> {
            let host = self.0.clone();
            let work = move |body: String, interrupted| {
                let budget = Duration::try_from_secs_f64(seconds).map_or(Budget::unlimited(), Budget::within);
                let answer = Request::parse(&route, body.as_bytes())
                    .and_then(|request| request.accept(&host))
                    .and_then(|job| job.run(&budget.cancelled_by(interrupted), &|_| {}));
                (answer.is_ok(), answer.unwrap_or_else(|refusal| refusal.to_string()))
            };
            threads::map(read.py(), bodies, work, |outcome| read.call1(outcome))
        }
    }

    /// Runs `kicker`, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| cryptkicker_cli::main(&arguments))
    }
}
