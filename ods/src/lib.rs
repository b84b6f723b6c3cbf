//! Declare pliron ops, types and attributes.
