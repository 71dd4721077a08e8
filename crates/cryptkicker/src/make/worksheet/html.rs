//! The tables of a worksheet, in which text stays text.

use crate::ciphers::Figure;

/// A figure with more columns takes the page's width.
const NARROW: usize = 12;

pub(super) fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let text = text.replace(char::is_control, "\u{fffd}");
    entities.into_iter().fold(text, |text, (mark, entity)| text.replace(mark, entity))
}

fn cells(cells: impl IntoIterator<Item = impl ToString>) -> String {
    cells.into_iter().map(|cell| format!("<td>{}</td>", escape(&cell.to_string()))).collect()
}

/// `label` is never the user's text.
pub(super) fn row(label: &str, content: impl IntoIterator<Item = impl ToString>) -> String {
    let class = label.split(' ').next().unwrap_or(label).to_lowercase();
    format!("<tr class=\"{class}-row\"><th scope=\"row\">{label}</th>{}</tr>\n", cells(content))
}

pub(super) fn table(rows: &[String]) -> String {
    format!("<table>\n{}</table>\n", rows.concat())
}

/// A figure in which only the cells at the rows and columns that are `shown` are filled in.
pub(super) fn figure(figure: &Figure, shown: impl Fn(usize, usize) -> bool) -> String {
    let row = |(row, own): (usize, &Vec<String>)| {
        let own = own.iter().enumerate().map(|(column, cell)| if shown(row, column) { cell } else { "" });
        format!("<tr>{}</tr>\n", cells(own))
    };
    let rows: String = figure.rows.iter().enumerate().map(row).collect();
    let shape = match figure.rows.first().map_or(0, Vec::len) {
        _ if is_legend(figure) => "legend",
        0..=NARROW => "narrow",
        _ => "wide",
    };
    format!("<table class=\"{shape}\"><caption>{}</caption>\n{rows}</table>\n", escape(&figure.title))
}

/// Whether each row is a mark and then its symbols, and not numbers as in a matrix.
pub(super) fn is_legend(figure: &Figure) -> bool {
    figure.rows.iter().all(|row| matches!(&row[..], [mark, _] if mark.parse::<usize>().is_err()))
}

pub(super) fn side_by_side(figures: impl Iterator<Item = String>) -> String {
    match figures.collect::<String>() {
        figures if figures.is_empty() => figures,
        figures => format!("<div class=\"figures\">\n{figures}</div>\n"),
    }
}

/// Squared paper.
pub(super) fn grid(rows: usize, columns: usize) -> String {
    let row = format!("<tr>{}</tr>\n", "<td></td>".repeat(columns));
    format!("<table class=\"grid\">\n{}</table>\n", row.repeat(rows))
}
