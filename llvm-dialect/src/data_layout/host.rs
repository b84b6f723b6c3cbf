//! The layout strings of common hosts.

use alloc::{format, string::String};

/// The address spaces of 32-bit and 64-bit pointers that x86 and AArch64 share.
const MIXED_POINTERS: &str = "p270:32:32-p271:32:32-p272:64:64";

pub(super) fn layout_string() -> Option<String> {
    if cfg!(target_endian = "big") {
        return None;
    }
    let mangling = cfg_select! {
        target_vendor = "apple" => { 'o' }
        windows => { 'w' }
        _ => { 'e' }
    };
    let rest = if cfg!(all(target_arch = "x86_64", target_pointer_width = "64")) {
        format!("{MIXED_POINTERS}-i64:64-i128:128-f80:128-n8:16:32:64-S128")
    } else if cfg!(all(target_arch = "aarch64", target_pointer_width = "64")) {
        let small = if mangling == 'e' { "-i8:8:32-i16:16:32" } else { "" };
        format!("{MIXED_POINTERS}{small}-i64:64-i128:128-n32:64-S128-Fn32")
    } else if cfg!(target_arch = "riscv64") {
        "p:64:64-i64:64-i128:128-n32:64-S128".into()
    } else if cfg!(target_arch = "wasm32") {
        "p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20".into()
    } else {
        return None;
    };
    Some(format!("e-m:{mangling}-{rest}"))
}
