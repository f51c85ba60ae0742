//! The kinds of chart.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use pqseal_figures::{Axis, FONT, OURS, Plot, WIDTH};

use crate::Result;
use crate::measured::Search;

const OTHER: RGBColor = RGBColor(170, 170, 170);

fn text(side: HPos) -> TextStyle<'static> {
    TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center))
}

/// A title, and a value for each library. The first is ours.
pub type Panel = (String, Vec<(String, f64)>);

/// Panels of horizontal bars, in rows of `columns`. Each panel has its own scale, from zero.
pub fn bars(path: &str, columns: usize, panels: &[Panel]) -> Result {
    let rows = panels.len().div_ceil(columns);
    let root = SVGBackend::new(path, (WIDTH, 140 * rows as u32)).into_drawing_area();
    root.fill(&WHITE)?;
    for (area, (title, bars)) in root.split_evenly((rows, columns)).iter().zip(panels) {
        let longest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
        let label = 105.0 / (f64::from(WIDTH) / columns as f64 - 170.0);
        let mut chart = ChartBuilder::on(area)
            .caption(title, (FONT, 18))
            .margin(8)
            .margin_right(50)
            .build_cartesian_2d(-label * longest..longest, -3.5..0.5)?;
        for (index, (name, value)) in bars.iter().enumerate() {
            let (y, colour) = (-(index as f64), if index == 0 { OURS } else { OTHER });
            let digits = usize::from(*value < 100.0);
            chart.draw_series([Rectangle::new(
                [(0.0, y - 0.35), (*value, y + 0.35)],
                colour.filled(),
            )])?;
            chart.draw_series([
                EmptyElement::at((0.0, y)) + Text::new(name.clone(), (-6, 0), text(HPos::Right)),
                EmptyElement::at((*value, y))
                    + Text::new(format!("{value:.digits$}"), (6, 0), text(HPos::Left)),
            ])?;
        }
    }
    Ok(root.present()?)
}

/// A scheme by the bytes of its signature and the microseconds of its verification.
pub struct Dot {
    pub place: (f64, f64),
    pub label: Option<String>,
    pub secure: bool,
}

pub fn size_against_time(path: &str, dots: &[Dot]) -> Result {
    let root = SVGBackend::new(path, (WIDTH, 560)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&root)
        .caption(
            "Blue: standard or candidate. Grey: superseded, below its level or broken.",
            (FONT, 18),
        )
        .margin(12)
        .margin_right(30)
        .x_label_area_size(44)
        .y_label_area_size(70)
        .build_cartesian_2d((100.0..10_000.0).log_scale(), (1.0..100_000.0).log_scale())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style((FONT, 16))
        .x_label_formatter(&|bytes| format!("{bytes:.0}"))
        .y_label_formatter(&|micros| format!("{micros:.0}"))
        .x_desc("signature, bytes")
        .y_desc("verification, µs")
        .draw()?;
    for secure in [false, true] {
        let colour = if secure { OURS } else { OTHER };
        chart.draw_series(dots.iter().filter(|dot| dot.secure == secure).map(|dot| {
            let label = Text::new(
                dot.label.clone().unwrap_or_default(),
                (8, 0),
                text(HPos::Left),
            );
            EmptyElement::at(dot.place) + Circle::new((0, 0), 4, colour.filled()) + label
        }))?;
    }
    Ok(root.present()?)
}

/// The failure rate and the time against the number of exponentiations.
pub fn searches(path: &str, searches: &[Search]) -> Result {
    let slots = Axis::Linear("exponentiations");
    let mut failures = Plot::new("Failures", slots, Axis::Linear("log2 of the rate"));
    let failing = searches.iter().filter(|search| search.measured > 0.0);
    let measured = failing.clone().map(|s| (s.slots, s.measured.log2()));
    failures.dots("measured", measured);
    failures.line("predicted", failing.map(|s| (s.slots, s.predicted.log2())));
    let mut times = Plot::new("Time, for bounds down to 2^−64", slots, Axis::Linear("ms"));
    times.dots("", searches.iter().map(|s| (s.slots, s.millis)));
    pqseal_figures::draw(path.as_ref(), &[failures, times])
}
