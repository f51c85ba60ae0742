//! Times on the thread's own clock, which stops while another program runs.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// The microseconds of each call, in order.
#[derive(Clone, Default)]
pub struct Times(pub Vec<f64>);

impl Times {
    /// Runs `work` and notes its time.
    pub fn of<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = black_box(black_box(work)());
        self.0.push(start.elapsed().as_secs_f64() * 1e6);
        result
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn median(&self) -> f64 {
        quantile(&self.0, 0.5)
    }
}

/// The least of the values that at least this `share` of them do not exceed.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let rank = (share * values.len() as f64).ceil() as usize;
    let mut values = values.to_vec();
    *(values.select_nth_unstable_by(rank.max(1) - 1, f64::total_cmp)).1
}
