//! Tests of reading and writing `.ll`.

mod bad_input;
mod built;
mod round_trips;
mod support;
mod verdicts;
