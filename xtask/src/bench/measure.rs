//! Runs jobs in turn, and takes the medians of what they cost.

use std::{
    fmt,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use wait4::Wait4;

type Steps<'a> = dyn Fn(&Path) -> Vec<Command> + 'a;

/// Commands that run one after another, given an empty output folder.
pub(super) struct Job<'a>(Box<Steps<'a>>);

impl<'a> Job<'a> {
    pub(super) fn new(steps: impl Fn(&Path) -> Vec<Command> + 'a) -> Self {
        Self(Box::new(steps))
    }

    fn run(&self, out: &Path) -> Result<Cost> {
        let mut cost = Cost::default();
        for mut command in self.0(out) {
            let start = Instant::now();
            let usage = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
            cost.wall += start.elapsed().as_secs_f64();
            cost.cpu += (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
            cost.memory = cost.memory.max(usage.rusage.maxrss as f64);
            // Checkers fail on the real projects' broken links.
            let is_checker = command.get_program() == "lychee" || command.get_args().any(|word| word == "check");
            ensure!(usage.status.success() || is_checker && usage.status.code().is_some(), "{command:?} failed");
        }
        Ok(cost)
    }
}

/// Seconds, and bytes at the peak.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) wall: f64,
    cpu: f64,
    pub(super) memory: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:.0} ms (CPU {:.0}), {:.0} MiB",
            self.wall * 1e3,
            self.cpu * 1e3,
            self.memory / f64::from(1 << 20)
        )
    }
}

/// The jobs alternate, so that a busy moment falls on all alike. A first round only warms the disk's cache.
///
/// No output is deleted before the end, because a file system is slow to reuse what it has just freed.
pub(super) fn medians(jobs: &[Job<'_>], runs: usize) -> Result<Vec<Cost>> {
    let scratch = tempfile::tempdir()?;
    let mut costs = vec![Vec::new(); jobs.len()];
    for round in 0..=runs {
        for (index, job) in jobs.iter().enumerate() {
            let cost = job.run(&scratch.path().join(format!("{round}-{index}")))?;
            costs[index].extend((round > 0).then_some(cost));
        }
    }
    let of = |costs: &[Cost], part: fn(&Cost) -> f64| median(costs.iter().map(part).collect());
    Ok(costs
        .iter()
        .map(|costs| Cost {
            wall: of(costs, |it| it.wall),
            cpu: of(costs, |it| it.cpu),
            memory: of(costs, |it| it.memory),
        })
        .collect())
}

pub(super) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}
