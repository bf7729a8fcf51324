//! Times the stages of a run, and shows them on a terminal if the run is long.

use std::{
    io::IsTerminal,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use portolan_site::Progress;

/// A run that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);

pub(crate) struct Stages {
    start: Instant,
    begun: Mutex<Vec<(&'static str, Instant)>>,
    bar: Option<ProgressBar>,
}

pub(crate) struct Timings {
    pub(crate) total: Duration,
    stages: Vec<(&'static str, Duration)>,
}

impl Stages {
    pub(crate) fn start(quiet: bool) -> Self {
        let bar = (!quiet && std::io::stderr().is_terminal())
            .then(|| ProgressBar::hidden().with_finish(ProgressFinish::AndClear));
        Self { start: Instant::now(), begun: Mutex::default(), bar }
    }

    pub(crate) fn finish(self) -> Timings {
        let end = Instant::now();
        let begun = self.begun.into_inner().unwrap_or_else(PoisonError::into_inner);
        let ends = begun.iter().skip(1).map(|(_, at)| *at).chain([end]);
        Timings {
            total: end - self.start,
            stages: begun.iter().zip(ends).map(|((name, at), end)| (*name, end - *at)).collect(),
        }
    }

    fn bar(&self) -> Option<&ProgressBar> {
        let bar = self.bar.as_ref()?;
        if self.start.elapsed() > PATIENCE && bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        Some(bar)
    }
}

impl Progress for Stages {
    fn begin(&self, stage: &'static str, steps: usize) {
        self.begun.lock().unwrap_or_else(PoisonError::into_inner).push((stage, Instant::now()));
        if let Some(bar) = self.bar() {
            let template = if steps == 0 { "{msg}…" } else { "{msg} [{bar:30}] {pos}/{len}" };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> "));
            bar.set_length(steps as u64);
            bar.set_position(0);
            bar.set_message(stage);
        }
    }

    fn advance(&self) {
        self.bar().inspect(|bar| bar.inc(1));
    }
}

impl Timings {
    pub(crate) fn print(&self) {
        for (name, time) in self.stages.iter().chain([&("total", self.total)]) {
            anstream::eprintln!("{:>9.1} ms  {name}", time.as_secs_f64() * 1000.0);
        }
    }
}
