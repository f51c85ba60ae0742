//! Charts of lines and dots, as SVG. The manual's figures and `pqseal-papers` share them.
#![forbid(unsafe_code)]

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

/// The typeface of every chart.
pub const FONT: &str = "sans-serif";
/// The width of every chart, in pixels.
pub const WIDTH: u32 = 840;
/// The colour of our own figures, and of a panel's first series.
pub const OURS: RGBColor = RGBColor(0, 90, 160);

const COLOURS: [RGBColor; 8] = [
    OURS,
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(120, 120, 120),
    BLACK,
];

type Result = std::result::Result<(), Box<dyn Error>>;

/// The label and the scale of an axis. Its range comes from the points.
#[derive(Clone, Copy)]
pub enum Axis {
    /// Evenly spaced.
    Linear(&'static str),
    /// Logarithmic. Points that are not positive are left out.
    Log(&'static str),
}

impl Axis {
    fn label(self) -> &'static str {
        let (Self::Linear(label) | Self::Log(label)) = self;
        label
    }

    fn shows(self, value: f64) -> bool {
        value.is_finite() && (value > 0.0 || matches!(self, Self::Linear(_)))
    }

    fn tick(self, value: f64) -> String {
        // Single precision hides the rounding errors in a tick's value.
        let text = (value as f32).to_string();
        let crowded = text.contains(['3', '4', '6', '7', '8', '9']);
        match self {
            Self::Log(_) if crowded => String::new(),
            _ => text,
        }
    }

    /// A little wider than the values, and never empty.
    fn range(self, values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
        let low = values.clone().reduce(f64::min).unwrap_or(1.0);
        let high = values.fold(low, f64::max);
        match self {
            Self::Log(_) => low / 1.2..high * 1.2,
            Self::Linear(_) if low == high => low - 1.0..high + 1.0,
            Self::Linear(_) => low - (high - low) / 25.0..high + (high - low) / 25.0,
        }
    }
}

struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    joined: bool,
}

/// One panel. Each series has its own colour, and a place in the legend unless its name is empty.
pub struct Plot {
    title: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
}

impl Plot {
    /// An empty panel.
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        let (title, series) = (title.into(), Vec::new());
        Self {
            title,
            x,
            y,
            series,
        }
    }

    /// Adds points that a line joins.
    pub fn line(&mut self, name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) {
        self.add(name.into(), points, true);
    }

    /// Adds separate points.
    pub fn dots(&mut self, name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) {
        self.add(name.into(), points, false);
    }

    fn add(&mut self, name: String, points: impl IntoIterator<Item = (f64, f64)>, joined: bool) {
        let shown = |&(x, y): &(f64, f64)| self.x.shows(x) && self.y.shows(y);
        let points = points.into_iter().filter(shown).collect();
        self.series.push(Series {
            name,
            points,
            joined,
        });
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, Shift>) -> Result {
        let points = self.series.iter().flat_map(|series| &series.points);
        let mut x = self.x.range(points.clone().map(|point| point.0));
        if self.has_long_legend() {
            x.end += (x.end - x.start) / 2.0;
        }
        let y = self.y.range(points.map(|point| point.1));
        match (self.x, self.y) {
            (Axis::Linear(_), Axis::Linear(_)) => self.draw_in(area, x, y),
            (Axis::Linear(_), Axis::Log(_)) => self.draw_in(area, x, y.log_scale()),
            (Axis::Log(_), Axis::Linear(_)) => self.draw_in(area, x.log_scale(), y),
            (Axis::Log(_), Axis::Log(_)) => self.draw_in(area, x.log_scale(), y.log_scale()),
        }
    }

    fn draw_in<X, Y>(&self, area: &DrawingArea<SVGBackend, Shift>, x: X, y: Y) -> Result
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, (FONT, 18))
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(6)
            .label_style((FONT, 16))
            .x_label_formatter(&|&value| self.x.tick(value))
            .y_label_formatter(&|&value| self.y.tick(value))
            .x_desc(self.x.label())
            .y_desc(self.y.label())
            .draw()?;
        for (series, &colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            let points = series.points.as_slice();
            let drawn = if series.joined {
                chart.draw_series([PathElement::new(points, colour.stroke_width(2))])?
            } else {
                let radius = if points.len() > 100 { 2 } else { 4 };
                let dot = |&point| Circle::new(point, radius, colour.filled());
                chart.draw_series(points.iter().map(dot))?
            };
            if !series.name.is_empty() {
                let key = move |(x, y)| Circle::new((x + 8, y), 4, colour.filled());
                drawn.label(&series.name).legend(key);
            }
        }
        if self.series.iter().any(|series| !series.name.is_empty()) {
            chart
                .configure_series_labels()
                .position(self.emptiest_corner())
                .background_style(WHITE.mix(0.8))
                .label_font((FONT, 14))
                .draw()?;
        }
        Ok(())
    }

    /// Such a legend would hide curves in any corner, so it gets room to the right of them.
    fn has_long_legend(&self) -> bool {
        self.series.len() > 6 && matches!(self.x, Axis::Linear(_))
    }

    /// The upper corner away from the highest point.
    fn emptiest_corner(&self) -> SeriesLabelPosition {
        let points = self.series.iter().flat_map(|series| &series.points);
        let highest = points.clone().max_by(|a, b| a.1.total_cmp(&b.1));
        let before = |top: &(f64, f64)| points.clone().filter(|point| point.0 < top.0).count();
        if self.has_long_legend() || 2 * highest.map_or(0, before) < points.clone().count() {
            SeriesLabelPosition::UpperRight
        } else {
            SeriesLabelPosition::UpperLeft
        }
    }
}

/// Writes the panels to one file, two to a row.
///
/// # Errors
///
/// If the file cannot be written.
pub fn draw(path: &Path, plots: &[Plot]) -> Result {
    let (rows, columns) = (plots.len().div_ceil(2), plots.len().min(2));
    let height = if columns == 1 { 480 } else { 340 * rows as u32 };
    let root = SVGBackend::new(path, (WIDTH, height)).into_drawing_area();
    root.fill(&WHITE)?;
    for (area, plot) in root.split_evenly((rows, columns)).iter().zip(plots) {
        plot.draw(area)?;
    }
    Ok(root.present()?)
}
