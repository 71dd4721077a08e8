//! The pieces of work that the race chooses among, and what each one yields.

use super::Field;
use super::layer::Layer;
use super::policy::POLICY;
use super::reading::{Claim, Reading};
use crate::Budget;
use crate::ciphers::attack::{Attack, Finding, Gives, Lead};
use crate::ciphers::{self, Cipher, Step, substitution};
use crate::rank::Rank;
use crate::score::Blur;

/// Microseconds for each byte of a text that is deciphered, and for a glance at a sample.
const WORK_A_BYTE: f64 = 0.02;
const GLANCE: f64 = 30.0;

/// A tongue by its number, and whether the plaintext runs backwards.
pub(super) type Way = (usize, bool);

pub(super) enum Kind<'a> {
    /// Looks for codes in the alphabet of a tongue.
    Look(usize),
    /// Undoes a step, whose weight is given, to uncover a layer. A wrapper's is kept only if it holds a code.
    Peel {
        step: Step,
        weight: f64,
        is_wrapper: bool,
    },
    /// Counts the letters, and sees whether they are plain already.
    Count(Way),
    /// Asks a cipher for its leads.
    Survey(&'static Cipher, Way),
    Search {
        cipher: &'static Cipher,
        way: Way,
        lead: Lead<'a>,
        stage: usize,
    },
    /// `None` until the layer has been cut into symbols.
    Substitute(Option<Box<substitution::Race<'a>>>),
}

pub(super) struct Task<'a> {
    pub layer: &'a Layer<'a>,
    pub kind: Kind<'a>,
    pub merit: f64,
}

/// A layer's text, before it has a place in the race.
pub(super) struct Uncovered {
    pub text: String,
    pub blur: Blur,
    pub steps: Vec<Step>,
    pub weight: f64,
    pub is_wrapped: bool,
}

#[derive(Default)]
pub(super) struct Yield<'a> {
    pub readings: Vec<Reading<'a>>,
    pub layers: Vec<Uncovered>,
    pub tasks: Vec<Task<'a>>,
    /// The same task at its next stage. A substitution that has none stays, with no merit, for its answer.
    pub next: Option<Task<'a>>,
}

impl<'a> Task<'a> {
    fn new(layer: &'a Layer<'a>, kind: Kind<'a>, promise: f64, work: f64) -> Self {
        Self { layer, kind, merit: POLICY.merit(layer.weight + promise, work) }
    }

    fn counting(layer: &'a Layer<'a>, kind: Kind<'a>, doubt: f64, work: f64) -> Self {
        Self { layer, kind, merit: layer.weight + POLICY.merit_of_counting(doubt, layer.text.len(), work) }
    }

    /// All that can be done with a new layer.
    pub fn first(layer: &'a Layer<'a>, field: &Field<'a>) -> Vec<Self> {
        let mut tasks = Self::peels(layer, 0, field);
        if let Some(cipher) = field.substitutions().next()
            && layer.may_hold(cipher)
        {
            let evidence = substitution_evidence(layer, field);
            let (promise, work) = match layer.weight >= 0.0
                && (evidence > POLICY.opening || layer.text.len() < POLICY.short_text)
            {
                true => (POLICY.opening, 0.0),
                false => (evidence, GLANCE * layer.text.len().min(1000) as f64),
            };
            tasks.push(Self::new(layer, Kind::Substitute(None), promise, work));
        }
        if field.substitutions().count() == field.ciphers.len() {
            return tasks;
        }
        for cipher in
            field.ciphers.iter().filter(|cipher| hides(cipher, (0, false)) && layer.may_hold(cipher))
        {
            tasks.push(Self::counting(layer, Kind::Survey(cipher, (0, false)), cipher.doubt, GLANCE));
        }
        let may_run_backwards = field.allows(&ciphers::REVERSE) && !layer.is_reversed();
        for (number, tongue) in field.tongues.iter().enumerate() {
            let is_first_of_alphabet = field.tongues[..number]
                .iter()
                .all(|other| other.alphabet.letters() != tongue.alphabet.letters());
            if number > 0 && is_first_of_alphabet {
                tasks.push(Self::new(layer, Kind::Look(number), -tongue.doubt, GLANCE));
            }
            tasks.push(Self::counting(layer, Kind::Count((number, false)), tongue.doubt, GLANCE));
            if may_run_backwards {
                tasks.push(Self::counting(
                    layer,
                    Kind::Count((number, true)),
                    tongue.doubt + POLICY.backwards,
                    GLANCE,
                ));
            }
        }
        tasks
    }

    pub fn peels(layer: &'a Layer<'a>, tongue: usize, field: &Field<'a>) -> Vec<Self> {
        if layer.steps.len() >= POLICY.deepest {
            return Vec::new();
        }
        let (tongue, work) = (&field.tongues[tongue], WORK_A_BYTE * layer.text.len() as f64);
        let task = |step: Step, weight: f64, promise: f64, is_wrapper: bool| {
            let promise = (weight + promise.max(0.0)).min(weight.max(0.0) + POLICY.surest_code);
            Self::new(layer, Kind::Peel { step, weight, is_wrapper }, promise, work)
        };
        let peels = layer.peels(&field.ciphers, tongue).into_iter();
        let mut tasks: Vec<Self> = peels
            .map(|(cipher, peel, weight)| task(tongue.step(cipher, &peel.key), weight, peel.promise, false))
            .collect();
        let wrappers = ciphers::wrappers(layer.text)
            .filter(|(cipher, ..)| field.allows(cipher) && layer.may_hold(cipher));
        tasks.extend(wrappers.map(|(cipher, key, doubt)| task(tongue.step(cipher, &key), -doubt, 0.0, true)));
        tasks
    }

    /// Whether it may find a message inside a text that reads, so that no reading makes it needless.
    pub fn looks_inside(&self) -> bool {
        self.layer.weight >= 0.0
            && match &self.kind {
                Kind::Survey(cipher, way) => hides(cipher, *way),
                Kind::Search { cipher, way, lead, .. } => hides(cipher, *way) && lead.looks_inside,
                _ => false,
            }
    }

    /// What it tries, in words, if it is a search.
    pub fn describe(&self, field: &Field) -> Option<String> {
        let inner = match &self.kind {
            Kind::Search { cipher, way, stage, .. } => {
                let (language, reversed) =
                    (&field.tongues[way.0].model.info().name, if way.1 { ", reversed" } else { "" });
                format!("{}, {language}{reversed}, search {}", cipher.title, stage + 1)
            }
            Kind::Substitute(Some(race)) => race.next_stage()?.trying,
            Kind::Substitute(None) => field.tongues[0].model.info().name.clone(),
            _ => return None,
        };
        Some(self.layer.steps.iter().fold(inner, |inner, step| format!("{inner}, under {}", step.name)))
    }

    pub fn run(self, field: &Field<'a>, budget: &Budget) -> Yield<'a> {
        let (layer, mut done) = (self.layer, Yield::default());
        if tracing::enabled!(tracing::Level::DEBUG) {
            let what = self.describe(field).unwrap_or_else(|| match &self.kind {
                Kind::Survey(cipher, _) => format!("counts for {}", cipher.title),
                Kind::Peel { step, .. } => step.to_string(),
                _ => "counts".into(),
            });
            tracing::debug!(merit = format_args!("{:.1}", self.merit), "trying {what}");
        }
        match self.kind {
            Kind::Look(tongue) => done.tasks = Self::peels(layer, tongue, field),
            Kind::Peel { step, weight, is_wrapper } => {
                done.layers.extend(uncover(layer, step, weight, is_wrapper, field))
            }
            Kind::Count(way) => {
                let subject = layer.subject(field.tongues, way.0, way.1);
                // The substitution solver reads a plain paste, and a code's contents count even if they are no language.
                let is_wanted = (layer.weight > 0.0 && way.0 == 0)
                    || !subject.letters.is_empty()
                        && subject.odds(&subject.letters) > POLICY.least_letter_odds;
                if !way.1 && !layer.is_paste() && is_wanted {
                    let claim = Claim::as_it_stands(layer);
                    done.readings.extend(claim.judge(field.rank_of(way.0), field.options));
                }
                let searched = field
                    .ciphers
                    .iter()
                    .filter(|cipher| cipher.attack.survey().is_some() && !hides(cipher, way))
                    .filter(|cipher| layer.may_hold(cipher));
                let work = GLANCE + subject.letters.len().min(1000) as f64;
                done.tasks = searched
                    .map(|cipher| {
                        Self::counting(layer, Kind::Survey(cipher, way), doubt(cipher, way, field), work)
                    })
                    .collect();
            }
            Kind::Survey(cipher, way) => {
                if let Some(leads) = cipher.attack.survey() {
                    let leads = leads(layer.subject(field.tongues, way.0, way.1)).into_iter();
                    done.tasks =
                        leads.filter_map(|lead| Self::search(layer, cipher, way, lead, 0, field)).collect();
                }
            }
            Kind::Search { cipher, way, lead, stage } => {
                let findings = (lead.search)(stage, budget);
                done = judge(findings, layer, cipher, way, &lead, field, budget);
                done.next = Self::search(layer, cipher, way, lead, stage + 1, field);
            }
            Kind::Substitute(race) => {
                let cuts = || layer.cuts(field.options).as_deref().unwrap_or_default();
                let mut race = race.unwrap_or_else(|| {
                    Box::new(substitution::Race::new(cuts(), field.options, field.scope()))
                });
                race.advance(budget);
                let (promise, work) = race.next_stage().map_or((f64::NEG_INFINITY, 0.0), |stage| {
                    let doubt = if layer.is_paste() {
                        POLICY.doubt_of_paste_stage(stage.doubt, layer.text.len())
                    } else {
                        stage.doubt
                    };
                    (substitution_evidence(layer, field) - doubt, stage.work)
                });
                done.next = Some(Self::new(layer, Kind::Substitute(Some(race)), promise, work));
            }
        }
        done
    }

    fn search(
        layer: &'a Layer<'a>,
        cipher: &'static Cipher,
        way: Way,
        lead: Lead<'a>,
        stage: usize,
        field: &Field,
    ) -> Option<Self> {
        let promise = POLICY.promise(lead.evidence.weight, doubt(cipher, way, field) + lead.doubt, stage);
        let promise = promise + if lead.is_by_luck { POLICY.bad_luck * stage as f64 } else { 0.0 };
        let work = *lead.work.get(stage)?;
        Some(Self::new(layer, Kind::Search { cipher, way, lead, stage }, promise, work))
    }
}

fn hides(cipher: &Cipher, way: Way) -> bool {
    matches!(cipher.attack, Attack::Hidden(_)) && way == (0, false)
}

fn substitution_evidence<'a>(layer: &'a Layer<'a>, field: &Field<'a>) -> f64 {
    substitution::evidence(layer.subject(field.tongues, 0, false), POLICY.most_evidence)
}

fn doubt(cipher: &Cipher, (tongue, backwards): Way, field: &Field) -> f64 {
    cipher.doubt + field.tongues[tongue].doubt + if backwards { POLICY.backwards } else { 0.0 }
}

fn uncover(layer: &Layer, step: Step, weight: f64, is_wrapped: bool, field: &Field) -> Option<Uncovered> {
    let (text, blur) = ciphers::undo(layer.text, &layer.blur, &step, field.tongues[0].model)?;
    let steps = [step].into_iter().chain(layer.steps.iter().cloned()).collect();
    Some(Uncovered { text, blur, steps, weight: layer.weight + weight, is_wrapped })
}

/// Deciphers the text with the best of a search's keys, and has the word model read the results.
fn judge<'a>(
    mut findings: Vec<Finding>,
    layer: &'a Layer<'a>,
    cipher: &Cipher,
    way: Way,
    lead: &Lead,
    field: &Field<'a>,
    budget: &Budget,
) -> Yield<'a> {
    /// Keys are judged until they come to this many letters, and the best in any case.
    const LETTERS_JUDGED: usize = 5000;
    const MOST_JUDGED: usize = 24;
    let (tongue, subject) = (&field.tongues[way.0], layer.subject(field.tongues, way.0, way.1));
    findings.highest_first(|it| it.odds);
    let mut done = Yield::default();
    let mut keys = Vec::new();
    for finding in findings {
        match finding.gives {
            Gives::Layer(evidence) => {
                let weight = POLICY.code_weight(evidence) - POLICY.found_layer;
                done.layers.extend(uncover(layer, tongue.step(cipher, &finding.key), weight, false, field));
            }
            _ => keys.push(finding),
        }
    }
    let least =
        keys.first().map_or(0.0, |best| best.odds - POLICY.within_reach).max(POLICY.least_letter_odds);
    let most = (LETTERS_JUDGED / subject.length.max(layer.text.len() / 8).max(1)).clamp(1, MOST_JUDGED);
    for (rank, finding) in keys.iter().take(most).take_while(|finding| finding.odds > least).enumerate() {
        if rank > 0 && budget.is_spent() {
            break;
        }
        let reversal = way.1.then(|| Step::new(ciphers::REVERSE.name, ""));
        let claim = Claim {
            layer,
            steps: reversal.into_iter().chain([tongue.step(cipher, &finding.key)]).collect(),
            // The language's doubt is added for whichever language reads it best.
            cost: finding.cost + lead.doubt + doubt(cipher, way, field) - field.language_doubt(way.0),
            chance: Some(match finding.gives {
                Gives::Decoded(chance) | Gives::Hidden(chance) => chance,
                _ => subject.chance * subject.length as f64,
            }),
            is_hidden: matches!(finding.gives, Gives::Hidden(_)),
        };
        done.readings.extend(claim.judge(field.rank_of(way.0), field.options));
    }
    done
}
