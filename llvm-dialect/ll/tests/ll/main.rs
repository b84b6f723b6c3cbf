//! Tests of reading and writing `.ll`.

mod bad_input;
mod bad_pliron_text;
mod built;
mod data_layout;
mod folds;
mod generated;
mod instructions;
mod instructions_llvm;
mod intrinsic_rules;
mod kernel;
mod metadata;
mod passes;
mod round_trips;
mod support;
mod tiny;
#[cfg(feature = "intrinsics")]
mod typed_intrinsics;
mod verdicts;
