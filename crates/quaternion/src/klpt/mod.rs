//! KLPT and its relatives.
