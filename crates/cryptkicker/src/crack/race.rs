//! Runs the tasks in order of merit, until none is worth its work.

use foldhash::HashSet;
use tracing::debug;
use typed_arena::Arena;

use super::Field;
use super::layer::Layer;
use super::policy::{Best, POLICY};
use super::reading::Reading;
use super::task::{Kind, Task, Uncovered, Yield};
use crate::Budget;
use crate::ciphers::substitution::{self, Standing};
use crate::ciphers::{Cipher, Family};
use crate::parallel;
use crate::score::Blur;
use crate::solve::Progress;

/// A batch of fewer searches is not worth waking the threads for.
const SEARCHES_TO_SHARE: usize = 2;

/// Keeps the layers for as long as anything refers to them.
#[derive(Default)]
pub(super) struct Store<'a> {
    texts: Arena<String>,
    layers: Arena<Layer<'a>>,
}

/// A substitution solver at work on a layer.
pub(super) struct Solver<'a> {
    pub layer: &'a Layer<'a>,
    pub race: Box<substitution::Race<'a>>,
    standing: Option<Standing>,
    merit: f64,
}

/// Where a plaintext comes from: a reading or a solver, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Reading(usize),
    Solver(usize),
}

pub(super) struct Race<'a> {
    pub field: &'a Field<'a>,
    store: &'a Store<'a>,
    pub paste: &'a Layer<'a>,
    seen: HashSet<(&'a str, Blur)>,
    bytes: usize,
    /// The weight of the likeliest layer.
    likeliest: f64,
    /// The merit down to which tasks run whatever the leader's odds.
    run_off: Option<f64>,
    tasks: Vec<Task<'a>>,
    pub solvers: Vec<Solver<'a>>,
    pub readings: Vec<Reading<'a>>,
    /// The ciphers that have been considered.
    pub tried: Vec<&'static Cipher>,
}

impl<'a> Race<'a> {
    pub fn new(paste: Layer<'a>, field: &'a Field<'a>, store: &'a Store<'a>) -> Self {
        let paste = &*store.layers.alloc(paste);
        let (tasks, seen) = (Task::first(paste, field), HashSet::default());
        let (solvers, readings, tried) = Default::default();
        Self {
            field,
            store,
            paste,
            seen,
            bytes: 0,
            likeliest: 0.0,
            run_off: None,
            tasks,
            solvers,
            readings,
            tried,
        }
    }

    pub fn run(&mut self, budget: &Budget, report: &(dyn Fn(&Progress) + Sync)) {
        let mut told = None;
        loop {
            let batch = self.next_batch(budget);
            let searches: Vec<String> = batch.iter().filter_map(|task| task.describe(self.field)).collect();
            let is_shared = searches.len() >= SEARCHES_TO_SHARE;
            // Until there is a reading, the clues may yet be refused, and that must be the first thing said.
            let mut unreported = searches.into_iter().next();
            let mut tell = |race: &Self| {
                let best = race.leader().and_then(|source| race.standing(source));
                if let Some((trying, best)) = best.and_then(|best| Some((unreported.take()?, best.preview))) {
                    let is_new = told.replace(race.lead()) != Some(race.lead());
                    let whole = (is_new && race.field.options.places).then(|| race.best_text()).flatten();
                    report(&Progress { trying, best, whole });
                }
            };
            tell(self);
            if batch.is_empty() {
                return debug!(is_spent = budget.is_spent(), left = self.tasks.len(), "stopped");
            }
            for task in &batch {
                self.note(task);
            }
            let (field, merit, lead) = (self.field, batch[0].merit, self.lead());
            let run = |task: Task<'a>| task.run(field, budget);
            let yields: Vec<Yield> =
                if is_shared { parallel::map(batch, run) } else { batch.into_iter().map(run).collect() };
            yields.into_iter().for_each(|done| self.take(done));
            tell(self);
            if let Some(leader) = self.leader().filter(|&leader| self.odds(leader) > lead) {
                self.run_off =
                    self.may_be_disguise(leader).then(|| self.run_off.unwrap_or(merit - POLICY.run_off));
            }
        }
    }

    /// Whether a plaintext that reads well may still be another cipher's, or have its words in the wrong order.
    fn may_be_disguise(&self, source: Source) -> bool {
        match source {
            Source::Reading(number) => self.readings[number].has_dear_key(),
            Source::Solver(number) => {
                let Solver { layer, standing, .. } = &self.solvers[number];
                layer.is_reversed()
                    && standing.as_ref().is_some_and(|standing| standing.reads_well)
                    && !layer.subject(self.field.tongues, 0, false).is_in_groups()
            }
        }
    }

    /// The leader's plaintext as it stands.
    fn best_text(&self) -> Option<String> {
        match self.leader()? {
            Source::Reading(number) => self.readings[number].plaintext(),
            Source::Solver(number) => self.solvers[number].race.best_text(),
        }
    }

    fn lead(&self) -> f64 {
        self.leader().map_or(f64::NEG_INFINITY, |source| self.odds(source))
    }

    fn note(&mut self, task: &Task) {
        if let Kind::Survey(cipher, _) = task.kind
            && self.tried.iter().all(|tried| tried.name != cipher.name)
        {
            self.tried.push(cipher);
        }
    }

    /// The best task that is worth its work, and those nearly as good.
    fn next_batch(&mut self, budget: &Budget) -> Vec<Task<'a>> {
        let leader = self.leader();
        let best = leader.and_then(|source| {
            Some(Best { odds: self.odds(source), reads_well: self.standing(source)?.reads_well })
        });
        let least = POLICY.least_merit(best, self.likeliest).min(self.run_off.unwrap_or(f64::INFINITY));
        let is_spent = budget.is_spent();
        // While nothing reads, a substitution in the likeliest layer is as likely an answer as any.
        let likeliest = self.likeliest;
        let is_open = |layer: &Layer| {
            let is_likely = layer.weight >= likeliest || layer.is_paste() && likeliest < POLICY.sure_layer;
            is_likely && !best.is_some_and(|best| best.reads_well)
        };
        let is_inside_read = self.readings.iter().any(|reading| reading.is_hidden && reading.reads_well());
        // Even with no time, codes are undone and there is one reading.
        let is_due = |task: &Task| match task.kind {
            Kind::Substitute(_) if !is_spent && is_open(task.layer) => true,
            _ if !is_spent => task.merit > least || task.looks_inside() && !is_inside_read,
            Kind::Peel { weight, .. } => leader.is_none() && weight > 0.0,
            Kind::Count(way) => leader.is_none() && way == (0, false),
            Kind::Substitute(_) => leader.is_none() && task.layer.weight >= 0.0,
            _ => false,
        };
        // The solver has its own policy, which it may follow to the end if it leads, or if nothing else reads the paste.
        let is_owed = |number: usize, solver: &Solver| {
            let is_owed =
                is_open(solver.layer) || leader == Some(Source::Solver(number)) && solver.layer.weight >= 0.0;
            solver.merit.is_finite()
                && if is_spent { leader.is_none() } else { is_owed || solver.merit > least }
        };
        let owed: Vec<bool> =
            self.solvers.iter().enumerate().map(|(number, solver)| is_owed(number, solver)).collect();
        let merits =
            self.solvers.iter().zip(&owed).filter(|(_, owed)| **owed).map(|(solver, _)| solver.merit);
        let top = self
            .tasks
            .iter()
            .filter(|task| is_due(task))
            .map(|task| task.merit)
            .chain(merits)
            .fold(f64::NEG_INFINITY, f64::max);
        let is_near = |merit: f64| merit >= top - POLICY.band;
        let mut batch: Vec<Task> =
            self.tasks.extract_if(.., |task| is_due(task) && is_near(task.merit)).collect();
        let mut owed = owed.into_iter();
        let solvers =
            self.solvers.extract_if(.., |solver| owed.next() == Some(true) && is_near(solver.merit));
        batch.extend(solvers.map(|Solver { layer, race, merit, .. }| Task {
            layer,
            kind: Kind::Substitute(Some(race)),
            merit,
        }));
        batch
    }

    fn take(&mut self, Yield { readings, layers, tasks, next }: Yield<'a>) {
        let lead = self.lead();
        let takes_lead = |reading: &Reading| {
            reading.odds + reading.layer.weight > lead
                && reading.net > 0.0
                && POLICY.is_unfinished(reading.fit, reading.spaced)
        };
        match next {
            Some(Task { layer, kind: Kind::Substitute(Some(race)), merit }) => {
                self.solvers.push(Solver { layer, standing: race.standing(), race, merit });
            }
            // A search that has found part of a key is the likeliest to find the rest.
            Some(task) if readings.iter().any(takes_lead) => {
                self.tasks.push(Task { merit: f64::MAX, ..task })
            }
            next => self.tasks.extend(next),
        }
        for reading in readings {
            debug!(
                odds = reading.odds.round(),
                fit = format_args!("{:.2}", reading.fit),
                steps = crate::ciphers::describe(&reading.steps),
                "read"
            );
            let is_known = |known: &Reading<'a>| {
                std::ptr::eq(known.layer, reading.layer)
                    && known.steps == reading.steps
                    && known.odds >= reading.odds
            };
            if !self.readings.iter().any(is_known) {
                self.readings.push(reading);
            }
        }
        self.tasks.extend(tasks);
        layers.into_iter().for_each(|layer| self.enter(layer));
    }

    fn enter(&mut self, Uncovered { text, blur, steps, weight, is_wrapped }: Uncovered) {
        let is_full = self.seen.len() >= POLICY.most_layers || self.bytes + text.len() > POLICY.most_bytes;
        if is_full || text == self.paste.text || self.seen.contains(&(&*text, blur.clone())) {
            return;
        }
        let tongues = self.field.tongues;
        if is_wrapped {
            let peels = Layer::new(&text, steps.clone(), weight, 0).peels(&self.field.ciphers, &tongues[0]);
            if !peels.iter().any(|(cipher, _, weight)| cipher.family == Family::Codes && *weight > 0.0) {
                return;
            }
        }
        debug!(weight = format_args!("{weight:.1}"), steps = crate::ciphers::describe(&steps), "uncovered");
        self.bytes += text.len();
        let text = self.store.texts.alloc(text).as_str();
        self.seen.insert((text, blur.clone()));
        self.likeliest = self.likeliest.max(weight);
        let layer = self.store.layers.alloc(Layer::new(text, steps, weight, tongues.len()));
        layer.blur = blur;
        let layer = &*layer;
        if is_wrapped {
            return self.tasks.extend(Task::peels(layer, 0, self.field));
        }
        // Whatever hurried this layer on is a sign that it is plain, so that is seen to at once.
        let hurry = |task: Task<'a>| {
            if matches!(task.kind, Kind::Count((0, false))) {
                Task { merit: weight.max(0.0), ..task }
            } else {
                task
            }
        };
        self.tasks.extend(Task::first(layer, self.field).into_iter().map(hurry));
    }

    /// Every source that has a plaintext.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        let solvers = (0..self.solvers.len()).filter(|&number| self.solvers[number].standing.is_some());
        solvers.map(Source::Solver).chain((0..self.readings.len()).map(Source::Reading))
    }

    /// The source of the best plaintext. Of equals, the first.
    pub fn leader(&self) -> Option<Source> {
        self.sources().reduce(|best, other| if self.odds(other) > self.odds(best) { other } else { best })
    }

    pub fn layer(&self, source: Source) -> &'a Layer<'a> {
        match source {
            Source::Reading(number) => self.readings[number].layer,
            Source::Solver(number) => self.solvers[number].layer,
        }
    }

    /// On the scale that all layers share.
    pub fn odds(&self, source: Source) -> f64 {
        self.layer(source).weight
            + match source {
                Source::Reading(number) => self.readings[number].odds + self.cover(&self.readings[number]),
                Source::Solver(number) => {
                    self.solvers[number].standing.as_ref().map_or(f64::NEG_INFINITY, |it| it.odds)
                }
            }
    }

    /// The odds of the text that a reading is hidden in, if that reads.
    fn cover(&self, hidden: &Reading) -> f64 {
        if !hidden.is_hidden || hidden.net < POLICY.least_hidden {
            return 0.0;
        }
        let is_cover = |layer: &Layer| std::ptr::eq(layer.text, hidden.layer.text);
        let solved = self.solvers.iter().filter(|solver| is_cover(solver.layer));
        let read = self.readings.iter().filter(|other| is_cover(other.layer) && !other.is_hidden);
        let solved = solved.filter_map(|solver| Some(solver.standing.as_ref()?.odds));
        solved.chain(read.map(|other| other.odds)).fold(0.0, f64::max)
    }

    pub fn standing(&self, source: Source) -> Option<Standing> {
        match source {
            Source::Reading(number) => Some(self.readings[number].standing()),
            Source::Solver(number) => self.solvers[number].standing.clone(),
        }
    }

    /// Does something to a solver that may change its standing.
    pub fn change_solver(&mut self, number: usize, change: impl FnOnce(&mut substitution::Race<'a>)) {
        let solver = &mut self.solvers[number];
        change(&mut solver.race);
        solver.standing = solver.race.standing();
    }
}
