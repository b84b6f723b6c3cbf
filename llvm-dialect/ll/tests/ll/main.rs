//! Tests of reading and writing `.ll`.

mod bad_input;
mod built;
mod data_layout;
mod folds;
mod instructions;
mod instructions_llvm;
mod intrinsic_rules;
mod metadata;
mod passes;
mod round_trips;
mod support;
mod tiny;
mod verdicts;
