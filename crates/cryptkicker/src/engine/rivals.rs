//! The searches that are run however well the leader reads, since it may be their own answer in disguise.

use super::layer::{Layer, View};
use super::policy::POLICY;
use super::reading::Reading;
use crate::ciphers::attack::Round;
use crate::ciphers::subject::Order;
use crate::ciphers::{self, Cipher, Family, REVERSE};

/// A leader that reads, but not cleanly. Another cipher of its family may give the same text without its faults, as
/// a Nihilist transposition puts in order the rows that a columnar one leaves out of it.
pub(super) struct NearMiss<'a> {
    /// That of its layer, or `None` for the paste.
    text: Option<&'a str>,
    family: Family,
    language: &'a str,
}

impl<'a> NearMiss<'a> {
    pub fn of(leader: &'a Reading) -> Option<Self> {
        let language = &*leader.model.info().code;
        // A Slidefair is a Vigenère with each pair changed over, but for a few.
        if leader
            .own_steps()
            .iter()
            .chain(&leader.layer.steps)
            .any(|it| it.name == "permutation" && it.key.starts_with("2,1"))
        {
            return Some(Self { text: None, family: Family::Periodic, language });
        }
        let cipher = ciphers::by_name(&leader.own_steps().last()?.name).ok()?;
        // A wide key can put the rows of a short text in any order, and each row still reads.
        let gain = leader.fit * leader.letters.len() as f64;
        let is_loose = cipher.family == Family::Transposition && leader.net < (1.0 - POLICY.loose_key) * gain;
        let is_unclean = (is_loose || POLICY.is_unfinished(leader.fit, leader.spaced))
            && leader.letters.len() >= POLICY.near_miss.0;
        is_unclean.then_some(Self { text: Some(leader.layer.text), family: cipher.family, language })
    }

    /// Whether a task is on the way to a rival. With no `round`, it is a survey.
    pub fn has(&self, layer: &Layer, view: View, cipher: &Cipher, round: Option<&Round>) -> bool {
        self.text.map_or(layer.is_paste(), |text| std::ptr::eq(layer.text, text))
            && cipher.family == self.family
            && view.order == Order::Forwards
            && layer.puzzle.languages[view.language].model.info().code == self.language
            && round.is_none_or(|round| round.evidence > 0.0 && round.work < POLICY.near_miss.1)
    }
}

/// The leader's steps with the reversal on the other side of its cipher. They give the same text under another key,
/// and only the likelier key opens the next message, so they are tried however well the leader reads.
pub(super) struct Mirror<'a> {
    /// The steps outside those two.
    outer: Vec<&'a str>,
    cipher: &'a str,
    language: &'a str,
}

impl<'a> Mirror<'a> {
    pub fn of(leader: &'a Reading) -> Option<Self> {
        let names: Vec<&str> =
            leader.own_steps().iter().chain(&leader.layer.steps).map(|it| &*it.name).collect();
        let ([first, second], outer) = names.split_first_chunk().filter(|_| leader.table().is_none())?;
        let cipher = [(first, second), (second, first)].into_iter().find(|pair| *pair.0 == REVERSE.name)?.1;
        Some(Self { outer: outer.into(), cipher, language: &leader.model.info().code })
    }

    /// Whether a task is on the way to it.
    pub fn has(&self, layer: &Layer, view: Option<View>, cipher: Option<&Cipher>) -> bool {
        let outer = layer.steps.iter().map(|step| &*step.name);
        let is_reversed = layer.steps.first().is_some_and(|step| step.name == REVERSE.name);
        let order = if is_reversed { Order::Forwards } else { Order::Backwards };
        let is_in_view = |view: View| {
            view.order == order && layer.puzzle.languages[view.language].model.info().code == self.language
        };
        outer.skip(usize::from(is_reversed)).eq(self.outer.iter().copied())
            && view.map_or(!is_reversed, is_in_view)
            && cipher.is_none_or(|cipher| cipher.name == self.cipher)
    }
}
