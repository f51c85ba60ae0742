/// The planted fault: one run, and one comparison.
struct Verdict(bool);

impl Verdict {
    fn of(mut check: impl FnMut() -> bool) -> Self {
        Self(check())
    }

    fn is_valid(&self) -> bool {
        self.0
    }

    fn gate(&self, value: usize) -> usize {
        value
    }
}
