//! Certificates from summary figures, and any certificate as a dictionary.

use pacproof_bounds::{Certificate, Delta, Settings, Summary};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::{figure, invalid};

/// What is chosen before the data is seen.
#[pyclass(frozen)]
pub(crate) struct Choices {
    pub(crate) bound: pacproof_bounds::Bound,
    pub(crate) delta: Delta,
    pub(crate) settings: Settings,
}

#[pymethods]
impl Choices {
    #[new]
    fn new(
        bound: &str,
        delta: f64,
        priors: i64,
        catoni_c: Vec<f64>,
        mu: Vec<f64>,
    ) -> PyResult<Self> {
        let mut settings = Settings::default()
            .with_priors(priors.max(0) as u64)
            .and_then(|it| it.with_centres(&mu));
        if !catoni_c.is_empty() {
            settings = settings.and_then(|it| it.with_catoni_grid(catoni_c));
        }
        Ok(Self {
            bound: bound.parse().map_err(invalid)?,
            delta: figure(delta)?,
            settings: settings.map_err(invalid)?,
        })
    }

    /// The bound's own name, however it was spelt.
    #[getter]
    fn name(&self) -> &'static str {
        self.bound.name()
    }
}

/// `monte_carlo` is the number of draws, and their failure probability.
#[pyfunction]
pub(crate) fn certify<'py>(
    py: Python<'py>,
    choices: &Choices,
    risk: f64,
    kl: f64,
    samples: f64,
    monte_carlo: Option<(f64, f64)>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut summary = Summary::new(figure(risk)?, figure(kl)?, figure(samples)?, choices.delta);
    if let Some((draws, delta)) = monte_carlo {
        summary = summary
            .with_monte_carlo(figure(draws)?, figure(delta)?)
            .map_err(invalid)?;
    }
    fields(
        py,
        &summary
            .certify(choices.bound, &choices.settings)
            .map_err(invalid)?,
    )
}

/// The arguments of the Python class `Certificate`.
pub(crate) fn fields<'py>(
    py: Python<'py>,
    certificate: &Certificate,
) -> PyResult<Bound<'py, PyDict>> {
    let shown = Certificate::rounded_figure;
    let fields = PyDict::new(py);
    fields.set_item("value", Certificate::printable(certificate.value))?;
    fields.set_item("digits", certificate.digits(6))?;
    fields.set_item("bound", certificate.bound.name())?;
    fields.set_item("predictor", certificate.bound.predictor().name())?;
    fields.set_item("theorem", certificate.theorem)?;
    fields.set_item(
        "corrections",
        Vec::from_iter(certificate.corrections.iter().map(|it| it.theorem())),
    )?;
    fields.set_item("assumptions", &certificate.assumptions)?;
    fields.set_item(
        "failure_probability",
        shown(certificate.failure_probability()),
    )?;
    fields.set_item("risk", shown(certificate.risk))?;
    // The midpoint of an enclosure of 0 is only rounding.
    fields.set_item(
        "kl",
        if certificate.kl.upper() < 1e-12 {
            0.0
        } else {
            shown(certificate.kl)
        },
    )?;
    fields.set_item("samples", certificate.samples.get())?;
    fields.set_item(
        "details",
        PyDict::from_sequence(&certificate.details.clone().into_pyobject(py)?)?,
    )?;
    Ok(fields)
}
