//! The route transposition: the text is written into a grid one way, and read out another.

use super::{MOVED, Moved, Shuffle, Units};
use crate::ciphers::attack::{Finding, Method, best_of};
use crate::ciphers::keys::Kind::{Marks, Number};
use crate::ciphers::keys::{Part, WIDEST};
use crate::ciphers::recipe::Ingredient::OneOf;
use crate::ciphers::route::Route;
use crate::ciphers::{Cipher, Data, Effect, Family};
use crate::{Budget, parallel};

/// Listing the routes of a larger grid takes too long.
const LONGEST: usize = 3000;
/// Rows are a likely way in, but no way out.
const OUT_BY_ROWS: f64 = 2.5;

pub(in crate::ciphers) static ROUTE: Cipher = Cipher {
    name: "route",
    title: "route transposition",
    family: Family::Transposition,
    summary: "The text is written into a full grid by one route, and read out by another.",
    key: &[
        Part::new("width", Number(1, WIDEST)).usually(4, 7),
        Part::new("way in", Marks),
        Part::new("way out", Marks),
        MOVED,
    ],
    key_form: "the width, the way in and the way out, each of which is rows, columns, snake, diagonals, zigzag or \
               spiral, then any of /t, /h, /v and /r",
    example: "6,rows,spiral",
    takes: Data::Text,
    effect: Effect::Moves,
    frequency: 15,
    recipe: Some(&[OneOf(&["rows"]), OneOf(&["spiral", "spiral/t", "snake/t", "diagonals", "zigzag"])]),
    apply: |job| {
        let (moved, width) = (Moved::of(job), job.key.number()?);
        let ways = [Route::parse(job.key.required()?)?, Route::parse(job.key.required()?)?];
        job.sketch.size = Some(("width", width));
        super::apply_to_whole(job, moved, width, |length| {
            let [way_in, way_out] = ways.map(|route| route.cells(length / width, width));
            let places = places(&way_out);
            Shuffle::new(way_in.into_iter().map(|cell| places[cell]).collect())
        })
    },
    method: Method::Search(|subject| {
        let mut plans = super::plans(subject, &[5e3], |units, _, budget| search(units, budget));
        plans.retain(|_| subject.length <= LONGEST);
        plans
    }),
    ..Cipher::USUAL
};

/// Where each cell comes on a route.
fn places(cells: &[usize]) -> Vec<usize> {
    let mut places = vec![0; cells.len()];
    cells.iter().enumerate().for_each(|(place, &cell)| places[cell] = place);
    places
}

fn search(units: &Units, budget: &Budget) -> Vec<Finding> {
    let length = units.codes.len();
    let widths: Vec<usize> = (2..=length / 2).filter(|&width| length.is_multiple_of(width)).collect();
    let in_grid = |&width: &usize| {
        let (routes, mut found) =
            (if budget.is_spent() { Vec::new() } else { Route::all(length / width, width) }, Vec::new());
        for (way_out, cells) in &routes {
            let grid: Vec<u8> = places(cells).into_iter().map(|place| units.codes[place]).collect();
            let out = way_out.cost() + if *way_out == Route::ROWS { OUT_BY_ROWS } else { 0.0 };
            for (way_in, cells) in routes.iter().filter(|it| it.0 != *way_out) {
                let cost = (widths.len() as f64).ln() + way_in.cost() + out;
                let odds = units.subject.glance(cells.iter().map(|&cell| grid[cell]));
                found.extend(odds.map(|odds| (odds - cost, (width, *way_in, *way_out, cost))));
            }
        }
        found
    };
    best_of(parallel::map(&widths, in_grid).concat(), |(odds, (width, way_in, way_out, cost))| {
        units.finding(&format!("{width},{way_in},{way_out}"), cost, odds)
    })
}
