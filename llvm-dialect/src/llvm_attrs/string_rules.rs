//! LLVM's rules on the string attributes of a function or a call.

use pliron::{result::Result, verify_err_noloc};

use super::LlvmAttributesAttr;

/// Groups of which one function has at most one, without the `aarch64_` that each name starts with.
const EXCLUSIVE_STATES: [&[&str]; 3] = [
    &["pstate_sm_enabled", "pstate_sm_compatible"],
    &["new_za", "in_za", "out_za", "inout_za", "preserves_za", "za_state_agnostic"],
    &["new_zt0", "in_zt0", "out_zt0", "inout_zt0", "preserves_zt0", "za_state_agnostic"],
];

pub(super) fn verify(attrs: &LlvmAttributesAttr) -> Result<()> {
    for (name, text) in attrs.iter().filter_map(|(name, value)| Some((name, value.text()?))) {
        if let Some(expected) = fault(attrs, name, text) {
            return verify_err_noloc!("the attribute `{name}` takes {expected}, found \"{}\"", text.escape_ascii());
        }
        let Some(state) = name.strip_prefix("aarch64_") else { continue };
        let states = || attrs.iter().filter_map(|(other, _)| other.strip_prefix("aarch64_"));
        for group in EXCLUSIVE_STATES.iter().filter(|group| group.contains(&state)) {
            if let Some(other) = states().find(|other| *other != state && group.contains(other)) {
                return verify_err_noloc!("the attributes `{name}` and `aarch64_{other}` exclude each other");
            }
        }
    }
    Ok(())
}

/// What the attribute takes, if `text` is not that.
fn fault(attrs: &LlvmAttributesAttr, name: &str, text: &[u8]) -> Option<&'static str> {
    let parts = || text.split(|&byte| byte == b',');
    let is_number =
        |text: &[u8]| text.first() != Some(&b'+') && str::from_utf8(text).is_ok_and(|text| text.parse::<u32>().is_ok());
    let (holds, expected) = match name {
        "frame-pointer" => (
            matches!(text, b"all" | b"non-leaf" | b"non-leaf-no-reserve" | b"none" | b"reserved"),
            "one of `all`, `non-leaf`, `non-leaf-no-reserve`, `none` and `reserved`",
        ),
        "sign-return-address" => {
            (matches!(text, b"all" | b"non-leaf" | b"none"), "one of `all`, `non-leaf` and `none`")
        }
        "sign-return-address-key" => (
            matches!(text, b"a_key" | b"b_key") && attrs.has("sign-return-address"),
            "`a_key` or `b_key`, beside `sign-return-address`",
        ),
        "allow_direct_access_in_hot_patch_function"
        | "branch-protection-pauth-lr"
        | "branch-target-enforcement"
        | "guarded-control-stack"
        | "less-precise-fpmad"
        | "loader-replaceable"
        | "marked_for_windows_hot_patching"
        | "no-infs-fp-math"
        | "no-inline-line-tables"
        | "no-jump-tables"
        | "no-nans-fp-math"
        | "no-signed-zeros-fp-math"
        | "profile-sample-accurate"
        | "use-sample-profile" => (matches!(text, b"" | b"true" | b"false"), "`true`, `false` or no value"),
        "patchable-function-prefix" | "patchable-function-entry" | "warn-stack-size" => {
            (is_number(text), "an unsigned number")
        }
        "alloc-variant-zeroed" | "patchable-function-entry-section" => (!text.is_empty(), "a name"),
        "denormal-fp-math" | "denormal-fp-math-f32" => (
            parts().count() <= 2
                && parts().all(|mode| matches!(mode, b"" | b"ieee" | b"preserve-sign" | b"positive-zero" | b"dynamic")),
            "one or two of `ieee`, `preserve-sign`, `positive-zero` and `dynamic`",
        ),
        "target-features" => (
            text.is_empty() || parts().all(|feature| matches!(feature, [b'+' | b'-', ..])),
            "a list of features that start with `+` or `-`",
        ),
        "modular-format" => (
            parts().count() >= 5 && parts().nth(2).is_some_and(is_number),
            "five or more parts, of which the third is a number",
        ),
        _ => return None,
    };
    (!holds).then_some(expected)
}
